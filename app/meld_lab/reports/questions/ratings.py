"""What did players think of the games?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.intervals import estimates, interval_chart
from meld_lab.reports.comparing import BY_MODE, Split, labelled, split_frame
from meld_lab.reports.findings import Figure, comparison
from meld_lab.reports.observations import observed
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_MARKS = Measure("Average mark, from 1 (poor) to 5 (great)", "marks", "player", "rating")


def _ratings(reader: Reader, split: Split = BY_MODE) -> pl.DataFrame:
    headings = split_frame(reader, "reports/rated_parts", split)
    marks = observed(reader, "reports/ratings", rated=True).drop("mode").join(headings, on="game_key")
    return estimates(marks, ["question", *split.columns], _MARKS).drop("total")


def _ratings_chart(frame: pl.DataFrame) -> Chart:
    return interval_chart(labelled(frame), pl.format("{} · {}", pl.col("question").str.to_titlecase(), "label"), _MARKS)


def _finding(frame: pl.DataFrame) -> str:
    def figure(rows: pl.DataFrame) -> Figure:
        mark, low, high, size, players = rows.select("estimate", "low", "high", "count", "players").row(0)
        return Figure(mark, low, high, size, players, f"{mark:.1f} out of 5", count(size, "rating"), "player")

    question = "fun" if "fun" in frame["question"] else frame["question"][0]
    return comparison(frame.filter(question=question), f"players give {question}", figure)


REPORTS = on_page(
    "ratings",
    "Ratings",
    Report(
        "ratings",
        "Ratings",
        "Marks are private, so no names are shown. The line is the 95% interval, by player. Different people may have "
        "rated different modes. To choose between two presets, an A/B comparison is fairer: it balances players and "
        "order.",
        _ratings,
        _ratings_chart,
        "Nobody has rated these games. The Play page offers ratings when a game ends.",
        finding=_finding,
        splits=True,
    ),
)
NOTES = Report(
    "notes",
    "Facilitator's notes",
    "Notes on the chosen games and on their playtests, newest first.",
    from_sql("reports/notes"),
    empty="There are no notes on these games. The facilitator can add them on the Play page.",
)
COMMENTS = Report(
    "comments",
    "Players' comments",
    "Comments on the chosen games and on their evenings, newest first. They are private, so no names are shown.",
    from_sql("reports/comments"),
    empty="There are no comments on these games. Players can add one while they rate a game or the evening.",
)
REPORTS += (NOTES, COMMENTS)
