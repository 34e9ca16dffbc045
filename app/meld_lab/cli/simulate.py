"""`meld simulate`."""

import random
from collections.abc import Iterable, Iterator
from configparser import ConfigParser
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, settings_of
from meld_engine.wording import count
from meld_lab import progress
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress

if TYPE_CHECKING:
    from meld_lab.words.own import OwnWords

T = TypeVar("T")
MOST_GAMES = 1_000_000
_SEEDS = click.IntRange(-(2**64), 2**64)


@click.command("simulate")
@database_option
@click.option("--mode", required=True, metavar="M", help=f"One of {', '.join(MODES)}.")
@click.option("--players", required=True, type=int, metavar="N", help="How many play each game.")
@click.option("--games", required=True, type=click.IntRange(1, MOST_GAMES), metavar="G", help="How many games to play.")
@click.option("--seed", type=_SEEDS, metavar="S", help="The same seed plays the same words. Default: a new one.")
@click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="A setting; give it once for each.")
def command(db: Path, mode: str, players: int, games: int, seed: int | None, assignments: tuple[str, ...]) -> None:
    """Play games with simulated players and store them, marked as simulated."""
    given = dict(_setting(mode, assignment) for assignment in assignments)
    settings = checked_settings(mode, players, given)

    from meld_lab.play.supply import WordSupply  # NumPy and the store load only once the request is known to be good.
    from meld_lab.simulation.series import logged
    from meld_lab.simulation.workers import in_tasks, results_of
    from meld_lab.words.own import CHOSEN_BY, NO_WORDS

    own = _own_words(db) if db.exists() else NO_WORDS
    chosen = {name: own.find(kind, str(settings[name])).id for name, kind in CHOSEN_BY.items() if settings.get(name)}
    supply = WordSupply(lists=own.for_game(settings, players))
    notes = [MODES[mode].warning(players, settings)]
    theme = supply.theme(str(settings["theme"])) if settings.get("theme") else None
    if theme and not theme.understood:
        notes.append(f'The Theme "{theme.name}" is not understood, so every word fits it.')
    for setting in settings_of(mode):
        if setting.name in given and setting.only_if and not setting.applies(settings):
            other, values = setting.only_if
            notes.append(f"{setting.name} has no effect unless {other} is {' or '.join(map(str, values)).lower()}.")
    for note in filter(None, notes):
        click.echo(note, err=True)

    seed = random.randrange(1_000_000) if seed is None else seed
    name = ", ".join([MODES[mode].title, f"{players} players", *assignments, f"seed {seed}"])
    stored = [0]
    tasks = [partial(logged, mode, players, numbers, seed, given | chosen, own) for numbers in in_tasks(games)]
    try:
        with showing_progress("Simulating"), results_of(tasks, games) as results:
            from meld_lab.simulation.batches import store_series  # It loads while the first games are played.

            store_series(db, name, _counted(results, games), stored.append)
    finally:
        if stored[-1]:
            click.echo(f"Stored {count(stored[-1], 'simulated game')}: {name}.", err=True)


def _own_words(db: Path) -> "OwnWords":
    from meld_lab.store import jobs
    from meld_lab.store.word_lists import as_own_words, stored_words

    with showing_progress("Opening the database"):
        return as_own_words(jobs.run(db, stored_words))


def _counted(results: Iterable[list[T]], total: int) -> Iterator[T]:
    for done, game in enumerate(chain.from_iterable(results), 1):
        progress.report("Games simulated", done, total)
        yield game


def _setting(mode: str, assignment: str) -> tuple[str, object]:
    """NAME=VALUE, with the value read as that setting's type. What is not is left for the check to refuse."""
    name, equals, text = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise MeldError(f"--set takes NAME=VALUE, such as round_seconds=15, not {assignment!r}.")
    known = (setting for each in (mode, *MODES) for setting in settings_of(each) if setting.name == name)
    setting = next(known, None)
    if setting and setting.limits:
        return name, int(text) if text.isdecimal() and len(text) < 10 else text
    if setting and isinstance(setting.default, bool):
        return name, ConfigParser.BOOLEAN_STATES.get(text.lower(), text)
    return name, text
