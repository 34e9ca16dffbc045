"""Fills evenings with the games that settle the most.

It first drops the questions that the time cannot settle. Then it takes, slot by slot, the games that add most to the
expected number of settled questions for each minute at the table: a greedy solution of a budgeted coverage problem.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from meld_engine.registry import defaults_of, mode_named
from meld_engine.wording import listed
from meld_lab.decisions.planning.candidates import SHORTEST_RATED, Candidate, asked_for, candidates
from meld_lab.decisions.planning.forecast import Forecast, Numbers
from meld_lab.decisions.planning.games import MAX_TABLES, PlannedGame, Slot, table_sizes
from meld_lab.decisions.planning.needs import Briefing, Need
from meld_lab.decisions.planning.seating import Seating
from meld_lab.simulation.table_time import LONGEST_CLASSIC

LEAST_FILLED = 0.7
WORTH_TRYING = 0.2
"""A question with a lower chance of being settled gets no games of its own."""
_TABLE_SIZES = (2, 3, 4, 6, 8, 10)
_PINNED, _DROPPED = 15.0, 0.03
"""The weights of a pinned question and of one that cannot be settled, where the others have 1."""
_TRIAL_STEPS = 40
_NAMED = 3
"""A reason names only the questions that gain most."""
_SHORTENED, _FILLER = 0.85, 0.45
"""What a shortened game counts for, so that some are played at full length; and a very short one."""
_REPEATED = 0.15
"""What a game loses each time it is repeated exactly. That mixes the settings, so that no two change together."""
_SAME_SIZE, _SAME_MODE = 0.07, 0.75
"""The same for a room size; and what a mode is worth after each slot in a row of nothing else. People want variety."""
_ONE_STAGE = 0.55
"""For an Elimination game that reaches its Final in a single Stage."""
_WARM_UP_SHARE = 0.4
"""The most of an evening that warming up may take."""


@dataclass(frozen=True)
class PlannedEvening:
    number: int
    minutes: int
    people: Sequence[str]
    kept: Sequence[Slot] | None = None
    """Its games, if they are not to be chosen. They are seated anew."""


@dataclass(frozen=True)
class Request:
    briefing: Briefing
    evenings: Sequence[PlannedEvening]
    one_keyboard: bool
    newcomers: Collection[str] = ()
    pinned: Collection[str] = ()
    played: Sequence[Slot] = ()
    known: int = 0
    """How many of the played slots the briefing has taken in."""


def wanted(briefing: Briefing, pinned: Collection[str]) -> list[Need]:
    return [each for each in briefing.needs if each.card in pinned or not (each.closed or each.obstacle)]


def schedule(request: Request) -> list[Slot]:
    return list(_Scheduler(request).slots())


class _Scheduler:
    def __init__(self, request: Request) -> None:
        self.request, self.seating = request, Seating(request.newcomers)
        self.needs = wanted(request.briefing, request.pinned)
        self.forecast = Forecast(request.briefing, self.needs, request.one_keyboard)
        self.free = [each for each in request.evenings if each.kept is None and len(each.people) >= 2]
        self.most = max((len(each.people) for each in self.free), default=2)
        sizes = {size for each in self.free for size in self._sizes(len(each.people))}
        self._offer(candidates(request.briefing, self.needs, sizes, request.one_keyboard))
        self.counts, self.latest = self.forecast.nothing(), self.forecast.nothing()
        self.known = self.forecast.games(self.counts)
        self.repeats: Counter[str] = Counter()
        self.sizes_played: Counter[int] = Counter()
        self.in_a_row: dict[str, int] = {}
        for number, slot in enumerate(request.played, 1):
            self._record(slot)
            if number == request.known:
                self.known = self.forecast.games(self.counts)
        self.weights = np.array([_PINNED if need.card in request.pinned else 1.0 for need in self.needs])
        self._drop_hopeless_questions()
        self._offer([each for each, allowed in zip(self.offered, self._allowed(), strict=True) if allowed])

    def _offer(self, offered: list[Candidate]) -> None:
        self.offered = offered
        games = [each.game for each in offered]
        shape = len(games), len(self.forecast.nothing())
        self.worth = np.array([self.forecast.worth(game) for game in games]).reshape(shape)
        self.minutes = np.array([game.minutes for game in games], np.intp)
        self.people = np.array([game.people for game in games], np.intp)
        lengths = np.array([each.length or 0 for each in offered])
        self.liking = np.select([lengths == 0, lengths < SHORTEST_RATED], [1, _FILLER], _SHORTENED)
        self.liking = self.liking * np.where([_has_one_stage(game) for game in games], _ONE_STAGE, 1)
        self.modes = np.array([game.mode for game in games])
        if self.request.one_keyboard:  # Of two games that teach as much, the one that leaves fewer people watching.
            self.liking = self.liking * self.people**0.25
        self.kinds: dict[str, list[int]] = {}
        for number, game in enumerate(games):
            self.kinds.setdefault(_kind(game), []).append(number)

    def _layouts(self, people: int) -> list[list[int]]:
        """The ways to split a room, as the sizes of its tables."""
        if self.request.one_keyboard:
            return [[size] for size in sorted({min(size, people) for size in _TABLE_SIZES})]
        fewest = math.ceil(people / _TABLE_SIZES[-1])
        tables = {people // size for size in _TABLE_SIZES} | {math.ceil(people / 3)}
        tables = {min(max(each, fewest), MAX_TABLES) for each in tables}
        return [table_sizes(people, each) for each in sorted(tables)]

    def _sizes(self, people: int) -> set[int]:
        """A game for teams may leave one of its table watching."""
        return {each for layout in self._layouts(people) for size in layout for each in (size, size - size % 2)}

    # Which questions to play for

    def _allowed(self) -> NDArray[np.bool_]:
        played_for = [need for need, weight in zip(self.needs, self.weights, strict=True) if weight >= 1]
        asked = {pair for need in played_for for pair in asked_for(need)}
        return np.array([each.varied <= asked for each in self.offered], bool)

    def _drop_hopeless_questions(self) -> None:
        """Shares the time out roughly, drops the question that comes off worst, and tries again."""
        if not self.offered:
            return
        kept = [game for each in self.request.evenings for slot in each.kept or () for game in slot.games]
        start = sum(map(self.forecast.worth, kept), self.counts)
        tables = 1 if self.request.one_keyboard else np.minimum(self.most // self.people, MAX_TABLES)
        played_in_a_step = tables * sum(each.minutes for each in self.free) / _TRIAL_STEPS / self.minutes
        fits = self.minutes <= max(each.minutes for each in self.free)
        while (self.weights == 1).any():
            counts, rates = start.copy(), played_in_a_step * self.liking * (self._allowed() & fits)
            for _ in range(_TRIAL_STEPS):
                best = np.argmax(rates * (self.worth @ self.forecast.gains(counts, self.known, self.weights)))
                counts += played_in_a_step[best] * self.worth[best]
            chances = self.forecast.chances(self.forecast.games(counts) - self.known)
            dearest_first = np.array([-1e-6 * need.games for need in self.needs])
            worst = np.argmin(np.where(self.weights == 1, chances + dearest_first, np.inf))
            if chances[worst] >= WORTH_TRYING:
                return
            self.weights[worst] = _DROPPED

    # Filling the evenings

    def slots(self) -> Iterator[Slot]:
        for evening in self.request.evenings:
            if evening.kept is not None:
                chosen: Iterator[Sequence[PlannedGame]] = (slot.games for slot in evening.kept)
            else:
                chosen = self._fill(evening) if evening in self.free else iter(())
            for games in chosen:
                slot = Slot(evening.number, self.seating.seat(games, evening.people))
                self._record(slot)
                yield slot

    def _record(self, slot: Slot) -> None:
        self.seating.record(slot)
        for game in slot.games:
            worth = self.forecast.worth(game)
            self.counts = self.counts + worth
            self.latest = np.where(np.repeat(worth[::2] + worth[1::2], 2) > 0, worth > 0, self.latest)
            self.repeats[_kind(game)] += 1
        self.sizes_played.update({game.people for game in slot.games})
        modes = {game.mode for game in slot.games}
        self.in_a_row = {mode: self.in_a_row.get(mode, 0) + 1 for mode in modes} if len(modes) == 1 else {}

    def _fill(self, evening: PlannedEvening) -> Iterator[list[PlannedGame]]:
        people, left = len(evening.people), evening.minutes
        layouts, seatable = self._layouts(people), np.isin(self.people, list(self._sizes(people)))
        fillable = _fillable(evening.minutes, set(self.minutes[seatable].tolist()))
        while (fits := seatable & (self.minutes <= left)).any():
            if (safe := fits & fillable[np.maximum(left - self.minutes, 0)]).any():
                fits = safe
            warm = fits & (self.minutes <= left - (1 - _WARM_UP_SHARE) * evening.minutes)
            games = self._warm_up(evening.people, warm) or self._best_slot(layouts, fits)
            left -= max(game.minutes for game in games)
            yield games

    def _warm_up(self, present: Sequence[str], fits: NDArray[np.bool_]) -> list[PlannedGame]:
        if not (new := len(self.seating.newcomers.intersection(present))):
            return []
        layouts = self._layouts(len(present))
        layout = layouts[0]
        if self.request.one_keyboard:
            layout = next((each for each in layouts if each[0] >= max(new, 4)), layouts[-1])
        simple = [each for each, fit in zip(self.offered, fits, strict=True) if fit and _is_simple(each)]
        simple.sort(key=lambda each: each.game.minutes, reverse=not self.request.one_keyboard)
        why = "A warm-up, so that newcomers learn the game before they rate one."
        games = [next((each.game for each in simple if each.game.people == size), None) for size in layout]
        return [replace(game, why=why, warm_up=True) for game in games if game]

    def _best_slot(self, layouts: list[list[int]], fits: NDArray[np.bool_]) -> list[PlannedGame]:
        # The side that was played last counts as a little behind, so that a tie goes A B B A.
        counts, fresh = self.counts - 0.2 * self.latest, self.liking.copy()
        for kind, times in self.repeats.items():
            fresh[self.kinds.get(kind, [])] /= 1 + _REPEATED * math.log2(1 + times)
        for size, times in self.sizes_played.items():
            fresh[self.people == size] /= 1 + _SAME_SIZE * math.log2(1 + times)
        for mode, times in self.in_a_row.items():
            fresh[self.modes == mode] *= _SAME_MODE ** min(times, 6)

        def values() -> Numbers:
            return np.asarray((self.worth @ self.forecast.gains(counts, self.known, self.weights) + 1e-4) * fresh)

        def seats(size: int) -> Numbers:
            """A game that leaves one of the table watching is second best."""
            return np.select([self.people == size, self.people == size - size % 2], [1, 0.8])

        rates = values() / self.minutes * fits
        best = {size: float((rates * seats(size)).max()) for size in {size for each in layouts for size in each}}
        games: list[PlannedGame] = []
        for size in max(layouts, key=lambda layout: sum(map(best.__getitem__, layout))):
            longest = max((game.minutes for game in games), default=0)
            rates = values() * seats(size) * (fits | (self.minutes <= longest))
            rates /= np.maximum(self.minutes + len(games) * np.maximum(self.minutes - longest, 0), longest)
            if rates[number := int(np.argmax(rates))] > 0:
                games.append(self._explained(number, counts))
                counts = counts + self.worth[number]
                fresh[self.kinds[_kind(games[-1])]] /= 1 + _REPEATED
        return games

    def _explained(self, number: int, counts: Numbers) -> PlannedGame:
        candidate, gains = self.offered[number], self.forecast.gains(counts, self.known, self.weights)
        gains = gains * self.worth[number]
        served = sorted((each for each in self.forecast.places if gains[each[0]] > 0), key=lambda each: -gains[each[0]])
        sides = [(self.needs[need], side) for _, need, side in served if self.weights[need] >= 1]
        tried = [f"“{side.label}”" for _, side in sides if side.label]
        as_written = [(need, side) for need, side in sides if need.grows_with == "raters" and not side.label]
        rated = [need.name for need, side in as_written if not need.stands_in(side)]
        compared = [need.name for need, side in as_written if need.stands_in(side)]
        measured = [need.name for need, _ in sides if need.grows_with != "raters"]
        sentences = []
        if tried:
            sentences.append(f"Tries {listed(tried)}.")
        if rated:
            sentences.append(f"Its ratings count toward {listed(rated[:_NAMED])}.")
        if compared:
            sentences.append(f"Its ratings are the yardstick for {listed(compared[:_NAMED])}.")
        if measured:
            sentences.append(f"Measures {listed(measured[:_NAMED])}.")
        if not sides and served:
            sentences.append(f"Adds to {self.needs[served[0][1]].name}, though the time is too short to settle it.")
        if not served:
            sentences.append("No open question can use this time, so this one is for variety.")
        if candidate.length:
            sentences.append("Shortened, so that more fits in.")
        if mode_named(candidate.game.mode).ends_on_match:
            sentences.append(f"End it if {LONGEST_CLASSIC} Rounds bring no match.")
        cards = tuple(need.card for need, _ in sides)
        return replace(candidate.game, why=" ".join(sentences), cards=cards)


def _kind(game: PlannedGame) -> str:
    """Alike at every room size, with which the Target goes."""
    return f"{game.mode} {game.ai} {game.rated} {[each for each in game.settings.items() if each[0] != 'target']}"


def _has_one_stage(game: PlannedGame) -> bool:
    quota = (defaults_of(game.mode) | game.settings).get("quota")
    return isinstance(quota, int) and game.people + game.ai - quota <= 2


def _is_simple(candidate: Candidate) -> bool:
    rules = mode_named(candidate.game.mode)
    if candidate.game.people == 2:
        return rules.ends_on_match and not candidate.varied
    return bool(candidate.length) and not candidate.game.rated and not rules.teams


def _fillable(minutes: int, lengths: set[int]) -> NDArray[np.bool_]:
    """For each number of minutes left: whether games of these lengths can still fill enough of the evening."""
    fillable = np.arange(minutes + 1) <= minutes - math.ceil(LEAST_FILLED * minutes)
    for left in range(minutes + 1):
        fillable[left] |= any(fillable[left - length] for length in lengths if length <= left)
    return fillable
