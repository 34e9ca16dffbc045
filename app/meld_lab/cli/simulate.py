"""`meld simulate`."""

import random
import sys
import time
from collections.abc import Iterable, Iterator
from configparser import ConfigParser
from pathlib import Path
from typing import TypeVar

import click

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, settings_of
from meld_engine.wording import count
from meld_lab.cli.options import database_option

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
    from meld_lab.simulation.batches import store_series
    from meld_lab.simulation.series import simulate
    from meld_lab.store import jobs
    from meld_lab.store.word_lists import as_own_words, stored_words
    from meld_lab.words.own import CHOSEN_BY

    own = as_own_words(jobs.run(db, stored_words) if db.exists() else [])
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
    try:
        series = simulate(mode, players, games, seed, given | chosen, own=own)
        store_series(db, name, _with_progress(series, games), stored.append)
    finally:
        if stored[-1]:
            click.echo(f"Stored {count(stored[-1], 'simulated game')}: {name}.", err=True)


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


def _with_progress(games: Iterable[T], total: int) -> Iterator[T]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if sys.stderr.isatty():
        with click.progressbar(games, total, label="Simulating", show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    said = time.monotonic()
    for done, game in enumerate(games, 1):
        if time.monotonic() > said + 5:
            said = time.monotonic()
            click.echo(f"Simulated {done:,} of {total:,} games.", err=True)
        yield game
