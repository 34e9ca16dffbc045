"""Who plays next, and at which table."""

import random
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from meld_engine.registry import mode_named
from meld_lab.decisions.planning.games import PlannedGame, Slot, minutes_for, table_sizes
from meld_lab.simulation.table_time import Pace


class Seating:
    """Whoever has played least goes first, so people who are always there stay within one game of each other."""

    def __init__(self, newcomers: Collection[str]) -> None:
        self.newcomers = set(newcomers)
        """Those who have not played yet."""
        self._games: Counter[str] = Counter()
        self._last: dict[str, int] = {}
        self._slots = 0

    def record(self, slot: Slot) -> None:
        self._slots += 1
        for person in (person for game in slot.games for person in game.seats):
            self._games[person] += 1
            self._last[person] = self._slots
            self.newcomers.discard(person)

    def seat(self, games: Sequence[PlannedGame], present: Sequence[str]) -> tuple[PlannedGame, ...]:
        """Tables, teams and the order of turns are drawn anew for each slot, and alike each time it is planned."""
        chance = random.Random(self._slots)
        waiting = chance.sample(present, len(present))
        waiting.sort(key=lambda each: (self._games[each], each not in self.newcomers, self._last.get(each, 0) // 2))
        playing = waiting[: sum(game.people for game in games)]
        chance.shuffle(playing)
        return tuple(replace(game, seats=tuple(playing.pop() for _ in range(game.people))) for game in games)


def resized(games: Sequence[PlannedGame], people: int, one_keyboard: bool, pace: Pace) -> list[PlannedGame]:
    """As many of a slot's games as this many people can play, each with as many as it takes of its share."""
    for tables in range(1 if one_keyboard else len(games), 0, -1):
        fitted = []
        for game, share in zip(games, table_sizes(people, tables), strict=False):
            allowed = mode_named(game.mode).players
            if size := max((each for each in allowed if each <= share and each + game.ai in allowed), default=0):
                game = replace(game, people=size)
                fitted.append(replace(game, minutes=minutes_for(game, one_keyboard, pace)))
        if len(fitted) == tables:
            return fitted
    return resized(games[1:], people, one_keyboard, pace) if len(games) > 1 else []
