"""Audits of words: Seeds, well-trodden paths, words burned by U-7, and made-up words."""

import polars as pl

from meld_lab.reports.charts.intervals import estimates, interval_chart
from meld_lab.reports.observations import SAMPLED_NOTE, sampled
from meld_lab.reports.report import Chart, Report
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_PAIRS = Measure("Chance that a given pair matches", "share", "group", "pair")
_BURNED = Measure("Turns in which a used word was tried", "share", "player", "turn")
_UNKNOWN = Measure("Words that the word table lacks", "share", "player", "word")
_SEEDS_AT_EACH_END = 10


def _seeds(reader: Reader) -> pl.DataFrame:
    rows = reader.frame("audits/seeds", each=_SEEDS_AT_EACH_END, min_units=MIN_UNITS)
    tested = rows["tested"][0] if rows.height else None
    found = estimates(rows, ["seed"], _PAIRS, ("dead", "too easy"), margin=2, tested=tested)
    return found.sort("estimate", "seed", descending=[True, False])


def _listed(reader: Reader, query: str) -> pl.DataFrame:
    with sampled(reader) as source:
        return source.reader.frame(f"audits/{query}")


def _burned_by_round(reader: Reader) -> pl.DataFrame:
    with sampled(reader) as source:
        return estimates(source.observe("audits/burned_by_round"), ["from_round"], _BURNED)


def _burned_chart(frame: pl.DataFrame) -> Chart:
    first = pl.col("from_round")
    label = pl.when(first < 21).then(pl.format("Rounds {} to {}", first, first + 4)).otherwise(pl.lit("Round 21 on"))
    return interval_chart(frame, label, _BURNED)


def _points_words(reader: Reader) -> pl.DataFrame:
    """Each word played in Points, with `total` 1 if it is unknown. None unless some game had Odd One Out."""
    from meld_lab.words.meaning import known

    with sampled(reader) as source:
        words = source.observe("audits/points_words").filter((pl.col("odd_one_out") != "off").any())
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
    return interval_chart(frame.sort(pl.col("odd_one_out") != "off", "odd_one_out"), label, _UNKNOWN)


def _farmers(reader: Reader) -> pl.DataFrame:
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


REPORTS = (
    Report(
        "audit-seeds",
        "Seeds that are too easy or dead",
        "The ten Seeds at each end, by the chance that a given pair matches straight from them, without Odd One Out. "
        "The line is the 95% interval, by group, and the upright tick the average. A Seed is marked ▲ if it is clearly "
        "over twice or under half the average, after allowing for how many Seeds were looked at.",
        _seeds,
        lambda frame: interval_chart(frame, pl.col("seed"), _PAIRS),
        "Play any game that opens with a Seed to see this.",
    ),
    Report(
        "audit-paths",
        "Common paths",
        "Steps from reference words to a word that were taken in more than one game, those of the most groups first. "
        f"A step that most players take will become a habit among regulars. {SAMPLED_NOTE}",
        lambda reader: _listed(reader, "paths"),
        empty="No two games have taken the same step yet. That takes a Seed coming up twice, so play more.",
    ),
    Report(
        "audit-burned-by-round",
        "How often a used word is tried",
        "Turns in which a player tried a word that had been used, as the game goes on. Words that they thought of and "
        f"did not type leave no trace. The line is the 95% interval, by player. {SAMPLED_NOTE}",
        _burned_by_round,
        _burned_chart,
    ),
    Report(
        "audit-burned-words",
        "Used words that players wanted",
        f"The words that players most often wanted after they had been used. {SAMPLED_NOTE}",
        lambda reader: _listed(reader, "burned_words"),
        empty="Nobody has tried a used word in these games.",
    ),
    Report(
        "audit-made-up-words",
        "Made-up words in Odd One Out",
        "A made-up word is sure to be alone. This is the share of Points words that the word table lacks, by Odd One "
        "Out setting, with the points that they took in brackets. Typos and names count too, so compare with Off. The "
        f"line is the 95% interval, by player. {SAMPLED_NOTE}",
        _made_up,
        _made_up_chart,
        "Play Points with Odd One Out to see this.",
    ),
    Report(
        "audit-made-up-players",
        "Who scores with unknown words",
        "Players who scored in Odd One Out with words that the word table lacks. Some are only typos.",
        _farmers,
        empty="Nobody has scored with an unknown word in Odd One Out.",
    ),
)
