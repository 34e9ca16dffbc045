"""The Decision board, A/B comparisons, ratings and notes, as reports."""

import polars as pl

from meld_lab.analysis.comparing import titled
from meld_lab.analysis.evidence import RATED, Measure, narrowed
from meld_lab.analysis.intervals import estimates, interval_chart
from meld_lab.analysis.report import Chart, Report
from meld_lab.decisions.board import board, table
from meld_lab.decisions.comparison import gap_table, gaps_among
from meld_lab.store.reader import Reader

_MARKS = Measure("Average mark, from 1 (poor) to 5 (great)", "marks", "player", "rating")


def _comparisons(reader: Reader) -> pl.DataFrame:
    names = pl.Schema(dict.fromkeys(("mode", "preset_a", "preset_b"), pl.String()))
    tables = [pl.DataFrame(schema=names).hstack(gap_table([]))]
    listed = "SELECT id, measure, mode, name_a, name_b FROM experiments WHERE id IN (SELECT experiment_id FROM picked)"
    for key, measure, *named in reader.query(f"{listed} ORDER BY created_at").iter_rows():
        found = gap_table(gaps_among(reader, key, named[0], measure))
        tables.append(pl.DataFrame([named], names, orient="row").join(found, how="cross"))
    return pl.concat(tables)


def _ratings(reader: Reader, by: list[str]) -> pl.DataFrame:
    with narrowed(reader, RATED) as source:
        marks = source.observe("decisions/ratings").with_columns(mode="variant").drop_nulls(by)
    return estimates(marks, ["question", *by], _MARKS).drop("total")


def _ratings_chart(frame: pl.DataFrame) -> Chart:
    names = [pl.col("question").str.to_titlecase(), *(name for name in ("mode", "preset") if name in frame.columns)]
    return interval_chart(titled(frame), pl.concat_str(names, separator=" · "), _MARKS)


_RATINGS = "Marks are private, so no names are shown. The line is the 95% interval, by player."
REPORTS = (
    Report(
        "decisions",
        "Decision board",
        "A row for each default and open question: its verdict, and the evidence with its 95% interval.",
        lambda reader: table(board(reader)),
    ),
    Report(
        "comparisons",
        "A/B comparisons",
        "Each comparison's measures in both arms, and B minus A with its 95% interval.",
        _comparisons,
        empty="Set up a comparison on the A/B page, and play it.",
    ),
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
    Report(
        "notes",
        "Facilitator's notes",
        "Notes on the chosen games and on their playtests, newest first.",
        lambda reader: reader.frame("decisions/notes"),
        empty="There are no notes on these games. The facilitator can add them on the Play page.",
    ),
)
