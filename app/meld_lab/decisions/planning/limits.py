"""The limits that keep an evening pleasant, and an evening in the making that they are checked against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from meld_engine.registry import mode_named
from meld_engine.wording import count
from meld_lab.decisions.planning.games import BREAK_MINUTES, FULL_TABLE, Slot
from meld_lab.decisions.planning.seating import seated

MOST_REPEATS, SLOTS_AN_HOUR, LONGEST_WAIT, LEAST_FILLED, BREAK_FROM = 2, 8, 25, 0.7, 90
_MINUTES_A_BREAK = 120
_LONG_SLOT, _MEAN_SLOT, _SLACK = 12, 5.5, 15
"""Minutes. Games on phones are short, and too many of the shortest would use up the slots before the time."""


@dataclass(frozen=True)
class SoFar:
    """Where a plan stands, part of the way through an evening."""

    newcomers: frozenset[str]
    tonight: tuple[Slot, ...] = ()
    minute: int = 0
    waited: dict[str, int] = field(default_factory=dict)
    """Minutes since their last game, by each person present."""
    played: Counter[str] = field(default_factory=Counter)
    """Games, by person."""
    asked: Counter[str] = field(default_factory=Counter)
    """Slots, by card and by `PlannedGame.kind`."""
    sizes: Counter[int] = field(default_factory=Counter)
    """Of Arena games."""
    modes: Counter[str] = field(default_factory=Counter)

    @property
    def breaks(self) -> int:
        return sum(not slot.games for slot in self.tonight)

    @property
    def after_a_game(self) -> bool:
        return bool(self.tonight and self.tonight[-1].games)

    def after(self, slot: Slot, break_counts: bool = False) -> "SoFar":
        seats, wait = set(slot.seats), slot.minutes if slot.games or break_counts else 0
        return SoFar(
            self.newcomers - seats,
            (*self.tonight, slot),
            self.minute + slot.minutes,
            {person: 0 if person in seats else waited + wait for person, waited in self.waited.items()},
            self.played + Counter(seats),
            self.asked + Counter({name for game in slot.games for name in (game.kind, *game.cards)}),
            self.sizes + Counter(game.people for game in slot.games if mode_named(game.mode).timed),
            self.modes + Counter({game.mode for game in slot.games}),
        )

    def seated(self, slot: Slot) -> Slot:
        return seated(slot, self.waited, self.played, self.newcomers)


@dataclass(frozen=True)
class Limits:
    minutes: int
    on_phones: bool
    breaks: int
    room_size: int | None
    """That most Arena games must have."""
    wait: int = LONGEST_WAIT
    break_counts: bool = False
    """Whether the break is part of a wait."""
    warm_ups: int = 1
    """In a row on one screen. Any further newcomers learn by watching those."""
    least_filled: float = LEAST_FILLED
    fewest: int = 0
    """Players in any game but a warm-up."""

    def extended(self, now: SoFar, slots: Sequence[Slot]) -> SoFar | None:
        """With people seated for these slots. None if that breaks a limit, or leaves no way to keep one."""
        games = [slot for slot in (*now.tonight, *slots) if slot.games]
        ends, spare = now.minute + sum(slot.minutes for slot in slots), self._most_slots - len(games)
        breaks_due = max(self.breaks - now.breaks - (not slots[0].games), 0)
        if spare < 0 or ends + breaks_due * BREAK_MINUTES > self.minutes:
            return None
        reach = ends + min(spare * _LONG_SLOT, _SLACK + spare * _MEAN_SLOT)
        if self.on_phones and reach < self.least_filled * self.minutes:
            return None
        for new in (slot.games[0] for slot in slots if slot.games and mode_named(slot.games[0].mode).timed):
            if (
                sum((slot.games[0].mode, slot.games[0].settings) == (new.mode, new.settings) for slot in games)
                > MOST_REPEATS
            ):
                return None
        for slot in slots:
            if any(game.people < self.fewest and not game.warm_up for game in slot.games):
                return None
            passed_over = sorted(now.waited.values(), reverse=True)[sum(game.people for game in slot.games) :]
            if slot.games and passed_over and passed_over[0] + slot.minutes > self.wait:
                return None  # However the seats are drawn.
            before, now = now, now.after(now.seated(slot), self.break_counts)
            if max(now.waited.values()) > self.wait or self._lead(now) < min(self._lead(before), 1):
                return None
        return now

    def may_end(self, now: SoFar) -> bool:
        filled = now.minute >= self.least_filled * self.minutes
        return filled and now.after_a_game and now.breaks >= min(self.breaks, 1)

    @property
    def _most_slots(self) -> int:
        return max(SLOTS_AN_HOUR * self.minutes // 60, 2)

    def _lead(self, now: SoFar) -> int:
        """How many more Arena games have had the room size than have not."""
        return 2 * now.sizes[self.room_size] - now.sizes.total() if self.room_size else 1


def looser_and_looser(start: SoFar, minutes: int, on_phones: bool, room_size: int | None) -> list[Limits]:
    """One screen cannot keep every limit for any number of people. This is the order in which they give way."""
    people = len(start.waited)
    breaks = max(minutes // _MINUTES_A_BREAK, 1) if minutes >= BREAK_FROM and start.minute <= 0.75 * minutes else 0
    sizes = [room_size, None] if room_size and room_size <= people else [None]
    most = 3 if people < FULL_TABLE else 4
    warm_ups = [most, 1] if start.newcomers and people > FULL_TABLE and not on_phones else [most]
    fewest = 0 if on_phones else min(people - FULL_TABLE, FULL_TABLE - 2)  # Only large games get round a crowd.
    usual = Limits(minutes, on_phones, breaks, None)
    return [
        *(
            replace(usual, room_size=size, break_counts=counts, warm_ups=in_a_row)
            for size, counts, in_a_row in product(sizes, [True, False] if breaks else [False], warm_ups)
        ),
        *(replace(usual, wait=wait, fewest=fewest) for wait in (LONGEST_WAIT, 35, 45, 60, 90, minutes)),
        replace(usual, wait=minutes, breaks=0, least_filled=0),
    ]


def strains(
    timetable: Sequence[tuple[int, Slot]], people: Sequence[str], minutes: int, room_size: int | None = None
) -> list[str]:
    """The limits that an evening breaks, since its people are too many or the designer has changed it."""
    found, now, longest = [], SoFar(frozenset(), waited=dict.fromkeys(people, 0)), 0
    for _, slot in timetable:
        now = now.after(slot)
        longest = max([longest, *now.waited.values()])
    if longest > LONGEST_WAIT:
        found.append(f"Someone sits out {longest} minutes in a row. Slips or phones keep more people playing.")
    if room_size and 2 * now.sizes[room_size] < now.sizes.total():
        found.append(f"Most of this evening's Arena games do not have {room_size} players.")
    if timetable and (over := timetable[0][0] + now.minute - minutes) > 0:
        found.append(f"This evening runs {count(over, 'minute')} over.")
    return found
