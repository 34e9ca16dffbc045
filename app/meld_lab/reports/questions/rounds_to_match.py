"""How many Rounds does a match take?"""

from functools import partial

import polars as pl

from meld_engine.registry import TOGGLES
from meld_engine.variant import Variant
from meld_lab.reports.charts.curves import curve_chart, curve_in_words, median_figure, medians
from meld_lab.reports.comparing import BY_MODE, Split, ordered, split_frame
from meld_lab.reports.findings import comparison
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.reader import Reader

_BY_ROUND = "by Round {:g}"


def rounds_to_match(reader: Reader, split: Split = BY_MODE) -> pl.DataFrame:
    by = split.columns
    curves = kaplan_meier(split_frame(reader, "reports/rounds_to_match", split), by, "round", "unit")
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


def _noun(curve: pl.DataFrame) -> str:
    """What the curve counts: a game, a Medium turn, or else a run of Rounds towards a match."""
    variant = Variant.named(curve["mode"][0])
    if variant.rules and variant.rules.cards:
        return "turn"
    toggled = any(name in TOGGLES for name, _ in variant.changes)
    return "game" if variant.rules and variant.rules.ends_on_match and not toggled else "run"


def _finding(frame: pl.DataFrame) -> str:
    return comparison(
        frame,
        "",
        lambda curve: median_figure(curve, "round", "share_matched", _BY_ROUND, _noun(curve), "match", "group"),
        lambda curve: curve_in_words(curve, "round", "share_matched", _BY_ROUND, _noun(curve), "match", 0.75),
    )


def _summary(frame: pl.DataFrame) -> pl.DataFrame:
    return medians("round", "share_matched", ("counted", "censored", "groups"), frame).rename({"censored": "cut_short"})


REPORTS = on_page(
    "round_lengths",
    "Rounds to a match",
    Report(
        "rounds-to-match",
        "Rounds to a match",
        "The share of runs that had ended in a match by each Round. A run is a Classic game, a Duos Leg, "
        "an Elimination Final or a Medium turn. In Points and Elimination Stages it is one player's Rounds "
        "until anyone shares their word.\n\n"
        "One that was cut short counts for the Rounds that it lasted (the Kaplan-Meier method). Bands are 95% "
        "intervals, with the group of players as the unit. Imported games had no Seed, so their Round 1 is not "
        "comparable.",
        rounds_to_match,
        partial(curve_chart, "round", "share_matched", "Rounds", "Matched by then"),
        "None of the chosen games has a revealed Round yet. Play one on the Play page.",
        _summary,
        _finding,
        splits=True,
    ),
)
