"""The stored agenda, how it follows who is there and the time, and the designer's changes to it.

Every function but `load`, `save` and `note_arrival` is pure. An agenda holds ids and never names.
"""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import accumulate
from typing import Literal

import msgspec
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, mode_named
from meld_engine.settings import Settings
from meld_lab.decisions.planning.candidates import off_default
from meld_lab.decisions.planning.games import MAX_TABLES, PlannedGame, Slot
from meld_lab.decisions.planning.needs import Briefing
from meld_lab.decisions.planning.scheduler import LEAST_FILLED, PlannedEvening, Request, schedule, wanted
from meld_lab.decisions.planning.seating import resized
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey

Venue = Literal["hot_seat", "room"]
PEOPLE, EVENINGS, MINUTES = range(2, 61), range(1, 31), range(5, 721)
MOST_HOURS = 60
_OVERRUN, _LEAST_OVERRUN = 0.1, 2
"""A plan is cut once it runs over by this share of the time left, and by so many minutes."""
_WORTH_REFILLING = 5
"""Minutes."""


class People(msgspec.Struct, frozen=True):
    tonight: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    newcomers: tuple[str, ...] = ()


class Agenda(msgspec.Struct, frozen=True):
    briefing: Briefing
    last_evening: int = 3
    minutes: int = 90
    venue: Venue = "hot_seat"
    pinned: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    """Everyone else on the roster is coming."""
    evening: int = 1
    """The present one, or the next."""
    began: float | None = None
    """When its first game started, in seconds since 1970."""
    extra_minutes: int = 0
    left: tuple[str, ...] = ()
    """Who has left a game or the room this evening, and so is taken to have gone home."""
    played: tuple[Slot, ...] = ()
    known: int = 0
    """How many of those the briefing has taken in."""
    last_games: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()
    """Those still to play."""
    people: People = People()
    """Whom they were seated for."""
    edited: tuple[int, ...] = ()
    """The evenings whose games the designer has changed, and which therefore stay as they are."""
    outdated: bool = True

    @property
    def one_keyboard(self) -> bool:
        return self.venue == "hot_seat"

    @property
    def evenings(self) -> range:
        return range(self.evening, self.last_evening + 1)

    @property
    def next_slot(self) -> Slot | None:
        """Of this evening."""
        return next(iter(self.slots_of(self.evening)), None)

    def slots_of(self, evening: int) -> list[Slot]:
        return [slot for slot in self.slots if slot.evening == evening]

    def minutes_left(self, now: float) -> int:
        """Of this evening."""
        return max(self.minutes + self.extra_minutes - int(max(now - (self.began or now), 0) // 60), 0)


_AGENDA = StateKey[Agenda | None]("agenda", Agenda | None, None)


def load(store: Store) -> Agenda | None:
    """None also if it names a variant that has since been removed."""
    agenda = store.get(_AGENDA)
    if agenda is None:
        return None
    modes = {game.mode for slot in (*agenda.played, *agenda.slots) for game in slot.games}
    return agenda if modes <= MODES.keys() else None


def save(store: Store, agenda: Agenda | None) -> None:
    store.put(_AGENDA, agenda)


def note_arrival(store: Store, player: str, here: bool) -> None:
    """Whoever joins by phone is coming, and whoever leaves the room after the evening has begun has gone home."""
    if (agenda := load(store)) and not agenda.one_keyboard:
        absent, left = (tuple(other for other in each if other != player) for each in (agenda.absent, agenda.left))
        if here and (absent, left) != (agenda.absent, agenda.left):
            save(store, replace(agenda, absent=absent, left=left))
        elif not here and agenda.began:
            save(store, replace(agenda, left=(*left, player)))


def check_limits(people: int, evenings: float, minutes: float) -> None:
    for what, number, limits in (
        ("people", people, PEOPLE),
        ("evenings", evenings, EVENINGS),
        ("minutes", minutes, MINUTES),
    ):
        if number not in limits:
            raise MeldError(f"A plan takes a whole number of {what} from {limits[0]} to {limits[-1]}, not {number}.")
    if evenings * minutes > 60 * MOST_HOURS:
        raise MeldError(f"A plan covers at most {MOST_HOURS} hours in all. Plan fewer evenings, and the others later.")


def briefed(agenda: Agenda, briefing: Briefing) -> Agenda:
    return replace(agenda, briefing=briefing, known=len(agenda.played), outdated=True)


def rescoped(agenda: Agenda, evenings: int, minutes: int, venue: Venue, pinned: Sequence[str]) -> Agenda:
    """`evenings` counts the present one. Games that were chosen for another venue are not kept."""
    last = agenda.evening + evenings - 1
    edited = tuple(each for each in agenda.edited if each <= last and venue == agenda.venue)
    return replace(
        agenda, last_evening=last, minutes=minutes, venue=venue, pinned=tuple(pinned), edited=edited, outdated=True
    )


def next_evening(agenda: Agenda) -> Agenda:
    slots, evening = tuple(slot for slot in agenda.slots if slot.evening > agenda.evening), agenda.evening + 1
    return replace(
        agenda, evening=evening, began=None, extra_minutes=0, left=(), last_games=(), slots=slots, outdated=True
    )


def as_of(agenda: Agenda, tonight: date) -> Agenda:
    """An evening that has begun is over once a later one is on."""
    return next_evening(agenda) if agenda.began and tonight > date.fromtimestamp(agenda.began) else agenda


def adapted(agenda: Agenda, people: People, now: float) -> Agenda:
    """The agenda for these people and the time that is left. It stays as it is for as long as it suits both."""
    left, planned = agenda.minutes_left(now), sum(slot.minutes for slot in agenda.slots_of(agenda.evening))
    behind = planned > _with_overrun(left)
    ahead = planned < LEAST_FILLED * left and left - planned >= _WORTH_REFILLING
    if agenda.evening in agenda.edited:
        ahead = ahead and not planned
    # During an evening newcomers stop being new, which is no reason to plan again.
    same_people = agenda.people == (replace(people, newcomers=agenda.people.newcomers) if agenda.began else people)
    if agenda.outdated or not same_people or (agenda.began and (behind or ahead)):
        return _replanned(msgspec.json.encode(agenda), people, left)
    return agenda


def _with_overrun(minutes: int) -> float:
    return minutes + max(_OVERRUN * minutes, _LEAST_OVERRUN)


@lru_cache(maxsize=8)
def _replanned(encoded: bytes, people: People, left: int) -> Agenda:
    """Screens ask each time they are drawn."""
    agenda = msgspec.json.decode(encoded, type=Agenda)
    evenings = []
    for number in agenda.evenings:
        tonight = number == agenda.evening
        present, minutes = (people.tonight, left) if tonight else (people.later, agenda.minutes)
        kept = _kept(agenda, number, len(present)) if number in agenda.edited else None
        if kept is not None and tonight and agenda.began:
            kept = _cut(kept, left) or None
        evenings.append(PlannedEvening(number, minutes, present[: PEOPLE[-1]], kept))
    request = Request(
        agenda.briefing, evenings, agenda.one_keyboard, people.newcomers, agenda.pinned, agenda.played, agenda.known
    )
    return replace(agenda, slots=tuple(schedule(request)), people=people, outdated=False)


def _kept(agenda: Agenda, evening: int, people: int) -> list[Slot]:
    """The designer's games for this many people, without those whose questions have all been answered."""
    before = agenda.people.tonight if evening == agenda.evening else agenda.people.later
    still_open, slots = {need.card for need in wanted(agenda.briefing, agenda.pinned)}, []
    for slot in agenda.slots_of(evening):
        games = [game for game in slot.games if not game.cards or still_open.intersection(game.cards)]
        if games and (people != len(before) or sum(game.people for game in games) > people):
            games = resized(games, people, agenda.one_keyboard, agenda.briefing.pace)
        if games:
            slots.append(Slot(evening, tuple(games)))
    return slots


def _cut(slots: list[Slot], minutes: int) -> list[Slot]:
    """Without the last games, as far as they do not fit. Those that the designer added go last of all."""
    by_priority = sorted(range(len(slots)), key=lambda place: not slots[place].games[0].added)
    totals = accumulate(slots[place].minutes for place in by_priority)
    fitting = [place for place, total in zip(by_priority, totals, strict=True) if total <= _with_overrun(minutes)]
    return [slots[place] for place in sorted(fitting)]


# The designer's changes


def moved(agenda: Agenda, place: int, step: int) -> Agenda:
    """One slot earlier (-1) or later (1). From an evening's first or last place it goes to the evening beside it."""
    slots, slot, other = list(agenda.slots), agenda.slots[place], place + step
    if other in range(len(slots)) and slots[other].evening == slot.evening:
        slots[place], slots[other] = slots[other], slot
        return _edited(agenda, slots, slot.evening)
    if slot.evening + step not in agenda.evenings:
        raise MeldError(f"That game is already the plan's {'first' if step < 0 else 'last'}.")
    slots[place] = replace(slot, evening=slot.evening + step)
    return replace(_edited(agenda, slots, slot.evening, slot.evening + step), outdated=True)


def dropped(agenda: Agenda, place: int, table: int) -> Agenda:
    slots, slot = list(agenda.slots), agenda.slots[place]
    others = slot.games[:table] + slot.games[table + 1 :]
    slots[place : place + 1] = [replace(slot, games=others)] if others else []
    return replace(_edited(agenda, slots, slot.evening), outdated=True)


def added(agenda: Agenda, evening: int, mode: str, settings: Settings | None = None) -> Agenda:
    """As the evening's last game, at as many tables as it takes to seat everyone. Without settings, the defaults."""
    rules, people = mode_named(mode), len(agenda.people.tonight if evening == agenda.evening else agenda.people.later)
    if evening not in agenda.evenings:
        raise MeldError(f"Evening {evening} is not part of the plan any more. Choose another.")
    tables = min(-(-people // rules.players[-1]), MAX_TABLES)
    game = PlannedGame(mode, settings or {}, 0, rated=True, why="You added it.", added=True)
    games = resized([game] * tables, people, agenda.one_keyboard, agenda.briefing.pace)
    if not games:
        raise MeldError(f"{rules.title} needs {rules.players[0]} players, and {people} are coming. Choose another.")
    for number, game in enumerate(games):
        given = agenda.briefing.defaults.get(mode, {}).get(game.people, {}) if settings is None else settings
        games[number] = replace(game, settings=off_default(mode, checked_settings(mode, game.people, given)))
    slot = Slot(evening, tuple(resized(games, people, agenda.one_keyboard, agenda.briefing.pace)))
    slots = sorted([*agenda.slots, slot], key=lambda each: each.evening)
    return replace(_edited(agenda, slots, evening), outdated=True)


def _edited(agenda: Agenda, slots: Sequence[Slot], *evenings: int) -> Agenda:
    return replace(agenda, slots=tuple(slots), edited=tuple(sorted({*agenda.edited, *evenings})))
