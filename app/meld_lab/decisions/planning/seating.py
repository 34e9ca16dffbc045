"""Who plays next, and at which table."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from meld_engine.registry import mode_named
from meld_lab.decisions.planning.games import PlannedGame, Slot, timed
from meld_lab.play.venues import LiveVenue
from meld_lab.simulation.table_time import Pace


def seated(slot: Slot, waited: Mapping[str, int], played: Counter[str], newcomers: Collection[str]) -> Slot:
    """Whoever has `waited` longest goes first, and of those whoever has `played` least. A warm-up takes newcomers.

    Tables, teams and the order of turns are drawn anew for each slot, and alike each time it is planned.
    """
    chance = random.Random(played.total())
    queue = chance.sample(sorted(waited), len(waited))
    queue.sort(key=lambda person: (-waited[person], played[person]))
    warming_up = sum(game.people for game in slot.games if game.warm_up)
    learners = sorted(queue, key=lambda person: person not in newcomers)[:warming_up]
    others = [person for person in queue if person not in learners]
    others = others[: sum(game.people for game in slot.games) - warming_up]
    chance.shuffle(others)
    games = (
        replace(game, seats=tuple((learners if game.warm_up else others).pop() for _ in range(game.people)))
        for game in slot.games
    )
    return replace(slot, games=tuple(games))


def sizes_for(mode: str, ai: int = 0) -> list[int]:
    """The numbers of people who can play it beside so many AI seats."""
    allowed = mode_named(mode).players
    return [size for size in allowed if size + ai in allowed]


def even_shares(people: int, tables: int) -> list[int]:
    """The largest first."""
    return [(people + table) // tables for table in reversed(range(tables))]


def resized(games: Sequence[PlannedGame], people: int, venue: LiveVenue, pace: Pace) -> list[PlannedGame]:
    """As many of a slot's games as this many people can play, each with as many as it takes of its share."""
    for tables in range(len(games) if venue == "room" else 1, 0, -1):
        fitted = []
        for game, share in zip(games, even_shares(people, tables), strict=False):
            if size := max((each for each in sizes_for(game.mode, game.ai) if each <= share), default=0):
                fitted.append(timed(replace(game, people=size), venue, pace))
        if len(fitted) == tables:
            return fitted
    return resized(games[1:], people, venue, pace) if len(games) > 1 else []
