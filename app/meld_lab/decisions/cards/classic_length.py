from dataclasses import replace

import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Evidence, simulated_share, survival_share
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure

_LONG = 20
"""Rounds. People who have not matched by Round 10 seldom do so soon after."""


def _estimate(card: QuestionCard, games: pl.DataFrame, simulator: Predictions) -> Evidence:
    simulated = simulator.figure("survival", card.modes[0])
    return replace(survival_share(games, _LONG, simulated) or simulated_share(simulated[_LONG - 1]), alternative=_LONG)


def _card(name: str, title: str, mode: str, players: int) -> QuestionCard:
    return QuestionCard(
        name=name,
        title=title,
        about=lambda rules: rules.ends_on_match and rules.players[-1] == players,
        setting="round_cap",
        options={
            0: Option("no cap", f"Play {mode} until it matches"),
            _LONG: Option(f"a cap of {_LONG} Rounds", f"End {mode} after {_LONG} Rounds"),
        },
        measure=Measure(f"Games with no match after {_LONG} Rounds", "share", "group", "game"),
        aim=Aim(high=0.25),
        explanation="If many games drag on, a cap gives them an end. A game that was given up sooner counts as its "
        "chance of lasting that long.",
        to_play=f"Play {mode}, and let the long games run.",
        observe=lambda card, sample: sample.observe("classic_length"),
        estimate=_estimate,
    )


PAIRS = _card("classic_length", "Classic length", "a Classic Pair", 2)
TRIANGLES = _card("triangles_length", "Triangles length", "Triangles", 3)
