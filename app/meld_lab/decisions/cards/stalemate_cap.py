from functools import cache

import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Curve, Evidence, extrapolated, simulated_share, survival_share
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure
from meld_lab.stats.posterior import PROBIT


def _estimate(card: NumberCard, games: pl.DataFrame, simulator: Predictions) -> Curve:
    """Beyond the highest cap that was played, it follows the simulator's Stages."""
    simulated, highest = simulator.figure("survival", card.modes[0]), max(games["cap"], default=0)

    def probit(cap: int) -> float:
        return PROBIT.forward(simulated[min(cap, len(simulated)) - 1])

    @cache
    def evidence(cap: int, players: int) -> Evidence:
        if cap > highest > 0 and (last := evidence(highest, players)).games.height:
            return extrapolated(last, probit(cap) - probit(highest), card.label(cap))
        return survival_share(games, cap, simulated) or simulated_share(PROBIT.inverse(probit(cap)))

    return evidence


CARD = NumberCard(
    name="stalemate_cap",
    title="Stalemate cap",
    about=lambda rules: rules.timed,
    setting="stalemate_cap",
    values=(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30),
    unit="Rounds",
    sentence="Call a stalemate after {}",
    measure=Measure("Stages and sudden deaths that the cap ends", "share", "group", "contest"),
    aim=Aim(high=0.15),
    explanation="At the cap, a Stage ends on speed and a sudden death as a draw. Games with a higher cap also tell "
    "about a lower one. One that was broken off counts as its chance of lasting until the cap.",
    to_play="Play Elimination, or Points and Duos games that tie.",
    usual_games=12,
    observe=lambda card, sample: sample.observe("stalemate_cap"),
    estimate=_estimate,
)
