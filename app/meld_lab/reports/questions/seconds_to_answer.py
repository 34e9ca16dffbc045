"""How long do players take to answer?"""

from functools import partial

import polars as pl

from meld_lab.reports.charts.curves import curve_chart, curve_in_words, median_figure, medians
from meld_lab.reports.comparing import BY_MODE, Split, ordered, split_frame
from meld_lab.reports.findings import comparison
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.reader import Reader

_WITHIN = "within {:g} s"


def seconds_to_answer(reader: Reader, split: Split = BY_MODE) -> pl.DataFrame:
    by = split.columns
    curves = kaplan_meier(split_frame(reader, "reports/seconds_to_answer", split), by, "seconds", "unit")
    named = curves.select(*by, "seconds", "share", "low", "high", "at_risk", "events", "censored", "units").rename(
        {"share": "share_answered", "events": "answered", "censored": "timed_out"}
    )
    if reader.filters.simulated is not False:  # They were pooled, so their number is not known.
        named = named.with_columns(units=pl.lit(None, pl.Int64))
    return ordered(named.rename({"units": "players"}), "seconds")


def _finding(frame: pl.DataFrame) -> str:
    return comparison(
        frame,
        "",
        lambda curve: median_figure(curve, "seconds", "share_answered", _WITHIN, "turn", "answer", "player"),
        lambda curve: curve_in_words(curve, "seconds", "share_answered", _WITHIN, "turn", "are answered", 0.9),
    )


REPORTS = on_page(
    "round_lengths",
    "Seconds to answer",
    Report(
        "seconds-to-answer",
        "Seconds to answer",
        "The share of turns with an accepted word by each second. A turn that timed out counts for as long as it "
        "lasted (the Kaplan-Meier method). Bands are 95% intervals, with the player as the unit.\n\n"
        "Turns whose references were seen early, that were interrupted, or in which the phone was away, are no "
        "evidence on timing and are left out. On one keyboard that is every Classic Round after the first.",
        seconds_to_answer,
        partial(curve_chart, "seconds", "share_answered", "Seconds", "Answered by then"),
        "None of the chosen games has a timed turn that counts: imported games and spoken answers have no times. "
        "Play an Arena game to get some.",
        partial(medians, "seconds", "share_answered", ("turns", "timed_out", "players")),
        _finding,
        splits=True,
    ),
    Report(
        "turns-left-out",
        "Turns left out of the timing",
        "*Seen early*: the player could know the references before their prompt. *Interrupted*: by a pause or a "
        "restart. *Not timed*: spoken, passed or imported. *Other*: an AI seat, or a Round that was broken off. "
        "*Away*: the player's phone was locked or out of reach.",
        lambda reader: ordered(reader.frame("reports/turns_left_out")),
        empty="None of the chosen games has a finished turn yet. Play one on the Play page.",
    ),
)
