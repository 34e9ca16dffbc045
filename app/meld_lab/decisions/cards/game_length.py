from collections.abc import Callable
from functools import cache

import polars as pl

from meld_engine.registry import MODES
from meld_engine.rules import Rules
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.evidence import Curve
from meld_lab.decisions.rates import calibrated, scoring
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure

_MATCHES_TOGETHER = 3
"""Matches come in groups, so a count of them varies about three times as much as a Poisson count."""


def _estimate(card: NumberCard, games: pl.DataFrame, simulator: Predictions) -> Curve:
    rules = MODES[card.modes[0]]

    @cache
    def a_minute(players: int) -> float:
        return float(simulator.figure("matches", rules.name, players)[0]) / simulator.slowness

    sides, together = (0.5, 1) if rules.teams else (1, _MATCHES_TOGETHER)
    played = games.select("players", "minutes").iter_rows()
    expected = [a_minute(players) * minutes * players * sides / together for players, minutes in played]
    times = calibrated(games, (games["matches"] / together).to_list(), expected)
    return lambda minutes, players: times(a_minute(players) * minutes, 1, players, None)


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
        "repeats itself. Every game without Odd One Out tells how often your players match, whatever its Ending.",
        to_play=f"Play {mode}, with any Ending.",
        observe=lambda card, sample: scoring(sample),
        estimate=_estimate,
    )


POINTS = _card("game_length", "Game length", "Points", "player", lambda rules: rules.sudden_death and not rules.teams)
DUOS = _card("duos_length", "Duos length", "Duos", "team", lambda rules: rules.secret_lanes)
