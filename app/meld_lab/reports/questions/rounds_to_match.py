"""How many Rounds does a match take?"""

from functools import partial

import polars as pl

from meld_lab.reports.charts.curves import curve_chart, medians
from meld_lab.reports.comparing import BY_MODE, Split, ordered
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.reader import Reader


def rounds_to_match(reader: Reader, split: Split = BY_MODE) -> pl.DataFrame:
    by = split.columns
    curves = kaplan_meier(reader.frame("reports/rounds_to_match", by=split.column), by, "round", "unit")
    every_round = curves.group_by(by).agg(round=pl.int_range(1, pl.col("round").max().fill_null(0) + 1, dtype=pl.Int32))
    filled = every_round.explode("round").join(curves, on=[*by, "round"], how="left").sort(*by, "round")
    filled = filled.select(
        *by,
        "round",
        pl.col("share", "low", "high").forward_fill().over(by).fill_null(0),
        pl.col("at_risk").backward_fill().over(by),
        pl.col("events", "censored").fill_null(0),
        groups=pl.col("units").backward_fill().over(by),
    )
    return ordered(filled.rename({"share": "share_matched", "events": "matched"}), "round")


REPORTS = on_page(
    "round_lengths",
    "Rounds to a match",
    Report(
        "rounds-to-match",
        "Rounds to a match",
        "The share of waits that ended in a match by each Round (Kaplan-Meier). A wait is a Classic game, a Duos Leg, "
        "an Elimination Final or a Medium turn. In Points and Elimination Stages it is one player's run of Rounds "
        "until anyone shares their word.\n\n"
        "A wait that was cut short is censored: it counts for the Rounds that it lasted. Bands are 95% intervals, with "
        "the group of players as the unit. Imported games had no Seed, so their Round 1 is not comparable.",
        rounds_to_match,
        partial(curve_chart, "round", "share_matched", "Rounds", "Matched by then"),
        "None of the chosen games has a revealed Round yet. Play one on the Play page.",
        partial(medians, "round", "share_matched", ("waits", "censored", "groups")),
        splits=True,
    ),
)
