"""What a plan would like to play next, the best first."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine import slips
from meld_engine.registry import mode_named, written_modes
from meld_engine.settings import Settings
from meld_lab.decisions.planning.games import PlannedGame, Slot, kind_of
from meld_lab.decisions.planning.limits import SLOTS_AN_HOUR, SoFar
from meld_lab.decisions.planning.questions import Trial
from meld_lab.decisions.planning.shaping import Shape, Shaper
from meld_lab.words.seeds import BUILT_IN_THEMES

_PINNED = 100
"""A pinned question's stake."""
_SAME_MODE = 1.5
"""The factor against the mode that has just been played."""


class _Wish(NamedTuple):
    """A game, or both options of a question in a row. Without a stake it is for variety."""

    trials: tuple[Trial, ...]
    name: str
    """Its card, or else its kind."""
    stake: float = 0

    @property
    def mode(self) -> str:
        return self.trials[0].mode


class WishList:
    def __init__(self, shaper: Shaper, pinned: Collection[str]) -> None:
        self._shaper, briefing, venue = shaper, shaper.briefing, shaper.venue

        def playable(mode: str) -> bool:
            return mode not in briefing.cut and not (venue == "slips" and slips.obstacle(mode))

        self._open = {
            each.card: replace(each, stake=_PINNED) if each.card in pinned else each for each in briefing.questions
        }
        self._questions = [
            _Wish(each.trials, each.card, each.stake)
            for each in self._open.values()
            if each.stake and each.can_be_asked(venue) and all(playable(trial.mode) for trial in each.trials)
        ]
        themes: list[Settings] = [{"theme": theme} if theme else {} for theme in ("", *BUILT_IN_THEMES)]
        self._variety = {
            mode: [_Wish((Trial(mode, theme),), kind_of(mode, theme)) for theme in themes]
            for mode in (*written_modes(), *briefing.successors)
            if playable(mode) and not mode_named(mode).cards
        }

    def choices(
        self, now: SoFar, evening: int, late: bool, beside: tuple[PlannedGame, ...]
    ) -> Iterator[tuple[Slot, ...]]:
        """Questions at their best size and length come first. An empty choice marks where the second best begin.

        It is `late` towards the evening's end. `beside` are warm-ups at other tables.
        """
        people = len(now.waited) - sum(game.people for game in beside)
        variety = [min(own, key=lambda wish: now.asked[wish.name]) for own in self._variety.values()]
        wishes = sorted([*self._questions, *variety], key=lambda wish: self._rank(now, wish, people))
        # Classic on one screen leaves most of a room watching, so it neither follows Classic nor ends an evening.
        watching = self._shaper.venue != "room" and people >= 5
        no_classic = watching and (late or not mode_named(_last_mode(now) or "points").timed)
        suited = [wish for wish in wishes if mode_named(wish.mode).timed or not no_classic]

        def shaped(wish: _Wish, which: slice) -> Iterator[tuple[Slot, ...]]:
            for shape in self._shaper.shapes(wish.trials, people)[which]:
                yield self._slots(now, evening, wish, shape, beside)

        for wish in wishes:
            if self._is_unplayed(now, wish):
                yield from shaped(wish, slice(None))
            elif wish.stake and wish in suited:
                yield from shaped(wish, slice(1))
        yield ()
        for wish in suited:
            yield from shaped(wish, slice(1))
        best_of_mode = {(wish.mode, len(wish.trials), not wish.stake): wish for wish in reversed(wishes)}.values()
        for wish in sorted(best_of_mode, key=lambda wish: (wish not in suited, wishes.index(wish))):
            yield from shaped(wish, slice(None))

    def _rank(self, now: SoFar, wish: _Wish, people: int) -> tuple[object, ...]:
        """A comparison's other half, a pinned question, a new mode, an untried choice; then the most gain a minute."""
        rate = 0.0
        for shape in self._shaper.shapes(wish.trials, people)[: bool(wish.stake)]:
            games = [self._shaper.tables(trial, shape, people, 0)[0] for trial in wish.trials]
            gain = sum(self._gain(now, card) for game in games for card in {wish.name, *game.cards})
            rate = (
                gain
                / sum(max(game.minutes, 60 / SLOTS_AN_HOUR) for game in games)
                / (_SAME_MODE if wish.mode == _last_mode(now) else 1)
            )
        unasked = bool(wish.stake) and not now.asked[wish.name]
        firsts = (
            _half_asked(now, wish),
            unasked and wish.stake == _PINNED,
            self._is_unplayed(now, wish),
            unasked and self._open[wish.name].untried,
        )
        return *(not first for first in firsts), -rate, now.modes[wish.mode]

    def _gain(self, now: SoFar, card: str) -> float:
        """From one more game: the stake, shared among the games that it still takes, and little after the last.

        The stake's root is taken, so that one large doubt does not crowd out all the others.
        """
        question, asked = self._open[card], now.asked[card]
        to_go = question.games - asked
        return math.sqrt(question.stake) / (max(to_go, 2) if to_go > 0 else 2 * (2 - to_go) ** 2)

    def _is_unplayed(self, now: SoFar, wish: _Wish) -> bool:
        return wish.mode in self._variety and not now.modes[wish.mode]

    def _slots(
        self, now: SoFar, evening: int, wish: _Wish, shape: Shape, beside: tuple[PlannedGame, ...]
    ) -> tuple[Slot, ...]:
        """A comparison goes A B, and B A the next time, so that practice and tiredness favour neither."""
        compared, order, slots = len(wish.trials) == 2, [0], []
        if compared:
            half = _half_asked(now, wish)
            order = [1 - half[1]] if half else [1, 0] if now.asked[wish.name] // 2 % 2 else [0, 1]
        for option in order:
            people = len(now.waited) - sum(game.people for game in beside)
            games = self._shaper.tables(wish.trials[option], shape, people, len(beside))
            if wish.stake and wish.name not in games[0].cards:
                games = tuple(replace(game, cards=(wish.name, *game.cards)) if game.rated else game for game in games)
            slots.append(Slot(evening, games + beside, (wish.name, option) if compared else None))
            beside = ()
        return tuple(slots)


def _last_mode(now: SoFar) -> str:
    return next((slot.games[0].mode for slot in reversed(now.tonight) if slot.games), "")


def _half_asked(now: SoFar, wish: _Wish) -> tuple[str, int] | None:
    """The option that has been played tonight without the other, as when someone came or went between the two."""
    own = [slot.compares for slot in now.tonight if slot.compares and slot.compares[0] == wish.name]
    return own[-1] if len(own) % 2 else None
