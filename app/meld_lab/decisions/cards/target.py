from collections.abc import Callable

import polars as pl

from meld_engine.rules import Rules
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Context, Evidence
from meld_lab.decisions.races import forecast
from meld_lab.stats.measure import Measure


def _estimate(card: NumberCard, games: pl.DataFrame, context: Context) -> dict[int, Evidence]:
    found = forecast(card.modes[0], games, context)
    return found.evidence(card.sizes, card.candidates(context), found.minutes)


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
        explanation="The mean game-clock minutes until the leader has this many points, under the rules as decided. "
        "Every game's Rounds tell how fast your players score, whatever its Ending.",
        to_play=f"Play {name}, with any Ending.",
        observe=lambda card, sample: sample.observe("rounds"),
        estimate=_estimate,
    )


_POINTS = (*range(5, 11), *range(12, 21), 22, 25, 28, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100)
POINTS = _card("Points", lambda rules: rules.sudden_death and not rules.teams, _POINTS)
DUOS = _card("Duos", lambda rules: rules.secret_lanes, (*range(1, 13), 15, 18, 20, 25, 30))
