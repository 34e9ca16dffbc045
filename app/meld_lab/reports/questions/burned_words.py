"""How often do players want a word that has been used (U-7)?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.rates import SAMPLED_NOTE, estimates, games_of, interval_chart, observed
from meld_lab.reports.report import Chart, Report, of_written_rules
from meld_lab.stats.measure import Measure

_BURNED = Measure("Turns in which a used word was tried", "share", "player", "turn")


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


REPORTS = of_written_rules(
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
)
