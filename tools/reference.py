"""Writes the manual's reference pages from the code: python -m tools.reference"""

import inspect
from collections.abc import Iterable
from pathlib import Path

import click

from meld_lab import catalogue
from meld_lab.cli import meld
from meld_lab.decisions.rulebook.manual import renewed
from meld_lab.exchange.dictionary import as_markdown
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.report import Report
from meld_lab.reports.splits import splits

DOCS = Path(__file__).parents[1] / "docs"
_INTRODUCTION = """# Reference: commands and reports

<!-- Generated: python -m tools.reference -->

[Commands](commands.md) says what they all share. Settings are in [Rules](rules.md#settings), and exported columns in
the [data dictionary](data-dictionary.md)."""


def pages() -> dict[str, str]:
    """What each generated page should hold."""
    return {
        "reference.md": "\n\n".join([_INTRODUCTION, "## Commands", *_command(meld, "meld"), *_reports()]) + "\n",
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
    def rows(reports: Iterable[Report]) -> str:
        return _table(
            ("name", "definition"), ((f"`{one.name}`", f"*{one.title}*<br>{one.explanation}") for one in reports)
        )

    measures, listed = {measure.name for measure in MEASURES}, catalogue.listed()
    yield "## Measures"
    yield "Each is on Explore, in `meld report` and in the notebook. Its name may end in one or two [splits](#splits)."
    yield rows(report for report in listed if report.name in measures)
    yield "## Splits"
    yield "As in `timeouts-by-player-by-round-seconds`. Modes are always kept apart."
    yield _table(("ending", "splits by"), ((f"`-by-{name}`", split.label) for name, split in splits().items()))
    yield "## Other reports"
    yield rows(sorted((report for report in listed if report.name not in measures), key=lambda report: report.name))


def _table(headings: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    cells = ((" ".join(cell.split()).replace("|", r"\|") for cell in row) for row in (headings, ("---", "---"), *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, encoding="utf-8", newline="\n")
