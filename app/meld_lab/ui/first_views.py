"""What the pages work out when they are opened without filters, as steps that can be done ahead."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from meld_lab import catalogue
from meld_lab.decisions.board import board
from meld_lab.decisions.planning.outlook import outlook
from meld_lab.decisions.progress import progress
from meld_lab.decisions.rulebook.editions import shelf
from meld_lab.reports import what_if
from meld_lab.reports.game.listing import LISTED, list_games
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.seeds import seed_table
from meld_lab.reports.summaries.evening import summarise
from meld_lab.simulation.sweep import suggested_values, sweepable
from meld_lab.store.database import Store
from meld_lab.store.decisions import decided_defaults
from meld_lab.store.evenings import evenings
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.word_lists import own_words
from meld_lab.ui import tabs
from meld_lab.ui.rulebook import document
from meld_lab.ui.views import chart_spec, has_data, view_of

Step = Callable[[Reader], object]


def steps(store: Store) -> Iterator[tuple[Filters, Step]]:
    """Each with the filters of its reader. The slowest pages come first."""
    plain = Filters()
    yield plain, board
    yield plain, lambda _: outlook(store)
    yield replace(plain, ai=True, proposals=True), partial(_latest_evening, store)
    yield replace(plain, **LISTED), list_games
    for page in (tabs.WORD_PATHS, tabs.NEAR_MISSES, tabs.ROUND_LENGTHS):
        first, *others = page.values()
        yield from ((plain, partial(_report, name)) for name in first)
        yield from ((plain, partial(has_data, names=names)) for names in others)
    yield plain, partial(_report, MEASURES[0].name)
    yield plain, partial(_first_try, store)
    yield plain, lambda reader: document(shelf(reader.connection), -1)
    yield replace(plain, house_rules="left_out"), lambda reader: seed_table(reader, own_words(store))


def _latest_evening(store: Store, reader: Reader) -> None:
    for evening in evenings(reader)[:1]:
        summarise(reader, evening)
        progress(store, evening, simulated=False)


def _report(name: str, reader: Reader) -> None:
    report = catalogue.report_named(name)
    if (view := view_of(reader, report)).frame.height and report.chart:
        chart_spec(report, view.frame, view.about, reader)


def _first_try(store: Store, reader: Reader) -> None:
    mode, name = what_if.FIRST_ASKED
    for value in suggested_values(sweepable(mode)[name], decided_defaults(store, mode, None)[name]):
        what_if.run_again(reader, mode, {name: value})
