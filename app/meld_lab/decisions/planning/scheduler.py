"""Fills evenings with the games that answer the questions that matter most.

Each slot takes the first wish that breaks no limit. If the evening cannot be finished from there, it goes back and
takes the next: a depth-first search.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from meld_lab.decisions.planning.games import BREAK_MINUTES, MAX_TABLES, PlannedGame, Slot
from meld_lab.decisions.planning.limits import LONGEST_WAIT, Limits, SoFar, looser_and_looser
from meld_lab.decisions.planning.shaping import Shaper
from meld_lab.decisions.planning.wishes import WishList

_LATE, _WELL_FILLED = 0.8, 0.88
"""Shares of an evening. From the second on, it ends rather than take a second-best game."""
_DEAD_ENDS, _SECOND_THOUGHTS = 150, 3
"""After so many the search loosens its limits; and after so many from one slot it goes back to the one before."""


@dataclass(frozen=True)
class PlannedEvening:
    number: int
    minutes: int
    people: Sequence[str]
    kept: Sequence[Slot] | None = None
    """Its games, if they are not to be chosen. They are seated anew."""
    gone_by: int = 0
    """Minutes."""


def schedule(
    shaper: Shaper,
    evenings: Sequence[PlannedEvening],
    newcomers: Collection[str],
    pinned: Collection[str],
    played: Sequence[Slot],
    known: int,
) -> Iterator[Slot]:
    """The slots that follow those `played`, of which the briefing has taken in the first `known`."""
    wishes, now = WishList(shaper, pinned), SoFar(frozenset(newcomers))
    for number, slot in enumerate(played, 1):
        now = replace(now.after(slot), asked=Counter()) if number == known else now.after(slot)
    out_of_reach: dict[object, int] = {}
    for evening in evenings:
        earlier = tuple(slot for slot in played if slot.evening == evening.number)
        waited = {person: _waited(person, earlier) for person in evening.people}
        now = replace(now, tonight=earlier, minute=evening.gone_by, waited=waited)
        if evening.kept is not None:
            for slot in evening.kept:
                now = now.after(now.seated(slot))
        elif len(waited) >= 2:
            ladder = looser_and_looser(now, evening.minutes, shaper.venue == "room", shaper.room_size)
            alike = len(waited), now.minute, bool(now.newcomers), evening.minutes
            for level in range(out_of_reach.get(alike, 0), len(ladder)):
                if found := _Search(shaper, wishes, ladder[level], evening.number, len(earlier)).finish(now):
                    now = replace(found, newcomers=found.newcomers.difference(waited))
                    out_of_reach[alike] = level if ladder[level].wait > LONGEST_WAIT else 0
                    break
        yield from now.tonight[len(earlier) :]


def _waited(person: str, tonight: Sequence[Slot]) -> int:
    """Enough to be seated first. A wait that has already been too long must not rule out every plan."""
    since = takewhile(lambda slot: person not in slot.seats, reversed(tonight))
    return min(sum(slot.minutes for slot in since if slot.games), LONGEST_WAIT - BREAK_MINUTES)


class _Search:
    def __init__(self, shaper: Shaper, wishes: WishList, limits: Limits, evening: int, played: int) -> None:
        self._shaper, self._wishes, self._limits, self._evening, self._played = shaper, wishes, limits, evening, played
        self._dead_ends: set[object] = set()

    def finish(self, now: SoFar) -> SoFar | None:
        key = now.minute, len(now.tonight), now.breaks, tuple(sorted(now.waited.values()))
        if key in self._dead_ends:
            return None
        tried: dict[object, bool] = {}  # Whether it got any further.
        for slots in self._choices(now):
            if not slots:
                if self._limits.may_end(now):
                    return now
                continue
            outline = tuple((slot.minutes, sum(game.people for game in slot.games)) for slot in slots)
            if outline not in tried and (later := self._limits.extended(now, slots)):
                known = len(self._dead_ends)
                if found := self.finish(later):
                    return found
                tried[outline] = len(self._dead_ends) > known + 1
                if len(self._dead_ends) > _DEAD_ENDS or sum(tried.values()) >= _SECOND_THOUGHTS:
                    break
        self._dead_ends.add(key)
        return now if self._limits.may_end(now) else None

    def _choices(self, now: SoFar) -> Iterator[tuple[Slot, ...]]:
        """The best first. An empty one ends the evening."""
        limits, evening = self._limits, self._evening
        stretch = limits.minutes / (limits.breaks + 1)
        overdue = (now.minute + BREAK_MINUTES) / stretch - now.breaks - 1
        may_pause = now.breaks < limits.breaks and now.after_a_game
        if may_pause and overdue >= -0.2:
            yield (Slot(evening),)
            if overdue > 0.4:
                return
        people, learners = len(now.waited), len(now.newcomers & now.waited.keys())
        beside: tuple[PlannedGame, ...] = ()
        if learners and limits.on_phones:
            everyone = people - max(learners, 2) < 3  # The others are too few for a game of their own.
            beside = tuple(self._shaper.warm_ups(people if everyone else max(learners, 2)))
            if everyone or len(beside) == MAX_TABLES:
                yield (Slot(evening, beside),)
                return
        elif learners:
            planned = now.tonight[self._played :]
            if len(planned) < limits.warm_ups and all(not slot.games or slot.games[0].warm_up for slot in planned):
                for taught in (max(learners, 2), 2):  # A pair is quicker than Triangles.
                    yield (Slot(evening, (self._shaper.warm_ups(taught, limits.warm_ups - len(planned))[0],)),)
                if not any(slot.games for slot in planned):
                    return
        for slots in self._wishes.choices(now, evening, now.minute >= _LATE * limits.minutes, beside):
            if slots or now.minute >= _WELL_FILLED * limits.minutes:
                yield slots
        if may_pause and overdue >= -0.6:
            yield (Slot(evening),)
