"""Fits the model to figures measured on people, and measures the simulator against them."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean

from msgspec.structs import replace

from meld_engine.commands import End
from meld_engine.outcome import pair_matches
from meld_engine.state import State
from meld_engine.views import Prompt
from meld_lab.simulation.driver import Facilitator
from meld_lab.simulation.model import Model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.words.seeds import general_seeds

# docs/simulator.md gives the sources.
PEOPLE_IN_ROUND_1 = (0.115, 0.17)
PEOPLE_BY_ROUND_8, PEOPLE_BY_ROUND_20 = 0.67, 0.84
PEOPLE_IN_LATE_ROUNDS = (0.011, 0.038, 0.071)
"""The chance of a match in each of Rounds 11 to 20, between the ends of its 95% interval."""
PEOPLE_IN_A_ROOM = {2: 0.115, 3: 0.192, 4: 0.249, 6: 0.329, 10: 0.426}
"""Of so many people who answer one of the general Seeds, the share whose word is also someone else's."""
FOCUS_LIMITS = (0.0, 3.0)


def bisect(
    measure: Callable[[list[float]], Sequence[float]],
    targets: Sequence[float],
    limits: tuple[float, float],
    steps: int = 8,
) -> list[float]:
    """The values within `limits` at which `measure` meets the targets. Each figure must rise with its own value."""
    values, step = [fmean(limits)] * len(targets), (limits[1] - limits[0]) / 4
    for _ in range(steps):
        short = [found < target for found, target in zip(measure(values), targets, strict=True)]
        values = [value + (step if low else -step) for value, low in zip(values, short, strict=True)]
        step /= 2
    return [round(value, 3) for value in values]


def calibrate(games: int = 4000, seed: int = 0) -> Model:
    """The shipped model: `wander` from rooms of ten, then the rest from Classic Pairs."""

    def share_of_ten(wander: float) -> float:
        """How many of ten would match, were pairs to match as often as those same people do."""

        def rooms(focus: float) -> list[State]:
            return opening_rounds(Model(focus, 0, wander, 0), 10, games // 4, seed)

        [focus] = bisect(lambda focus: [pair_rate(rooms(focus[0]))], [PEOPLE_IN_A_ROOM[2]], FOCUS_LIMITS)
        return share_matching(rooms(focus))

    [wander] = bisect(lambda wander: [-share_of_ten(wander[0])], [-PEOPLE_IN_A_ROOM[10]], (0, 0.6), steps=5)
    [opening] = bisect(
        lambda focus: [pair_rate(opening_rounds(Model(focus[0], 0, wander, 0), 10, games // 2, seed))],
        [fmean(PEOPLE_IN_ROUND_1)],
        FOCUS_LIMITS,
    )
    return fit_bridging(Model(opening, 0, wander, 0), games, seed)


def fit_bridging(model: Model, games: int, seed: int) -> Model:
    """For each share of strays, the focus that meets people's Round 8; of these, the one nearest their Round 20."""

    def fitted(stray_share: float) -> Model:
        def tried(focus: list[float]) -> Model:
            return replace(model, bridging_focus=focus[0], stray_share=stray_share)

        targets = [PEOPLE_BY_ROUND_8]
        return tried(bisect(lambda focus: matched_by_round(tried(focus), 8, games, seed)[-1:], targets, (1, 3), 5))

    return min(
        map(fitted, (0.09, 0.12, 0.15)),
        key=lambda tried: abs(matched_by_round(tried, 20, games, seed)[-1] - PEOPLE_BY_ROUND_20),
    )


def late_match_chance(by_round: Sequence[float]) -> float:
    """The chance of a match in each of Rounds 11 to 20, among the pairs still playing."""
    return (by_round[19] - by_round[9]) / sum(1 - matched for matched in by_round[9:19])


def matched_by_round(model: Model, rounds: int, games: int, seed: int) -> list[float]:
    """The share of simulated Classic Pairs that have matched by Round 1, by Round 2, and so on."""
    played = simulate("classic_pair", 2, games, seed, None, groups_of(model), ending_after(rounds))
    lengths = [len(state.history) for state, _ in played if state.history[-1].all_matched]
    return [sum(length <= number for length in lengths) / games for number in range(1, rounds + 1)]


def opening_rounds(model: Model, players: int, games: int, seed: int) -> list[State]:
    """Games stopped after one Round, in which everyone answers the same Seed with time to spare."""
    played = simulate("points", players, games, seed, {"round_seconds": 120}, groups_of(model), ending_after(1))
    return [game.state for game in played]


def pair_rate(games: Sequence[State]) -> float:
    matched, pairs = pair_matches(played for state in games for played in state.history)
    return matched / pairs


def share_matching(games: Sequence[State]) -> float:
    return fmean(sum(map(len, state.history[0].reveal.groups)) / len(state.seats) for state in games)


def unrelated_match_rate(model: Model, references: int, tries: int, seed: int) -> float:
    """How often two players match when each is shown so many random Seeds of their own."""
    chance, matches = random.Random(seed), 0
    for _ in range(tries):
        words = set()
        for player in new_group(model, 2, chance):
            prompt = bare_prompt(tuple(chance.sample(general_seeds(), references)))
            words.add(player.word(prompt, None, False, chance))
        matches += len(words) == 1
    return matches / tries


def bare_prompt(references: tuple[str, ...]) -> Prompt:
    """A prompt outside any game."""
    return Prompt(1, 0, references, None, (), frozenset(references), None, 0, 0, None, False)


def ending_after(rounds: int) -> Facilitator:
    return lambda state: End() if len(state.history) >= rounds else None
