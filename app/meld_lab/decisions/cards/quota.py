from dataclasses import replace
from functools import cache

import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Curve, Evidence
from meld_lab.decisions.rates import calibrated
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure

_QUOTAS = (1, 2, 3)
_AS_COUNT = 3
"""The Stages' minutes vary from game to game by about 60%, as does a Poisson count of 3."""


def _estimate(card: NumberCard, games: pl.DataFrame, simulator: Predictions) -> Curve:
    def effective(quota: int, players: int) -> int:
        return min(quota, players - 2)

    @cache
    def predicted(quota: int, players: int) -> float:
        minutes = simulator.figure("minutes", card.modes[0], players)
        return float(minutes[effective(quota, players) - 1]) * simulator.slowness

    played = games.select("minutes", "quota", "players").iter_rows()
    total = [_AS_COUNT * minutes / predicted(quota, players) for minutes, quota, players in played]
    times = calibrated(games, total, (_AS_COUNT * games["done"]).to_list(), _QUOTAS, "quota")
    quotas_played = set(games["quota"])

    def evidence(quota: int, players: int) -> Evidence:
        quota = effective(quota, players)
        found = times(predicted(quota, players), 1, players, quota)
        if quota in quotas_played or found.provisional:
            return found
        return replace(found, provisional=f"Nobody has played a Quota of {quota}: the simulator carries it over.")

    return evidence


CARD = NumberCard(
    name="quota",
    title="Quota",
    about=lambda rules: rules.eliminates,
    setting="quota",
    values=_QUOTAS,
    unit="players",
    sentence="Eliminate {} a Stage",
    by_size=True,
    fewest_players=4,
    measure=Measure("Minutes until the Final", "minutes", "group", "game"),
    aim=Aim(1, 4),
    explanation="Game-clock minutes that the Stages take. Too few, and players are out before they have played; too "
    "many, and the first out sit waiting. An unfinished game counts for its pace as far as it went. With three "
    "players the Quota makes no difference.",
    to_play="Play Elimination with four or more.",
    observe=lambda card, sample: sample.observe("quota"),
    estimate=_estimate,
)
