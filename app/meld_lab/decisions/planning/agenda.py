"""The stored agenda, and the ways in which it changes: on request, or when someone comes or goes.

Every function but `load`, `save` and `note_arrival` is pure. An agenda holds ids and never names.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from meld_engine import slips
from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, mode_named
from meld_engine.settings import Settings
from meld_lab.decisions.planning.games import MAX_TABLES, PlannedGame, Slot, off_default, with_starts
from meld_lab.decisions.planning.questions import Briefing
from meld_lab.decisions.planning.scheduler import PlannedEvening, schedule
from meld_lab.decisions.planning.seating import resized
from meld_lab.decisions.planning.shaping import Shaper
from meld_lab.play.venues import LiveVenue
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey

PEOPLE, EVENINGS, MINUTES, ROOM_SIZES = range(2, 61), range(1, 31), range(5, 721), range(2, 11)
MOST_HOURS = 60


class People(msgspec.Struct, frozen=True):
    tonight: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    newcomers: tuple[str, ...] = ()


class PlanChange(msgspec.Struct, frozen=True):
    came: tuple[str, ...] = ()
    went: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    """Titles of the present evening's games. Likewise those dropped."""
    dropped: tuple[str, ...] = ()
    later_evenings: bool = False
    """Whether their games changed too."""


