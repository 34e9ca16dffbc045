"""The notebook API: the exported tables, the pages' reports and charts, and read-only SQL."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from copy import copy
from datetime import date
from pathlib import Path
from typing import Self, TypeVar

import polars as pl

from meld_engine.errors import MeldError
from meld_lab import catalogue
from meld_lab.exchange.export import select, table
from meld_lab.paths import database_path
from meld_lab.reports.game.figures import standing_figures, story_figure
from meld_lab.reports.game.story import read_story
from meld_lab.reports.picking import as_meant, check_names
from meld_lab.reports.report import Chart, Report
from meld_lab.store import jobs
from meld_lab.store.reader import EVERYTHING, Filters, Reader

T = TypeVar("T")


class Lab:
    """A database of games. Each call sees all that has been played so far, and none keeps the app waiting.

    As in the app, tables hold every game, while reports count people's games under the written rules. After `where`,
    both hold the games that it picks.
    """

    def __init__(self, database: str | Path | None = None) -> None:
        """The file that is named, else the one in MELD_DB, else the app's own."""
        self._database = database_path(database)
        self._filters: Filters | None = None
        if not self._database.is_file():
            raise MeldError(f"There is no database at {self._database}. Check the path, or start the app to make one.")

    def __repr__(self) -> str:
        return f"Lab({str(self._database)!r})"

    def where(
        self,
        *,
        playtest: str | Iterable[str] = (),
        mode: str | Iterable[str] = (),
        players: int | Iterable[int] = (),
        venue: str | Iterable[str] = (),
        first_day: date | str | None = None,
        last_day: date | str | None = None,
        simulated: bool = False,
        ai: bool = False,
        proposals: bool = False,
        without: str | Iterable[str] = (),
        house_rules: bool = False,
    ) -> Self:
        """The same database through the pages' filters. They replace any earlier ones."""
        filters = Filters(
            playtests=_several(playtest),
            modes=_several(mode),
            venues=_several(venue),
            sizes=_several(players),
            first_day=_day(first_day),
            last_day=_day(last_day),
            simulated=simulated,
            ai=ai,
            proposals=proposals,
            without=_several(without),
            house_rules="pooled" if house_rules else "apart",
        )
        if not all(isinstance(size, int) for size in filters.sizes):
            raise MeldError(f"players must be a whole number or several, not {players!r}.")
        if filters.playtests or filters.venues or filters.without:
            with self._reading(EVERYTHING) as reader:
                check_names(filters, reader)
        narrowed = copy(self)
        narrowed._filters = as_meant(filters)
        return narrowed

    def table(self, name: str) -> pl.DataFrame:
        """A table as `meld export` writes it: games, rounds, submissions, results, events and so on."""
        with self._reading(EVERYTHING) as reader:
            return table(reader, name)

    def sql(self, query: str) -> pl.DataFrame:
        """The result of a DuckDB query over those tables. It runs on a copy, so it can change nothing."""
        with self._reading(EVERYTHING) as reader:
            return select(reader, query)

    def reports(self) -> pl.DataFrame:
        """Each report's name, title and explanation, and whether it has a chart."""
        rows = [(one.name, one.title, one.explanation, bool(one.chart)) for one in catalogue.reports().values()]
        return pl.DataFrame(rows, ["name", "title", "explanation", "has_chart"], orient="row")

    def report(self, name: str) -> pl.DataFrame:
        """The data behind a page's chart, as `meld report` prints it."""
        report = catalogue.report_named(name)
        with self._reading(Filters()) as reader:
            return report.data(reader)

    def finding(self, name: str) -> str:
        """The sentence that a page puts above this report or, if it has no rows, what to do about that."""
        report = catalogue.report_named(name)
        if report.finding is None:
            raise MeldError(f"The report {name!r} is a table and has no finding. Use report({name!r}).")
        frame = self._arranged(report)
        if frame.is_empty():
            return report.empty
        return (
            f"Simulated: {report.finding(frame)}"
            if self._filters and self._filters.simulated
            else report.finding(frame)
        )

    def chart(self, name: str) -> Chart:
        """A page's chart, as an Altair chart that can be changed and saved."""
        report = catalogue.report_named(name)
        if report.chart is None:
            raise MeldError(f"The report {name!r} is a table and has no chart. Use report({name!r}).")
        frame = self._arranged(report)
        if frame.is_empty():
            with self._reading(Filters()) as reader:
                none_fit = self._filters and not reader.count()
            cause = "No game fits the filters given to where(). Give fewer." if none_fit else report.empty
            raise MeldError(f"{cause} For simulated games, use where(simulated=True).")
        chart = report.chart(frame)
        simulated = self._filters and self._filters.simulated
        return chart.properties(title=f"{report.title} (simulated)") if simulated else chart

    def game_charts(self, game_id: str, round_id: int | None = None) -> dict[str, Chart]:
        """The Games page's charts of one game, by name, as far as the Round with this `round_id`."""
        with self._reading(EVERYTHING) as reader:
            story = read_story(reader, game_id)
        if round_id is not None and round_id not in story.rounds["round_id"]:
            raise MeldError(f"That game has no finished Round with round_id {round_id}. The table 'rounds' lists them.")
        words = story_figure(story, story.step(round_id)) if story.rounds.height else None
        return {one.name: one.chart(one.data()) for one in (words, *standing_figures(story)) if one and one.chart}

    def _arranged(self, report: Report) -> pl.DataFrame:
        with self._reading(Filters()) as reader:
            return report.arranged(reader)

    def _reading(self, unfiltered: Filters) -> AbstractContextManager[Reader]:
        return jobs.reading(self._database, self._filters or unfiltered)


def _several(given: T | Iterable[T]) -> tuple[T, ...]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(given)
    return (given,)


def _day(given: date | str | None) -> date | None:
    try:
        return date.fromisoformat(given) if isinstance(given, str) else given
    except ValueError:
        raise MeldError(f"{given!r} is not a date. Write it as 2026-10-25.") from None
