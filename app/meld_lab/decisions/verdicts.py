"""From a card's evidence to its finding: the value with the least expected loss, and whether it is safe to ship.

A value's loss is counted beside whichever value is truly best, so it is regret; the best guess's is the expected value
of perfect information (Raiffa and Schlaifer, 1961). aims.py says what one unit is.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from meld_engine.registry import USUAL_ROOM_SIZE
from meld_engine.wording import count
from meld_lab.decisions.aims import MARK, Aim
from meld_lab.decisions.card import Card, NumberCard, QuestionCard
from meld_lab.decisions.evidence import Answer, Basis, Context, Draws, Evidence
from meld_lab.decisions.finding import OPEN, Finding, Guess, NextGame, Reading
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.posterior import summary

NOTICEABLE = 0.5
"""A loss that a designer would regret."""
_SAFE_LOSS, _TIED_LOSS = 0.1, 0.25
"""The most that a safe value is expected to lose; and that any option is, if they are as good as each other."""
_CHANCE = 0.1
"""Of a noticeable loss, at most, in both cases."""
_CLEAR, _SURE = 0.975, 0.95
"""The chance of being better that makes a winner, and that of a noticeable loss that contradicts a decision."""
FEWEST_GAMES = 3
_TIE_BREAK, _DOUBLING = 0.01, 0.04
"""Among values that are otherwise level: for each step between sizes, and each doubling away from the current one."""
_UNPLAYED_LOSS = 0.4 / MARK / 2
"""How much a question matters when nothing is known of it: a typical gap between two options, half of the time."""
_MORE_GAMES = (1, 2, 3, 5, 8, 12, 20, 30, 50)
_VENUES = {"hot_seat": "on one keyboard", "room": "on phones", "slips": "with slips"}


@dataclass(frozen=True)
class Regrets:
    """What each value would lose beside the best, draw by draw."""

    values: list[Answer]
    regrets: Numbers
    chances: Numbers
    """Of a noticeable loss, with the values' costs or without."""

    @classmethod
    def of(cls, card: Card, aim: Aim, draws: Draws, current: Answer) -> "Regrets":
        """A cost that the designer has accepted by deciding no longer counts."""
        losses = card.losses(aim, draws)
        plain = np.array(list(losses.values()))
        priced = plain + np.array([[max(card.cost(value) - card.cost(current), 0)] for value in losses])
        plain, priced = plain - plain.min(axis=0), priced - priced.min(axis=0)
        return cls(list(losses), priced, (np.maximum(plain, priced) > NOTICEABLE).mean(axis=1))

    def loss(self, value: Answer) -> float:
        return float(self.regrets[self.values.index(value)].mean())

    def within(self, value: Answer, loss: float = _SAFE_LOSS) -> bool:
        return (
            value in self.values
            and self.loss(value) <= loss
            and float(self.chances[self.values.index(value)]) <= _CHANCE
        )

    def beats(self, value: Answer, other: Answer) -> bool:
        one, another = (self.regrets[self.values.index(each)] for each in (value, other))
        return bool((one < another).mean() >= _CLEAR)

    def rule_out(self, value: Answer) -> bool:
        return value in self.values and float((self.regrets[self.values.index(value)] > NOTICEABLE).mean()) >= _SURE

    def tied(self, card: Card) -> bool:
        return not isinstance(card, NumberCard) and all(self.within(each, _TIED_LOSS) for each in self.values)

    def ranking(self, card: Card, current: Answer) -> Numbers:
        """The lowest is the best guess. The current value wins a tie."""
        expected = self.regrets.mean(axis=1)
        if isinstance(card, NumberCard):
            expected += _DOUBLING * np.abs(np.log2(np.array(self.values, float) / np.array(current, float)))
        if current in self.values and (self.within(current) or self.tied(card)):
            expected[self.values.index(current)] = -_TIE_BREAK
        return np.asarray(expected)

    def safe(self, card: Card, value: Answer, current: Answer) -> bool:
        """Where options are compared, a change needs a clear winner too. So does either side of an A/B comparison."""
        if self.tied(card):
            return True
        rivals = self.values if card.section == "comparisons" else [current] if card.rated else []
        return self.within(value) and all(
            self.beats(value, each) for each in rivals if each != value and each in self.values
        )


def judge(card: Card, aim: Aim, games: pl.DataFrame, context: Context) -> Finding:
    """`games` are the card's observations."""
    by_size = _evidence(card, games, context)
    if not by_size:
        current = card.current(context.decisions)
        guess = Guess(None, current, current, loss=_UNPLAYED_LOSS)
        return Finding(card, aim, (guess,), guess, next_games=_next_games(card, guess))
    currents = {size: card.current(context.decisions, size) for size in by_size}
    regrets = {size: Regrets.of(card, aim, each.draws, currents[size]) for size, each in by_size.items()}
    for size, current in currents.items():
        if current not in regrets[size].values:
            by_size[size] = replace(by_size[size], obstacle=f"No game tells about {card.label(current)} yet.")
    counted = next(iter(by_size.values())).games
    played = Counter(size for size in (counted["players"] if card.sizes and counted.height else ()) if size in by_size)
    rankings = [each.ranking(card, currents[size]) * (1 + 10 * played[size]) for size, each in regrets.items()]
    guesses = {
        size: _guess(card, size, each.values[best], currents[size], by_size[size], each)
        for (size, each), best in zip(regrets.items(), _monotone(np.array(rankings)), strict=True)
    }
    usual = sorted(played, key=lambda size: (-played[size], size)) or [USUAL_ROOM_SIZE if card.sizes else None]
    main = guesses[usual[0]]
    if main.verdict == "keep":  # Not while another size that is often played needs a change.
        often = (guesses[size] for size in usual if played[size] >= FEWEST_GAMES)
        main = next((guess for guess in often if guess.verdict == "change"), main)
    evidence = by_size[main.players]
    basis, obstacle = Basis.of(evidence.games), evidence.obstacle or evidence.untried.get(main.value, "")
    if main.settled and (obstacle := _venue_that_disagrees(card, aim, games, counted, main, context)):
        guesses = {size: replace(guess, verdict=OPEN, tie=False) for size, guess in guesses.items()}
        main = guesses[main.players]
    remarks = list(evidence.remarks)
    if basis.undated:
        remarks.append(f"The evening of {count(basis.undated, 'game')} is unknown, which widens the range.")
    if basis.unnamed:
        remarks.append("Unnamed seats count as new people in each game.")
    more = None if main.settled or obstacle or not basis.games else _more_games(card, aim, evidence, main.current)
    shown = tuple(filter(None, remarks))
    found = tuple(guesses.values())
    return Finding(card, aim, found, main, basis, obstacle, more, _next_games(card, main), shown, evidence.ratings)