class Agenda(msgspec.Struct, frozen=True):
    briefing: Briefing
    last_evening: int = 3
    minutes: int = 90
    venue: LiveVenue = "hot_seat"
    room_size: int | None = None
    """That the game is meant for."""
    pinned: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    """Everyone else on the roster is coming."""
    evening: int = 1
    """The present one, or the next."""
    began: float | None = None
    """When its first game started, in seconds since 1970."""
    extra_minutes: int = 0
    resumes: int = 0
    """The minute of this evening from which the slots are planned."""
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
    change: PlanChange | None = None
    """The latest, until the next game starts."""
    starting: tuple[int, float] | None = None
    """While the next slot is being started: the key of the last game before it, and the time."""

    @property
    def on_phones(self) -> bool:
        return self.venue == "room"

    @property
    def evenings(self) -> range:
        return range(self.evening, self.last_evening + 1)

    @property
    def next_slot(self) -> Slot | None:
        """This evening's next games."""
        return next((slot for slot in self.slots_of(self.evening) if slot.games), None)

    @property
    def break_first(self) -> bool:
        return self.next_slot is not None and not self.slots[0].games

    def slots_of(self, evening: int) -> list[Slot]:
        return [slot for slot in self.slots if slot.evening == evening]

    def timetable(self, evening: int) -> list[tuple[int, Slot]]:
        return with_starts(self.slots_of(evening), self.resumes if evening == self.evening else 0)

    def minutes_of(self, evening: int) -> int:
        return self.minutes + (self.extra_minutes if evening == self.evening else 0)

    def minute(self, now: float) -> int:
        """Of this evening, by the clock."""
        return int(max(now - (self.began or now), 0) // 60)

    def minutes_left(self, now: float) -> int:
        return max(self.minutes_of(self.evening) - self.minute(now), 0)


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
    if (agenda := load(store)) and agenda.on_phones:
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


def rescoped(agenda: Agenda, evenings: int, minutes: int, venue: LiveVenue) -> Agenda:
    """`evenings` counts the present one. Games that were chosen for another venue are not kept."""
    last = agenda.evening + evenings - 1
    edited = tuple(each for each in agenda.edited if each <= last and venue == agenda.venue)
    return replace(agenda, last_evening=last, minutes=minutes, venue=venue, edited=edited)


def briefed(agenda: Agenda, briefing: Briefing) -> Agenda:
    return replace(agenda, briefing=briefing, known=len(agenda.played))


def started(agenda: Agenda, now: float, game_ids: Sequence[str]) -> Agenda:
    """Once the next slot's games have begun."""
    done = next(place for place, slot in enumerate(agenda.slots, 1) if slot.games)
    return replace(
        agenda,
        played=(*agenda.played, *agenda.slots[:done]),
        slots=agenda.slots[done:],
        began=agenda.began or now,
        resumes=agenda.minute(now) + agenda.slots[done - 1].minutes,
        last_games=tuple(game_ids),
        change=None,
        starting=None,
    )


def next_evening(agenda: Agenda) -> Agenda:
    """The later evenings stay as they were planned."""
    slots = tuple(slot for slot in agenda.slots if slot.evening > agenda.evening)
    agenda = replace(agenda, evening=agenda.evening + 1, slots=slots, began=None, extra_minutes=0, resumes=0)
    return replace(
        agenda, left=(), last_games=(), change=None, people=replace(agenda.people, tonight=agenda.people.later)
    )


def as_of(agenda: Agenda, tonight: date) -> Agenda:
    """An evening that has begun is over once a later one is on."""
    return next_evening(agenda) if agenda.began and tonight > date.fromtimestamp(agenda.began) else agenda


def for_people(agenda: Agenda, people: People) -> Agenda:
    """It is planned again only if they are other people. That newcomers have stopped being new is no reason."""
    before = agenda.people
    if (before.tonight, before.later) == (people.tonight, people.later) and {*people.newcomers} <= {*before.newcomers}:
        return agenda
    return _replanned(msgspec.json.encode(agenda), people)


@lru_cache(maxsize=8)
def _replanned(encoded: bytes, people: People) -> Agenda:
    """Screens ask each time they are drawn, until the next start stores it."""
    return replanned(msgspec.json.decode(encoded, type=Agenda), people)


def replanned(agenda: Agenda, people: People) -> Agenda:
    """Evenings that the designer has changed keep their games."""
    slots, before = _scheduled(agenda, people, agenda.edited), agenda.people.tonight
    tonight = range(agenda.evening, agenda.evening + 1)
    old, new = (Counter(_titles(each, tonight)) for each in (agenda.slots, slots))
    change = PlanChange(
        tuple(person for person in people.tonight if person not in before),
        tuple(person for person in before if person not in people.tonight),
        tuple(new - old),
        tuple(old - new),
        _titles(agenda.slots, agenda.evenings[1:]) != _titles(slots, agenda.evenings[1:]),
    )
    return replace(agenda, slots=slots, people=people, change=change if before else None)


def _titles(slots: Sequence[Slot], evenings: range) -> list[str]:
    """Without the Target, which goes with the room's size."""
    games = [slot.games[0] for slot in slots if slot.games and slot.evening in evenings]
    return [
        replace(game, settings={k: v for k, v in game.settings.items() if k not in ("target", "theme")}).title
        for game in games
    ]


def _scheduled(agenda: Agenda, people: People, keeping: Sequence[int]) -> tuple[Slot, ...]:
    evenings = []
    for number in agenda.evenings:
        tonight = number == agenda.evening
        present = (people.tonight if tonight else people.later)[: PEOPLE[-1]]
        kept = _kept(agenda, number, len(present)) if number in keeping else None
        evenings.append(PlannedEvening(number, agenda.minutes_of(number), present, kept, agenda.resumes * tonight))
    shaper = Shaper(agenda.briefing, agenda.venue, agenda.room_size)
    return tuple(schedule(shaper, evenings, people.newcomers, agenda.pinned, agenda.played, agenda.known))


def _kept(agenda: Agenda, evening: int, people: int) -> list[Slot]:
    """The evening's games as they are, for this many people."""
    before, slots = agenda.people.tonight if evening == agenda.evening else agenda.people.later, []
    for slot in agenda.slots_of(evening):
        seats = sum(game.people for game in slot.games)
        if not slot.games or (seats <= people and (people == len(before) or agenda.room_size)):
            slots.append(slot)
        elif games := resized(slot.games, people, agenda.venue, agenda.briefing.pace):
            slots.append(replace(slot, games=tuple(games)))
    return slots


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
    return _edited(agenda, slots, slot.evening, slot.evening + step)


def played_next(agenda: Agenda, place: int) -> Agenda:
    slots, slot = list(agenda.slots), agenda.slots[place]
    del slots[place]
    return _edited(agenda, [replace(slot, evening=agenda.evening), *slots], agenda.evening, slot.evening)


def dropped(agenda: Agenda, place: int, table: int) -> Agenda:
    slots, slot = list(agenda.slots), agenda.slots[place]
    others = slot.games[:table] + slot.games[table + 1 :]
    slots[place : place + 1] = [replace(slot, games=others)] if others else []
    return _edited(agenda, slots, slot.evening)


def added(agenda: Agenda, evening: int, mode: str, settings: Settings | None = None) -> Agenda:
    """As the evening's last game, at as many tables as it takes to seat everyone. Without settings, the defaults."""
    rules, people = mode_named(mode), len(agenda.people.tonight if evening == agenda.evening else agenda.people.later)
    if evening not in agenda.evenings:
        raise MeldError(f"Evening {evening} is not part of the plan any more. Choose another.")
    if agenda.venue == "slips" and (obstacle := slips.obstacle(mode)):
        raise MeldError(obstacle)
    tables = min(-(-people // rules.players[-1]), MAX_TABLES)
    game = PlannedGame(mode, settings or {}, 0, rated=True, why="You added it.")
    games = resized([game] * tables, people, agenda.venue, agenda.briefing.pace)
    if not games:
        raise MeldError(f"{rules.title} needs {rules.players[0]} players, and {people} are coming. Choose another.")
    for number, game in enumerate(games):
        given = agenda.briefing.defaults.get(mode, {}).get(game.people, {}) if settings is None else settings
        games[number] = replace(game, settings=off_default(mode, checked_settings(mode, game.people, given)))
    slot = Slot(evening, tuple(resized(games, people, agenda.venue, agenda.briefing.pace)))
    slots = sorted([*agenda.slots, slot], key=lambda each: each.evening)
    return _edited(agenda, slots, evening)


def _edited(agenda: Agenda, slots: Sequence[Slot], *evenings: int) -> Agenda:
    """People are seated anew, and no other game changes."""
    agenda = replace(agenda, slots=tuple(slots), edited=tuple(sorted({*agenda.edited, *evenings})), change=None)
    return replace(agenda, slots=_scheduled(agenda, agenda.people, agenda.evenings))
