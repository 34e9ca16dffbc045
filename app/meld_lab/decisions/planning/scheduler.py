"""Fills evenings with the games that answer the questions that matter most, within limits that keep them pleasant.

Each slot takes the first wish on the list that breaks no limit. If the evening cannot be finished from there, it goes
back and takes the next: a depth-first search.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, takewhile
from typing import NamedTuple

from msgspec import structs

from meld_engine import slips
from meld_engine.registry import mode_named, written_modes
from meld_engine.settings import Settings
from meld_engine.wording import count
from meld_lab.decisions.planning.games import BREAK_MINUTES, MAX_TABLES, PlannedGame, Slot
from meld_lab.decisions.planning.questions import Briefing, OpenQuestion, Trial
from meld_lab.decisions.planning.seating import seated, sizes_for
from meld_lab.decisions.planning.shaping import Shape, Shaper
from meld_lab.play.venues import LiveVenue
from meld_lab.words.seeds import BUILT_IN_THEMES

MOST_REPEATS, SLOTS_AN_HOUR, LONGEST_WAIT, LEAST_FILLED, BREAK_FROM = 2, 8, 25, 0.7, 90
_MINUTES_A_BREAK = 120
_WELL_FILLED = 0.88
"""From here on, an evening ends rather than take a game of another size or length."""
_MOST_WARM_UPS = 4
_DEAD_ENDS = 60
"""After so many, the search loosens its limits."""
_LONG_SLOT, _MEAN_SLOT, _SLACK = 11, 5, 15
"""Minutes. Games on phones are short, and too many of the shortest would use up the slots before the time."""
_PINNED = 20
"""A pinned question's stake."""


@dataclass(frozen=True)
class PlannedEvening:
    number: int
    minutes: int
    people: Sequence[str]
    kept: Sequence[Slot] | None = None
    """Its games, if they are not to be chosen. They are seated anew."""
    gone_by: int = 0
    """Minutes."""


@dataclass(frozen=True)
class Request:
    briefing: Briefing
    evenings: Sequence[PlannedEvening]
    venue: LiveVenue
    newcomers: Collection[str] = ()
    room_size: int | None = None
    pinned: Collection[str] = ()
    played: Sequence[Slot] = ()
    known: int = 0
    """How many of the played slots the briefing has taken in."""


class _Limits(NamedTuple):
    """Those that one screen cannot keep for any number of people."""

    wait: int
    break_counts: bool = False
    """Whether the break is part of a wait."""
    keeps_size: bool = False
    warm_ups: int = 1
    """On one screen. Any further newcomers learn by watching those."""


def _looser_and_looser(people: int, has_newcomers: bool, has_size: bool) -> list[_Limits]:
    warm_ups = [_MOST_WARM_UPS, 1] if has_newcomers and people > 10 else [_MOST_WARM_UPS]
    kept = product([True, False] if has_size else [False], [True, False], warm_ups)
    limits = [_Limits(LONGEST_WAIT, break_counts, keeps_size, most) for keeps_size, break_counts, most in kept]
    return [*limits, *map(_Limits, (35, 45, 60, 90, 720))]


class _Wish(NamedTuple):
    """A game, or both options of a question in a row."""

    trials: tuple[Trial, ...]
    card: str = ""
    stake: float = 0


@dataclass(frozen=True)
class _SoFar:
    """Where a plan stands, part of the way through an evening."""

    tonight: tuple[Slot, ...]
    minute: int
    waited: dict[str, int]
    """By each person present, since their last game."""
    played: Counter[str]
    """Games, by person."""
    asked: Counter[str]
    """Slots, by card and by `_kind`."""
    modes: Counter[str]
    newcomers: frozenset[str]
    lead: int = 0
    """How many more Arena games have had the named room size than another."""


def schedule(request: Request) -> list[Slot]:
    return list(_Scheduler(request).slots())


def strains(timetable: Sequence[tuple[int, Slot]], people: Sequence[str], minutes: int) -> list[str]:
    """The limits that an evening breaks, since its people are too many or the designer has changed it."""
    found, waited, longest = [], dict.fromkeys(people, 0), 0
    for _, slot in timetable:
        if seats := set(slot.seats):
            waited = {person: 0 if person in seats else own + slot.minutes for person, own in waited.items()}
            longest = max(longest, *waited.values())
    if longest > LONGEST_WAIT:
        found.append(f"Someone sits out {longest} minutes in a row. Slips or phones would keep more people playing.")
    if timetable and (over := timetable[-1][0] + timetable[-1][1].minutes - minutes) > 0:
        found.append(f"This evening runs {count(over, 'minute')} over.")
    return found


