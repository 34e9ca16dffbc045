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
    return found.evidence(card.sizes, card.candidates(context), found.matches)


def _card(name: str, title: str, mode: str, side: str, about: Callable[[Rules], bool]) -> NumberCard:
    return NumberCard(
        name=name,
        title=title,
        about=about,
        setting="game_minutes",
        values=tuple(range(1, 16)),
        unit="minutes",
        sentence=f"Play {mode} for {{}}",
        by_size=True,
        measure=Measure(f"Matches that the average {side} gets in a game", "number", "group", "game"),
        aim=Aim(2, 12),
        explanation="With too few matches each, one lucky word decides the game, or nobody scores. With too many, it "
        "repeats itself. Every game tells how often your players match, whatever its Ending.",
        to_play=f"Play {mode}, with any Ending.",
        observe=lambda card, sample: sample.observe("rounds"),
        estimate=_estimate,
    )


POINTS = _card("game_length", "Game length", "Points", "player", lambda rules: rules.sudden_death and not rules.teams)
DUOS = _card("duos_length", "Duos length", "Duos", "team", lambda rules: rules.secret_lanes)
