"""A seeded series of games of one kind, played by many groups."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from meld_engine.commands import Start
from meld_engine.registry import checked_settings
from meld_lab.simulation.driver import Facilitator, PlayedGame, play_game
from meld_lab.simulation.model import Model, shipped_model
from meld_lab.simulation.player import Participant, new_group
from meld_lab.store.codec import EncodedLog, encode_log
from meld_lab.words.own import NO_WORDS, OwnWords

GAMES_A_SITTING = 4
GROUPS = 250
"""Once each has had a sitting, the first group plays again."""
ID_PREFIX = "simulated-"
# Games whose Seed follows from the date take theirs from here, so that a seed plays the same words on any day.
_FIRST_DAY, _GAMES_A_DAY = date(2026, 1, 1), 20

GroupMaker = Callable[[int, random.Random], Sequence[Participant]]
"""Makes the given number of players."""


def groups_of(model: Model) -> GroupMaker:
    return partial(new_group, model)


def simulate(
    mode: str,
    players: int,
    games: int | range,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    make_group: GroupMaker | None = None,
    facilitator: Facilitator | None = None,
    own: OwnWords = NO_WORDS,
) -> Iterator[PlayedGame]:
    """That many games, or those with these numbers, one at a time. Each follows from the seed and its number alone."""
    checked = checked_settings(mode, players, settings or {})
    lists = own.for_game(checked, players)
    make_group = make_group or groups_of(shipped_model())
    seated: list[tuple[str, Participant]] = []
    for number in range(games) if isinstance(games, int) else games:
        sitting, game_of_sitting = divmod(number, GAMES_A_SITTING)
        if not (game_of_sitting and seated):
            group = f"{seed}-{sitting % GROUPS + 1}"
            members = make_group(players, random.Random(f"group {group}"))
            seated = [(f"{ID_PREFIX}{group}{chr(ord('a') + place)}", player) for place, player in enumerate(members)]
        chance = random.Random(f"game {seed} {number}")
        ids, order = zip(*chance.sample(seated, players), strict=True)
        day = _FIRST_DAY + timedelta(number // _GAMES_A_DAY)
        yield play_game(Start(mode, ids, dict(checked), "simulated", lists=lists), order, chance, day, facilitator)


class LoggedGame(NamedTuple):
    players: tuple[str, ...]
    log: EncodedLog


def logged(
    mode: str, players: int, games: range, seed: int, settings: Mapping[str, object], own: OwnWords
) -> list[LoggedGame]:
    """The games as they are stored, which is also quick to send from one process to another."""
    played = simulate(mode, players, games, seed, settings, own=own)
    return [LoggedGame(state.setup.players, encode_log(events)) for state, events in played]
