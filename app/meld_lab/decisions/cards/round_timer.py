import math
from functools import cache

import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Curve, Evidence, extrapolated, simulated_share
from meld_lab.simulation.player import PACE_VARIANCE
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.game_models import share
from meld_lab.stats.measure import Measure
from meld_lab.stats.posterior import PROBIT

_TIMERS = (5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 90, 120)
_SPREAD = 1.4
"""Timeouts are the far tail of answer times, so evenings and people differ more in them than in other shares."""


def _estimate(card: NumberCard, games: pl.DataFrame, simulator: Predictions) -> Curve:
    """Beyond the longest timer that was played, answer times are taken to be log-normal."""
    model, longest = simulator.model, max(games["value"].unique(), default=0)
    spread = math.sqrt(model.seconds_spread**2 + PACE_VARIANCE)

    @cache
    def evidence(seconds: int, players: int) -> Evidence:
        if not longest:
            return simulated_share(PROBIT.inverse(math.log(model.seconds / seconds) / spread))
        if seconds > longest:
            return extrapolated(evidence(longest, players), math.log(longest / seconds) / spread, card.label(seconds))
        counted = games.filter(pl.col("value") == seconds)
        return Evidence(share(counted, _SPREAD), counted)

    return evidence


CARD = NumberCard(
    name="round_timer",
    title="Round Timer",
    about=lambda rules: rules.timed,
    setting="round_seconds",
    values=_TIMERS,
    unit="seconds",
    sentence="Give {} a Round",
    measure=Measure("Turns that time out", "share", "player", "turn"),
    aim=Aim(high=0.05),
    explanation="Arena turns with no word before the Round Timer ends. Games with a longer timer also tell about a "
    "shorter one. Turns that were interrupted, or whose references were seen early, are left out.",
    to_play="Play any Arena game.",
    usual_games=15,  # It gets more, but the games of one evening tell much the same.
    observe=lambda card, sample: sample.observe("round_timer"),
    estimate=_estimate,
)
