import math

import numpy as np
import polars as pl
import scipy

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Answer, Context, Draws, Evidence
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.game_models import share
from meld_lab.stats.measure import Measure
from meld_lab.stats.posterior import normal

_SPREAD = 1.4
"""Timeouts are the far tail of answer times, so evenings and people differ more in them than in other shares."""
_TAIL_SD = 0.25
"""In logarithms: how unsure it is how fast that tail thins out."""


def _estimate(card: NumberCard, games: pl.DataFrame, context: Context) -> Evidence:
    """Beyond the longest timer that was played, answer times are taken to be log-normal."""
    simulator, timers = context.simulator, card.candidates(context)
    longest = max(games["value"].unique(), default=card.written)

    def counted(seconds: int) -> Numbers:
        expected = scipy.special.ndtr(math.log(simulator.model.seconds / seconds) / simulator.answer_spread)
        return share(games.filter(value=seconds), max(expected, 1e-6), _SPREAD)

    last, slope = scipy.special.ndtri(counted(longest)), np.exp(_TAIL_SD * normal("tail")) / simulator.answer_spread
    shares = [
        counted(each)
        if each < longest and games.height
        else scipy.special.ndtr(last + slope * math.log(longest / each))
        for each in timers
    ]
    untried: dict[Answer, str] = {
        each: f"No timed game had {card.label(each)}: it is projected from shorter timers."
        for each in timers
        if each > longest and games.height
    }
    current = next(each for each in timers if each == card.current(context.decisions))
    draws: Draws = dict(zip(timers, np.minimum.accumulate(shares), strict=True))
    return Evidence(draws, games.filter(value=min(longest, current)), untried=untried)


CARD = NumberCard(
    name="round_timer",
    title="Round Timer",
    about=lambda rules: rules.timed,
    setting="round_seconds",
    values=(10, 15, 20, 25, 30, 35, 40, 50, 60, 90, 120),
    unit="seconds",
    sentence="Give {} a Round",
    doubling_costs=0.75,
    measure=Measure("Turns that time out", "share", "player", "turn"),
    aim=Aim(high=0.05),
    explanation="Arena turns with no word before the Round Timer ends. Games with a longer timer also tell about a "
    "shorter one. Turns that were interrupted, or whose references were seen early, are left out.",
    to_play="Play any Arena game on one keyboard or on phones.",
    venues=("hot_seat", "room"),
    observe=lambda card, sample: sample.observe("round_timer"),
    estimate=_estimate,
)
