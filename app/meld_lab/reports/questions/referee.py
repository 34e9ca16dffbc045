"""Which words does the referee refuse, and which made-up ones does it let through?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent, so_far
from meld_lab.reports.rates import SAMPLED_NOTE, estimates, games_of, interval_chart, observed
from meld_lab.reports.report import Chart, Report, from_sql, of_written_rules, traced
from meld_lab.reports.style import REFUSALS
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader
from meld_lab.words.meaning import known

_BURNED = Measure("Turns in which a used word was tried", "share", "player", "turn")
_UNKNOWN = Measure("Words that the word table lacks", "share", "player", "word")


def _refusals_chart(frame: pl.DataFrame) -> Chart:
    figures = [
        Figure(REFUSALS.get(why, why), share, percent(share), f"{refused:,} of {tries:,}", cell={"reason": why})
        for why, refused, tries, share in frame.rows()
    ]
    return bars(figures, "Share of all tries")


def _refusals_finding(frame: pl.DataFrame) -> str:
    refused, (reason, commonest, tries) = int(frame["refused"].sum()), frame["reason", "refused", "tries"].row(0)
    return (
        f"The referee refused {percent(refused / tries)} of tries ({refused:,} of {tries:,}), and the commonest reason "
        f"was “{REFUSALS.get(reason, reason)}” ({count(commonest, 'time')})."
    )


def _burned_chart(frame: pl.DataFrame) -> Chart:
    first = pl.col("from_round")
    label = pl.when(first < 21).then(pl.format("Rounds {} to {}", first, first + 4)).otherwise(pl.lit("Round 21 on"))
    return interval_chart(frame, label, _BURNED, "from_round")


def _burned_finding(frame: pl.DataFrame) -> str:
    tried, turns = int(frame["total"].sum()), int(frame["count"].sum())
    if not tried:
        return f"Nobody tried a used word in {count(turns, 'turn')}."
    return f"A used word was tried in {tried:,} of {count(turns, 'turn')} ({tried / turns:.1%})."


def _wanted_finding(frame: pl.DataFrame) -> str:
    word, turns = frame["word", "turns"].row(0)
    if turns == 1:
        return "No used word was tried in more than one turn."
    return f"The used word that players wanted most was {word}, in {turns:,} turns."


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


def _made_up_finding(frame: pl.DataFrame) -> str:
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
        "refusals",
        "Refused tries",
        "Tries that the referee refused, by reason, out of all tries. The player tried again with their clock running. "
        "Imported games were not refereed, and are left out.",
        chart=_refusals_chart,
        empty="No try was refused in the chosen games.",
        finding=_refusals_finding,
        **traced("reports/refusals"),
    ),
    Report(
        "theme-rulings",
        "How often the Theme judge was overruled",
        "Words refused as off-Theme, and how many of those the facilitator allowed after all. The judge was wrong at "
        "least that often: a wrong refusal that nobody challenged is not counted.",
        from_sql("reports/theme_rulings"),
        empty="None of the chosen games has a Theme. Choose one when you set up a game.",
    ),
    Report(
        "audit-burned-by-round",
        "How often a used word is tried",
        "Turns in which a player tried a word that had been used, as the game goes on. Words that they thought of and "
        f"did not type leave no trace. The line is the 95% range, by player. {SAMPLED_NOTE}",
        lambda reader: estimates(observed(reader, "audits/burned_by_round"), ["from_round"], _BURNED),
        _burned_chart,
        finding=_burned_finding,
        games=games_of(lambda reader: observed(reader, "audits/burned_by_round")),
    ),
    Report(
        "audit-burned-words",
        "Used words that players wanted",
        f"The words that players most often wanted after they had been used. {SAMPLED_NOTE}",
        lambda reader: observed(reader, "audits/burned_words"),
        empty="Nobody has tried a used word in these games. Word paths shows the repeats that were dodged by a plural.",
        finding=_wanted_finding,
    ),
    Report(
        "audit-made-up-words",
        "Made-up words in Odd One Out",
        "A made-up word is sure to be alone. This is the share of Points words that the word table lacks, by Odd One "
        "Out setting, with the points that they took in brackets. Typos and names count too, so compare with Off. The "
        f"line is the 95% range, by player. {SAMPLED_NOTE}",
        _made_up,
        _made_up_chart,
        "Play Points with Odd One Out to see this.",
        finding=_made_up_finding,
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
