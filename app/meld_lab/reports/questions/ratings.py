"""What did players think of the games?"""

import polars as pl

from meld_lab.reports.charts.intervals import estimates, interval_chart
from meld_lab.reports.comparing import titled
from meld_lab.reports.observations import observed
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_MARKS = Measure("Average mark, from 1 (poor) to 5 (great)", "marks", "player", "rating")


def _ratings(reader: Reader, by: list[str]) -> pl.DataFrame:
    marks = observed(reader, "reports/ratings", rated=True).with_columns(mode="variant").drop_nulls(by)
    return estimates(marks, ["question", *by], _MARKS).drop("total")


def _ratings_chart(frame: pl.DataFrame) -> Chart:
    names = [pl.col("question").str.to_titlecase(), *(name for name in ("mode", "preset") if name in frame.columns)]
    return interval_chart(titled(frame), pl.concat_str(names, separator=" · "), _MARKS)


_RATINGS = "Marks are private, so no names are shown. The line is the 95% interval, by player."
REPORTS = on_page(
    "ratings",
    "Ratings",
    Report(
        "ratings",
        "Ratings by mode",
        f"{_RATINGS} Different people may have rated different modes.",
        lambda reader: _ratings(reader, ["mode"]),
        _ratings_chart,
        "Nobody has rated these games. The Play page offers ratings when a game ends.",
    ),
    Report(
        "ratings-by-preset",
        "Ratings by preset",
        f"{_RATINGS} To choose between two presets, an A/B comparison is fairer: it balances players and order.",
        lambda reader: _ratings(reader, ["mode", "preset"]),
        _ratings_chart,
        "No game that was played from a preset has been rated.",
    ),
)
NOTES = Report(
    "notes",
    "Facilitator's notes",
    "Notes on the chosen games and on their playtests, newest first.",
    from_sql("reports/notes"),
    empty="There are no notes on these games. The facilitator can add them on the Play page.",
)
REPORTS += (NOTES,)
