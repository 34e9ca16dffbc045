"""Writes the manual's reference pages from the code: python -m tools.reference"""

import inspect
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from meld_lab import catalogue
from meld_lab.cli import meld
from meld_lab.decisions import wording
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.rulebook.manual import renewed
from meld_lab.exchange.dictionary import as_markdown
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.report import Report
from meld_lab.reports.splits import splits
from meld_lab.store.exported_rows import every_setting

DOCS = Path(__file__).parents[1] / "docs"
_SHARED_BY = 3
"""A sentence in so many definitions becomes a note."""
_INTRODUCTION = """# Reference: commands, measures and cards

<!-- Generated: python -m tools.reference -->

[Commands](commands.md) says what they all share. Settings are in [Rules](rules.md#settings), and exported columns in
the [data dictionary](data-dictionary.md)."""
_SPLITS = """A measure's name may end in one or two of these, or in any setting, as in
`timeouts-by-player-by-round-seconds`. Modes are always kept apart, and games without a value are left out. A game
counts for each of its players and Seeds. The columns mean what they do in the
[game log](data-dictionary.md#log). A share's table has its two counts, with `share`, `low` and `high`."""


def pages() -> dict[str, str]:
    """What each generated page should hold."""
    return {
        "reference.md": "\n\n".join([_INTRODUCTION, "## Commands", *_command(meld, "meld"), *_reports(), *_cards()])
        + "\n",
        "data-dictionary.md": as_markdown(),
        "rules.md": renewed((DOCS / "rules.md").read_text(encoding="utf-8")),
    }


def _command(command: click.Command, name: str) -> Iterable[str]:
    context = click.Context(command, info_name=name)
    arguments = [each.make_metavar(context) for each in command.params if isinstance(each, click.Argument)]
    yield f"### {name}"
    yield f"`{' '.join([name, *arguments])}`. " * bool(arguments) + inspect.cleandoc(command.help or "")
    options = [
        each for each in command.params if isinstance(each, click.Option) and (each.name != "db" or command is meld)
    ]
    if flags := [record for each in options if (record := each.get_help_record(context))]:
        yield _table(("flag", "meaning"), ((f"`{flag}`", meaning) for flag, meaning in flags))
    for word, subcommand in sorted(getattr(command, "commands", {}).items()):
        yield from _command(subcommand, f"{name} {word}")


def _reports() -> Iterable[str]:
    measures, listed = {measure.name for measure in MEASURES}, catalogue.listed()
    sentences = {one.name: re.split(r"(?<=\.)\s+(?=[A-Z*])", one.explanation) for one in listed}
    uses = Counter(sentence for own in sentences.values() for sentence in own)
    notes = [sentence for sentence, times in uses.items() if times >= _SHARED_BY]

    def definition(report: Report) -> str:
        own = sentences[report.name]
        marks = ",".join(str(number) for number, note in enumerate(notes, 1) if note in own)
        return " ".join(each for each in own if each not in notes) + f"<sup>{marks}</sup>" * bool(marks)

    def rows(reports: Iterable[Report]) -> str:
        return _table(("name", "definition"), ((f"`{one.name}`", definition(one)) for one in reports))

    yield "## Measures"
    yield "Each is on Explore, in `meld report` and in the notebook. Small numbers refer to the [notes](#notes)."
    yield rows(report for report in listed if report.name in measures)
    yield "## Splits"
    yield _SPLITS
    own = {name: split for name, split in splits().items() if split.column not in every_setting()}
    yield _table(
        ("ending", "splits by", "column"),
        ((f"`-by-{name}`", one.label, f"`{one.column}`") for name, one in own.items()),
    )
    yield "## Other reports"
    yield rows(sorted((report for report in listed if report.name not in measures), key=lambda report: report.name))
    yield "### Notes"
    yield "\n".join(f"{number}. {note}" for number, note in enumerate(notes, 1))


def _cards() -> Iterable[str]:
    yield "## Cards"
    yield "Ratings run from 1 to 5. [Methods](methods.md#the-boards-rule) says when a card is safe to ship."
    titles: dict[tuple[str, str], list[str]] = {}
    for card in CARDS:
        title = (
            "Each mode and proposal" if card.section == "modes" else "Any other setting" if card.listed else card.title
        )
        titles.setdefault((card.measure.label, wording.aim_text(card, card.aim)), []).append(title)
    yield _table(
        ("card", "measure", "starting aim"), ((", ".join(dict.fromkeys(own)), *key) for key, own in titles.items())
    )


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = headings, ("---",) * len(headings), *rows
    cells = ((" ".join(cell.split()).replace("|", r"\|") for cell in row) for row in lines)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, encoding="utf-8", newline="\n")