class _Scheduler:
    def __init__(self, request: Request) -> None:
        briefing, venue = request.briefing, request.venue
        self.request, self.shaper = request, Shaper(briefing, venue, request.room_size)
        self.limits = _Limits(LONGEST_WAIT, break_counts=True)
        self.kept_limits: dict[object, int] = {}
        """By the kind of evening: the first of the limits that could be kept."""

        def playable(mode: str) -> bool:
            return mode not in briefing.cut and not (venue == "slips" and slips.obstacle(mode))

        def wish(question: OpenQuestion) -> _Wish:
            return _Wish(question.trials, question.card, _PINNED if question.card in request.pinned else question.stake)

        modes = [mode for mode, rules in written_modes().items() if not rules.cards and playable(mode)]
        wishes = [wish(each) for each in briefing.questions if each.can_be_asked(venue)]
        self.wishes = [each for each in wishes if each.stake and all(playable(trial.mode) for trial in each.trials)]
        themes: list[Settings] = [{}, *({"theme": theme} for theme in BUILT_IN_THEMES)]
        self.fillers = {mode: [_Wish((Trial(mode, each),), _kind(mode, each)) for each in themes] for mode in modes}

    def slots(self) -> Iterator[Slot]:
        request = self.request
        now = _SoFar((), 0, {}, Counter(), Counter(), Counter(), frozenset(request.newcomers))
        for number, slot in enumerate(request.played, 1):
            now = self._after(now, slot)
            if number == request.known:
                now = replace(now, asked=Counter())
        for self.evening in request.evenings:
            earlier = tuple(slot for slot in request.played if slot.evening == self.evening.number)
            waited = {person: _waited(person, earlier) for person in self.evening.people}
            now = replace(now, tonight=earlier, minute=self.evening.gone_by, waited=waited)
            if self.evening.kept is not None:
                for slot in self.evening.kept:
                    now = self._after(now, seated(slot, now.waited, now.played, now.newcomers))
            elif len(waited) >= 2:
                now = self._filled(now)
            yield from now.tonight[len(earlier) :]

    def _after(self, now: _SoFar, slot: Slot) -> _SoFar:
        seats, counts_as_wait = set(slot.seats), bool(slot.games) or self.limits.break_counts
        taught = now.waited.keys() if self.request.venue != "room" and slot.games and not slot.games[0].warm_up else ()
        kinds = {_kind(game.mode, game.settings) for game in slot.games}
        return _SoFar(
            (*now.tonight, slot),
            now.minute + slot.minutes,
            {
                each: 0 if each in seats else waited + slot.minutes * counts_as_wait
                for each, waited in now.waited.items()
            },
            now.played + Counter(seats),
            now.asked + Counter({card for game in slot.games for card in game.cards} | kinds),
            now.modes + Counter({game.mode for game in slot.games}),
            now.newcomers.difference(seats, taught),
            now.lead + self._lead(slot),
        )

    def _lead(self, slot: Slot) -> int:
        arena = [game for game in slot.games if mode_named(game.mode).timed]
        return sum(1 if game.people == self.request.room_size else -1 for game in arena)

    # The limits

    def _filled(self, start: _SoFar) -> _SoFar:
        """Where no evening can keep every limit, waits get longer, and at last it is the fullest that was found."""
        self.fullest = start
        kind = len(start.waited), start.minute, len(start.newcomers), self.evening.minutes
        ladder = _looser_and_looser(len(start.waited), bool(start.newcomers), bool(self.request.room_size))
        for level in range(self.kept_limits.get(kind, 0), len(ladder)):
            self.limits = ladder[level]
            self.dead_ends: set[object] = set()
            if found := self._search(start):
                self.kept_limits[kind] = level if self.limits.wait > LONGEST_WAIT else 0
                return found
        return self.fullest

    def _search(self, now: _SoFar) -> _SoFar | None:
        key = now.minute, len(now.tonight), _breaks(now), tuple(sorted(now.waited.values()))
        if key in self.dead_ends or len(self.dead_ends) > _DEAD_ENDS:
            return None
        ends_on_a_game = bool(now.tonight and now.tonight[-1].games)
        if ends_on_a_game and now.minute > self.fullest.minute:
            self.fullest = now
        tried = set()
        for slots in self._choices(now):
            if not slots:
                if ends_on_a_game and (_breaks(now) or not self._breaks_due(now)):
                    return now
                continue
            outline = tuple((slot.minutes, sum(game.people for game in slot.games)) for slot in slots)
            if outline in tried or not self._fits(now, slots):
                continue
            tried.add(outline)
            if (later := self._seated(now, slots)) and (found := self._search(later)):
                return found
            if len(self.dead_ends) > _DEAD_ENDS:
                break
        self.dead_ends.add(key)
        return None

    def _fits(self, now: _SoFar, slots: Sequence[Slot]) -> bool:
        """Whether they leave time for the breaks and slots to fill the evening, and repeat no game too often."""
        games = [slot for slot in (*now.tonight, *slots) if slot.games]
        due = self._breaks_due(now) - (not slots[0].games)
        minutes, taken = self.evening.minutes, now.minute + sum(slot.minutes for slot in slots) + due * BREAK_MINUTES
        spare = max(SLOTS_AN_HOUR * minutes // 60, 2) - len(games)
        if taken > minutes or spare < 0:
            return False
        if (
            self.request.venue == "room"
            and taken + min(spare * _LONG_SLOT, _SLACK + spare * _MEAN_SLOT) < LEAST_FILLED * minutes
        ):
            return False
        if self.limits.keeps_size and 0 < (self.request.room_size or 0) <= len(now.waited):
            lead = sum(map(self._lead, slots))
            if lead < 0 and now.lead + lead < 1:
                return False
        arena = [(game.mode, game.settings) for slot in slots for game in slot.games if mode_named(game.mode).timed]
        return all(
            sum(any((game.mode, game.settings) == each for game in slot.games) for slot in games) <= MOST_REPEATS
            for each in arena
        )

    def _seated(self, now: _SoFar, slots: Sequence[Slot]) -> _SoFar | None:
        """None if someone would wait too long."""
        for slot in slots:
            passed_over = sorted(now.waited.values(), reverse=True)[sum(game.people for game in slot.games) :]
            if slot.games and passed_over and passed_over[0] + slot.minutes > self.limits.wait:
                return None  # Whoever is seated. It saves drawing the seats.
            now = self._after(now, seated(slot, now.waited, now.played, now.newcomers))
            if max(now.waited.values()) > self.limits.wait:
                return None
        return now

    def _breaks_wanted(self) -> int:
        minutes = self.evening.minutes
        return max(minutes // _MINUTES_A_BREAK, 1) if minutes >= BREAK_FROM else 0

    def _breaks_due(self, now: _SoFar) -> int:
        """None in the last quarter of an evening that is planned again from there."""
        return 0 if self.evening.gone_by > 0.75 * self.evening.minutes else self._breaks_wanted() - _breaks(now)

    # What to play

    def _choices(self, now: _SoFar) -> Iterator[tuple[Slot, ...]]:
        """The best first. An empty one ends the evening."""
        evening, pause = self.evening, (Slot(self.evening.number),)
        stretch = evening.minutes / (self._breaks_wanted() + 1)
        to_a_break = stretch * (_breaks(now) + 1) - BREAK_MINUTES - now.minute
        may_pause = self._breaks_due(now) > 0 and bool(now.tonight and now.tonight[-1].games)
        if may_pause and to_a_break <= 0.2 * stretch:
            yield pause
            if to_a_break < -0.3 * stretch:
                return
        people, learners = len(now.waited), len(now.newcomers & now.waited.keys())
        warm_ups: tuple[PlannedGame, ...] = ()
        if learners and self.request.venue == "room":
            everyone = people - max(learners, 2) < 3  # The others are too few for a game of their own.
            warm_ups = tuple(self.shaper.warm_ups(people if everyone else max(learners, 2), MAX_TABLES))
            people -= sum(game.people for game in warm_ups)
            if everyone or len(warm_ups) == MAX_TABLES:
                yield (Slot(evening.number, warm_ups),)
                return
        elif learners and (left := self.limits.warm_ups - self._warm_ups_in_a_row(now)):
            yield (Slot(evening.number, (self.shaper.warm_ups(max(learners, 2), left)[0],)),)
            if left == self.limits.warm_ups:
                return
        fillers = [min(own, key=lambda wish: now.asked[wish.card]) for own in self.fillers.values()]
        wishes = sorted([*self.wishes, *fillers], key=lambda wish: self._rank(now, wish))
        for wish in wishes:
            shapes, unplayed = self.shaper.shapes(wish.trials, people), self._is_unplayed(now, wish)
            if unplayed or (wish.stake and self._suits(now, wish)):
                yield from (
                    self._slots(now, wish, shape, people, warm_ups) for shape in shapes[: None if unplayed else 1]
                )
        if now.minute >= _WELL_FILLED * evening.minutes:
            yield ()
        for first, last in ((0, 1), (1, None)):
            for wish in wishes:
                for shape in self.shaper.shapes(wish.trials, people)[first:last]:
                    if first or self._suits(now, wish):
                        yield self._slots(now, wish, shape, people, warm_ups)
        if may_pause and to_a_break <= 0.6 * stretch:
            yield pause
        if now.minute >= LEAST_FILLED * evening.minutes:
            yield ()

    def _warm_ups_in_a_row(self, now: _SoFar) -> int:
        """Not counting those that were played before a latecomer came."""
        latest = takewhile(lambda slot: slot.games and slot.games[0].warm_up, reversed(now.tonight))
        return sum(slot not in self.request.played for slot in latest)

    def _rank(self, now: _SoFar, wish: _Wish) -> tuple[object, ...]:
        """The other half of a comparison, then modes not yet played, then the highest stake, which each game lowers."""
        mode, asked = wish.trials[0].mode, now.asked[wish.card]
        stake = wish.stake / (1 + asked / 2) ** 2 / (2 if mode == _last_mode(now) else 1)
        unplayed = self._is_unplayed(now, wish) and wish.stake < _PINNED
        return not _is_half_asked(now, wish), wish.stake < _PINNED or asked >= 2, not unplayed, -stake, now.modes[mode]

    def _is_unplayed(self, now: _SoFar, wish: _Wish) -> bool:
        """Whether it brings in a written mode. One that cannot have the named size comes in with a single game."""
        mode = wish.trials[0].mode
        return mode in self.fillers and not now.modes[mode] and (len(wish.trials) == 1 or self._has_the_size(wish))

    def _suits(self, now: _SoFar, wish: _Wish) -> bool:
        """Classic on one screen leaves most of a room watching, so it neither follows Classic nor ends an evening."""
        if self.request.venue == "room" or len(now.waited) < 5 or mode_named(wish.trials[0].mode).timed:
            return self._has_the_size(wish)
        last = _last_mode(now)
        return (not last or mode_named(last).timed) and now.minute < 0.8 * self.evening.minutes

    def _has_the_size(self, wish: _Wish) -> bool:
        size = self.request.room_size
        if size is None or size > len(self.evening.people):
            return True
        return all(size in sizes_for(each.mode, each.ai) or not mode_named(each.mode).timed for each in wish.trials)

    def _slots(
        self, now: _SoFar, wish: _Wish, shape: Shape, people: int, warm_ups: tuple[PlannedGame, ...]
    ) -> tuple[Slot, ...]:
        """A comparison goes A B, and B A the next time, so that practice and tiredness favour neither."""
        order = [0]
        if len(wish.trials) == 2:
            half = _is_half_asked(now, wish)
            order = [1 - half[1]] if half else [1, 0] if now.asked[wish.card] // 2 % 2 else [0, 1]
        slots = []
        for option in order:
            games = self.shaper.tables(wish.trials[option], shape, people, len(warm_ups))
            if wish.stake:
                games = tuple(_counted_for(game, wish.card) for game in games)
            compares = (wish.card, option) if len(wish.trials) == 2 else None
            slots.append(Slot(self.evening.number, games + warm_ups, compares))
            people, warm_ups = len(now.waited), ()
        return tuple(slots)


def _counted_for(game: PlannedGame, card: str) -> PlannedGame:
    return structs.replace(game, cards=(card, *game.cards)) if game.rated and card not in game.cards else game


def _kind(mode: str, settings: Settings) -> str:
    return f"{mode} {settings.get('theme')}"


def _last_mode(now: _SoFar) -> str:
    return next((slot.games[0].mode for slot in reversed(now.tonight) if slot.games), "")


def _breaks(now: _SoFar) -> int:
    return sum(not slot.games for slot in now.tonight)


def _waited(person: str, tonight: Sequence[Slot]) -> int:
    """A latecomer is seated next, but has not been kept waiting."""
    minutes = 0
    for slot in reversed(tonight):
        if person in slot.seats:
            return min(minutes, LONGEST_WAIT - BREAK_MINUTES)
        minutes += slot.minutes if slot.games else 0
    return min(minutes, LONGEST_WAIT - BREAK_MINUTES + 1)


def _is_half_asked(now: _SoFar, wish: _Wish) -> tuple[str, int] | None:
    """The option that has been played tonight without the other, as when someone came or went between the two."""
    own = [slot.compares for slot in now.tonight if slot.compares and slot.compares[0] == wish.card]
    return own[-1] if len(own) % 2 else None
