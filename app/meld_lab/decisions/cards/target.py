from collections.abc import Callable
from functools import cache

import numpy as np
import polars as pl

from meld_engine.registry import MODES
from meld_engine.rules import Rules
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Curve
from meld_lab.decisions.rates import calibrated, scoring
from meld_lab.simulation.predictions import MINUTES, Predictions
from meld_lab.stats.measure import Measure


def _estimate(card: NumberCard, games: pl.DataFrame, simulator: Predictions) -> Curve:
    """Each game's top score is turned into the minutes that simulated leaders need for it, whatever ended the game."""

    @cache
    def leader(players: int) -> tuple[list[float], list[float], float]:
        """The leader's scores, the minutes at which they are reached, and by how much a Target is overshot."""
        scores = [0, *simulator.figure("top_score", card.modes[0], players)]
        minutes = [0, *(minute * simulator.slowness for minute in MINUTES)]
        far = (scores[-1] - scores[-3]) / (minutes[-1] - minutes[-3])  # It goes on in a straight line.
        overshoot = simulator.figure("overshoot", card.modes[0], players)[0]
        return [*scores, scores[-1] + 1e4 * far], [*minutes, minutes[-1] + 1e4], overshoot

    def minutes_for(score: float, players: int) -> float:
        return float(np.interp(score, *leader(players)[:2]))

    # The leader's points vary about as a Poisson count does; less where they come one at a time.
    dispersion = 0.6 if MODES[card.modes[0]].teams else 1
    total, expected = [], []
    for players, top_score, minutes in games.select("players", "top_score", "minutes").iter_rows():
        weight = leader(players)[0][3] / leader(players)[1][3] / dispersion
        total.append(weight * minutes_for(top_score, players))
        expected.append(weight * minutes)
    times = calibrated(games, total, expected)
    return lambda target, players: times(minutes_for(target + leader(players)[2], players), -1, players, None)


def _card(name: str, about: Callable[[Rules], bool], values: tuple[int, ...]) -> NumberCard:
    return NumberCard(
        name=f"{name.lower()}_target",
        title=f"{name} Target",
        about=about,
        setting="target",
        values=values,
        unit="points",
        sentence="Play to {}",
        by_size=True,
        needs={"ending": "target"},
        measure=Measure("Minutes to reach the Target", "minutes", "group", "game"),
        aim=Aim(3, 7),
        explanation="Game-clock minutes until the leader has this many points. Every game without Odd One Out tells "
        "how fast your players score, whatever its Ending. The simulator carries that to other Targets and room sizes.",
        to_play=f"Play {name}, with any Ending.",
        observe=lambda card, sample: scoring(sample),
        estimate=_estimate,
    )


_POINTS = (*range(5, 11), *range(12, 21), 22, 25, 28, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100)
POINTS = _card("Points", lambda rules: rules.sudden_death and not rules.teams, _POINTS)
DUOS = _card("Duos", lambda rules: rules.secret_lanes, (*range(1, 13), 15, 18, 20, 25, 30))
