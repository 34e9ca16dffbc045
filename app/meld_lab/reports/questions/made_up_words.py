"""Do players make words up to stand alone in Odd One Out?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.findings import percent, so_far
from meld_lab.reports.rates import SAMPLED_NOTE, estimates, games_of, interval_chart, observed
from meld_lab.reports.report import Chart, Report, of_written_rules
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader
from meld_lab.words.meaning import known

_UNKNOWN = Measure("Words that the word table lacks", "share", "player", "word")


def _points_words(reader: Reader) -> pl.DataFrame:
    """Each word played in Points, with `total` 1 if it is unknown. Empty unless some game had Odd One Out."""
    words = observed(reader, "audits/points_words").filter((pl.col("odd_one_out") != "off").any())
    unknown = pl.Series([word for word in words["word"].unique() if not known(word)], dtype=pl.String)
    return words.with_columns(count=1, total=pl.col("word").is_in(unknown.implode()).cast(pl.Int32))


def _made_up(reader: Reader) -> pl.DataFrame:
    words = _points_words(reader)
    points = words.group_by("odd_one_out").agg(
        points_from_unknown=(pl.col("points") * pl.col("total")).sum(), points=pl.col("points").sum()
    )
    return estimates(words, ["odd_one_out"], _UNKNOWN).join(points, on="odd_one_out", maintain_order="left")


def _made_up_chart(frame: pl.DataFrame) -> Chart:
    label = pl.format("{} ({} of {} points)", pl.col("odd_one_out").str.to_titlecase(), "points_from_unknown", "points")
    return interval_chart(frame.sort(pl.col("odd_one_out") != "off", "odd_one_out"), label, _UNKNOWN, "odd_one_out")


def _finding(frame: pl.DataFrame) -> str:
    alone, off = frame.filter(pl.col("odd_one_out") != "off"), frame.filter(odd_one_out="off")
    unknown, words, taken, points = alone.select(pl.sum("total", "count", "points_from_unknown", "points")).row(0)
    found = f"With Odd One Out, {unknown:,} of {count(words, 'word')} ({percent(unknown / words)}) were unknown"
    if off.height:
        found += f", against {percent(off['estimate'][0])} without it"
    return f"{found}, and they took {taken:,} of {count(points, 'point')}{so_far(max(alone['players']), 'player')}"


def _scorers(reader: Reader) -> pl.DataFrame:
    unknown = pl.col("total") == 1
    by_player = (
        _points_words(reader)
        .filter(pl.col("odd_one_out") != "off")
        .group_by("person")
        .agg(
            pl.col("player").min(),
            unknown_words=pl.col("total").sum(),
            words=pl.len(),
            points_from_unknown=pl.col("points").filter(unknown).sum(),
            points=pl.col("points").sum(),
            examples=pl.col("word").filter(unknown).unique().sort().head(6).str.join(", "),
        )
    )
    scoring = by_player.filter(pl.col("points_from_unknown") > 0).drop("person")
    return scoring.sort("points_from_unknown", "player", descending=[True, False]).head(30)


REPORTS = of_written_rules(
    Report(
        "audit-made-up-words",
        "Made-up words in Odd One Out",
        "A made-up word is sure to be alone. This is the share of Points words that the word table lacks, by Odd One "
        "Out setting, with the points that they took in brackets. Typos and names count too, so compare with Off. The "
        f"line is the 95% range, by player. {SAMPLED_NOTE}",
        _made_up,
        _made_up_chart,
        "Play Points with Odd One Out to see this.",
        finding=_finding,
        games=games_of(_points_words),
    ),
    Report(
        "audit-made-up-players",
        "Who scores with unknown words",
        "Players who scored in Odd One Out with words that the word table lacks. Some are only typos.",
        _scorers,
        empty="Nobody has scored with an unknown word in Odd One Out.",
    ),
)
