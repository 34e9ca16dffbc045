import math

import numpy as np
import polars as pl

from meld_engine.registry import USUAL_ROOM_SIZE
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Answer, Context, Evidence
from meld_lab.stats.game_models import log_rate_ratios
from meld_lab.stats.measure import Measure

_QUOTAS = (1, 2, 3)
_AS_COUNT = 3
"""The Stages' minutes vary from game to game by about 60%, as does a Poisson count of 3."""
_LEVEL_SD, _SIZE_TREND_SD, _UNLIKE_SD, _QUOTA_SD, _CASE_SD = 0.25, 0.15, 0.3, 0.1, 0.1
"""In logarithms: how wrong the refitted simulator may be overall, in its trend with room size, about games under other
rules, for one Quota, and for one Quota at one size."""


def _estimate(card: NumberCard, games: pl.DataFrame, context: Context) -> dict[int, Evidence]:
    """The simulator's minutes for each Quota and room size, times a ratio from the games."""
    mode, simulator = card.modes[0], context.simulator
    cases = list(dict.fromkeys((size, min(quota, size - 2)) for size in card.sizes for quota in _QUOTAS))
    simulated = {size: simulator.figure("minutes", mode, size) * simulator.slowness for size in card.sizes}
    predicted = np.array([simulated[size][quota - 1] for size, quota in cases])
    rows = np.array(
        [[1, math.log(size / USUAL_ROOM_SIZE), 0, *(quota == each for each in _QUOTAS)] for size, quota in cases]
    )
    rows = np.column_stack([rows, np.eye(len(cases))])
    sds = np.array([_LEVEL_SD, _SIZE_TREND_SD, _UNLIKE_SD, *[_QUOTA_SD] * len(_QUOTAS), *[_CASE_SD] * len(cases)])

    games = games.filter(pl.col("players").is_in(card.sizes))
    played = [cases.index((size, min(quota, size - 2))) for size, quota in games.select("players", "quota").iter_rows()]
    design = rows[played]
    design[:, 2] = context.unlike(games, mode, "theme", "round_seconds", "reveal_seconds", "stalemate_cap", "matching")
    counts = games.with_columns(
        total=_AS_COUNT * games["minutes"] / predicted[played], count=_AS_COUNT * pl.col("done")
    )
    minutes = predicted[:, None] * np.exp(log_rate_ratios(counts, design, sds, rows, "quota"))

    def evidence(size: int) -> Evidence:
        own = {quota: cases.index((size, min(quota, size - 2))) for quota in _QUOTAS}
        untried: dict[Answer, str] = {
            quota: f"Nobody has played a Quota of {quota} with {size} players: the simulator carries it over."
            for quota, case in own.items()
            if played and case not in played
        }
        return Evidence({quota: minutes[case] for quota, case in own.items()}, games, untried=untried)

    return {size: evidence(size) for size in card.sizes}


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
