"""Round lengths: Rounds to a match, and seconds to answer."""

from functools import partial

import polars as pl

from meld_lab.reports.charts.curves import curve_chart
from meld_lab.reports.comparing import Split, each_split, ordered
from meld_lab.reports.report import Report
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.reader import Reader

_NEVER = "not reached"


def rounds_to_match(split: Split, reader: Reader) -> pl.DataFrame:
    by = split.columns
    curves = kaplan_meier(reader.frame("reports/rounds_to_match", by=split.column or ""), by, "round", "unit")
    every_round = curves.group_by(by).agg(round=pl.int_range(1, pl.col("round").max().fill_null(0) + 1, dtype=pl.Int32))
    filled = (
        every_round.explode("round")
        .join(curves, on=[*by, "round"], how="left")
        .sort(*by, "round")
        .with_columns(
            pl.col("share", "low", "high").forward_fill().over(by).fill_null(0),
            pl.col("at_risk", "units").backward_fill().over(by),
            pl.col("events", "censored").fill_null(0),
        )
        .select(
            *by,
            "round",
            pl.col("share").alias("share_matched"),
            "low",
            "high",
            "at_risk",
            pl.col("events").alias("matched"),
            "censored",
            "units",
        )
    )
    return ordered(filled.rename({"units": "groups"}), "round")


def seconds_to_answer(split: Split, reader: Reader) -> pl.DataFrame:
    by = split.columns
    curves = kaplan_meier(reader.frame("reports/seconds_to_answer", by=split.column or ""), by, "seconds", "unit")
    named = curves.select(*by, "seconds", "share", "low", "high", "at_risk", "events", "censored", "units").rename(
        {"share": "share_answered", "events": "answered", "censored": "timed_out"}
    )
    if reader.filters.simulated is not False:  # They were pooled, so their number is not known.
        named = named.with_columns(units=pl.lit(None, pl.Int64))
    return ordered(named.rename({"units": "players"}), "seconds")


def _medians(time: str, share: str, names: tuple[str, str, str], frame: pl.DataFrame) -> pl.DataFrame:
    """A row a curve: its counts, and when it passes a half and nine tenths. `names` are those of three counts."""
    whole, censored, units = names
    step = "Round" if time == "round" else "second"

    def passes(column: str, level: float) -> pl.Expr:
        first = pl.col(time).filter(pl.col(column) >= level - 1e-9).min()
        return first.cast(pl.String).str.strip_suffix(".0").fill_null(_NEVER)

    alone = (pl.col(units).first() < 2).fill_null(False) | (pl.col("at_risk").max() < MIN_UNITS)
    soonest, latest = passes("high", 0.5), passes("low", 0.5)
    interval = (
        pl.when(soonest == _NEVER)
        .then(pl.lit(""))
        .when(alone)
        .then(pl.lit(" (no interval yet)"))
        .when(latest == _NEVER)
        .then(pl.format(" ({} or later)", soonest))
        .otherwise(pl.format(" ({} to {})", soonest, latest))
    )
    summary = frame.group_by(pl.col("^(mode|room_size|venue)$"), maintain_order=True).agg(
        pl.col("at_risk").max().alias(whole),
        pl.col(censored).sum(),
        pl.when(pl.col(units).first() < MIN_UNITS)
        .then(pl.format("{} (provisional)", pl.col(units).first()))
        .otherwise(pl.col(units).first().cast(pl.String))
        .alias(units),
        pl.format("{}{}", passes(share, 0.5), interval).alias(f"half_by_{step}_(95%_interval)"),
        passes(share, 0.9).alias(f"90%_by_{step}"),
    )
    return summary.drop(units) if summary[units].has_nulls() else summary


def _rounds_report(split: Split) -> Report:
    return Report(
        "rounds-to-match",
        "Rounds to a match",
        "The share of waits that ended in a match by each Round (Kaplan-Meier). A wait is a Classic game, a Duos Leg, "
        "an Elimination Final or a Medium turn. In Points and Elimination Stages it is one player's run of Rounds "
        "until anyone shares their word.\n\n"
        "A wait that was cut short is censored: it counts for the Rounds that it lasted. Bands are 95% intervals, with "
        "the group of players as the unit. Imported games had no Seed, so their Round 1 is not comparable.",
        partial(rounds_to_match, split),
        partial(curve_chart, "round", "share_matched", "Rounds", "Matched by then"),
        "None of the chosen games has a revealed Round yet. Play one on the Play page.",
        partial(_medians, "round", "share_matched", ("waits", "censored", "groups")),
    )


def _seconds_report(split: Split) -> Report:
    return Report(
        "seconds-to-answer",
        "Seconds to answer",
        "The share of turns with an accepted word by each second (Kaplan-Meier). A turn that timed out is censored at "
        "its Round Timer. Bands are 95% intervals, with the player as the unit.\n\n"
        "Turns whose references were seen early, or that were interrupted, are no evidence on timing and are left "
        "out. On one keyboard that is every Classic Round after the first.",
        partial(seconds_to_answer, split),
        partial(curve_chart, "seconds", "share_answered", "Seconds", "Answered by then"),
        "None of the chosen games has a timed turn that counts: imported games and spoken answers have no times. "
        "Play an Arena game to get some.",
        partial(_medians, "seconds", "share_answered", ("turns", "timed_out", "players")),
    )


REPORTS = (
    *each_split(_rounds_report),
    *each_split(_seconds_report),
    Report(
        "turns-left-out",
        "Turns left out of the timing",
        "*Seen early*: the player could know the references before their prompt. *Interrupted*: by a pause or a "
        "restart. *Not timed*: spoken, passed or imported. *Other*: an AI seat, or a Round that was broken off.",
        lambda reader: ordered(reader.frame("reports/turns_left_out")),
        empty="None of the chosen games has a finished turn yet. Play one on the Play page.",
    ),
)