def _evidence(card: Card, games: pl.DataFrame, context: Context) -> dict[int | None, Evidence]:
    found = card.estimate(card, games, context)
    return {None: found} if isinstance(found, Evidence) else dict((found or {}).items())


def _guess(card: Card, size: int | None, value: Answer, current: Answer, evidence: Evidence, regrets: Regrets) -> Guess:
    games = evidence.games
    telling = games.height >= FEWEST_GAMES and not games["invented"].any() and not evidence.obstacle
    safe = telling and value not in evidence.untried and regrets.safe(card, value, current)
    verdict = OPEN if not safe else "keep" if value == current else "change"
    tie, against = safe and regrets.tied(card), telling and regrets.rule_out(current)
    return Guess(
        size,
        value,
        current,
        verdict,
        tie,
        regrets.loss(value),
        against,
        _readings(card, size, value, current, evidence.draws),
    )


def _readings(card: Card, size: int | None, value: Answer, current: Answer, draws: Draws) -> tuple[Reading, ...]:
    if card.compares:
        draws = {each: draws[card.written] - own for each, own in draws.items() if each != card.written}
    wanted = dict.fromkeys((current, value, *(() if isinstance(card, NumberCard) else draws)))
    return tuple(Reading(each, size, *summary(draws[each])) for each in wanted if each in draws)


def _monotone(rankings: Numbers) -> Sequence[int]:
    """For each row, a room size, the best column such that the choices only rise or only fall (Viterbi's algorithm)."""
    columns, paths = np.arange(rankings.shape[1]), []
    for allowed in (columns[:, None] < columns, columns[:, None] > columns):
        step = np.where(allowed, _TIE_BREAK, np.where(np.eye(len(columns)), 0, math.inf))
        totals, before = rankings[0], []
        for row in rankings[1:]:
            before.append((totals[:, None] + step).argmin(axis=0))
            totals = (totals[:, None] + step).min(axis=0) + row
        path = [int(totals.argmin())]
        for earlier in reversed(before):
            path.append(int(earlier[path[-1]]))
        paths.append((totals.min(), path[::-1]))
    return min(paths)[1]


def _more_games(card: Card, aim: Aim, evidence: Evidence, current: Answer) -> int | None:
    """Were the estimates to stay where they are, while their ranges narrow with the number of games."""
    games, draws = evidence.games.height, np.array(list(evidence.draws.values()))
    centres = np.median(draws, axis=1, keepdims=True)
    for more in (each for each in _MORE_GAMES if games + each >= FEWEST_GAMES):
        narrower = centres + (draws - centres) * math.sqrt(games / (games + more))
        regrets = Regrets.of(card, aim, dict(zip(evidence.draws, narrower, strict=True)), current)
        if regrets.safe(card, regrets.values[int(regrets.ranking(card, current).argmin())], current):
            return more
    return None


def _venue_that_disagrees(
    card: Card, aim: Aim, games: pl.DataFrame, counted: pl.DataFrame, main: Guess, context: Context
) -> str:
    """A value is not safe if the games of one way of playing rule it out by themselves."""
    venues: Mapping[str, int] = Counter(venue for venue in counted["venue"] if venue in _VENUES)
    for venue in (each for each, many in venues.items() if FEWEST_GAMES <= many < sum(venues.values())):
        apart = replace(context, shared=context.shared.setdefault(venue, {}))
        own = _evidence(card, games.filter(venue=venue), apart).get(main.players)
        if own and Regrets.of(card, aim, own.draws, main.current).rule_out(main.value):
            return f"The games {_VENUES[venue]} call for another value. Use the filters to judge each way of playing."
    return ""


def _next_games(card: Card, main: Guess) -> tuple[NextGame, ...]:
    if isinstance(card, QuestionCard) and not card.can_be_planned:
        return ()
    if isinstance(card, QuestionCard) and card.rated:
        others = [reading.value for reading in main.readings] or list(card.options)[1:]
        tried = {value: card.option(value) for value in (card.written, *others[:1])}
        return tuple(
            NextGame(option.mode or card.modes[0], card.settings(value), None, True, option.ai_seats, option.sentence)
            for value, option in tried.items()
        )
    return tuple(NextGame(mode, card.to_try(main.value), main.players, False) for mode in card.modes[:1])
