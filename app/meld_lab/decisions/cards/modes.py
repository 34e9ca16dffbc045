"""A row for each mode and proposal: ship, rework or cut, by how much fun it is."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from meld_engine.registry import MODES, TOGGLES
from meld_lab.decisions.aims import MARK, Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Context, Draws, Evidence
from meld_lab.decisions.sample import setting
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.game_models import mean_marks
from meld_lab.stats.measure import Measure
from meld_lab.store.decisions import MODE_CARD

_MODE_SD = 1.5
"""Marks. It is wide, so that a mode is judged by its own ratings."""


@dataclass(frozen=True, kw_only=True)
class ModeCard(QuestionCard):
    """Ship what meets the aim, rework what is within half a mark of it, and cut the rest."""

    @property
    def rated(self) -> bool:
        return False

    def losses(self, aim: Aim, draws: Draws) -> Draws:
        above = (draws[self.written] - aim.edges[0]) / MARK
        return {
            "ship": np.maximum(-above, 0),
            "rework": np.maximum(np.abs(above + 0.5) - 0.5, 0),
            "cut": np.maximum(above + 1, 0),
        }


def _estimate(card: ModeCard, games: pl.DataFrame, context: Context) -> Evidence | None:
    if "modes" not in context.shared:
        toggles = (pl.when(setting(name) == "true").then(pl.lit(name)) for name in TOGGLES)
        games = games.with_columns(side=pl.coalesce(*toggles, "mode"), count=pl.col("marks").list.len())
        context.shared["modes"] = _by_mode(games) if "fun" in games["question"] else {}
    name = card.name.removeprefix(MODE_CARD)
    if name not in context.shared["modes"]:
        return None
    draws, rated, ratings = context.shared["modes"][name]
    return Evidence({card.written: draws}, rated, ratings=ratings)


def _by_mode(games: pl.DataFrame) -> dict[str, tuple[Numbers, pl.DataFrame, str]]:
    """Draws of each one's fun, the games behind them, and its marks in words."""
    fun = games.filter(question="fun").with_columns(features=pl.lit([], pl.List(pl.String)))
    sides, found = sorted(set(fun["side"])), {}
    marks = games.explode("marks").group_by("side", "question").agg(pl.mean("marks"))
    means = {(side, question): mean for side, question, mean in marks.iter_rows()}
    for side, draws in zip(sides, np.clip(mean_marks(fun, sides, _MODE_SD), 1, 5), strict=True):
        means[side, "fun"] = np.median(draws)
        ratings = [f"{each} {means[side, each]:.1f}" for each in ("fun", "fairness", "pace") if (side, each) in means]
        found[side] = draws, fun.filter(side=side), ", ".join(ratings)
    return found


def _card(name: str, title: str, proposal: bool) -> ModeCard:
    options = {fate: Option(fate, f"{fate.capitalize()} {title}") for fate in ("ship", "rework", "cut")}
    return ModeCard(
        name=MODE_CARD + name,
        title=f"{'Proposal' if proposal else 'Mode'}: {title}",
        section="modes",
        about=lambda rules: rules.name == name,
        setting=None,
        options=dict(reversed(options.items()) if proposal else options.items()),  # A proposal is not in the game yet.
        measure=Measure("Fun, from 1 to 5", "marks", "player", "rating"),
        aim=Aim(low=3),
        explanation="The mean mark for fun, allowing for who played, the evening and tiredness. Ship what meets the "
        "aim, rework what is within half a mark of it, and cut the rest.",
        to_play=f"Play {title}, and have it rated.",
        can_be_planned=False,
        counts_proposals=True,
        observe=lambda card, sample: sample.observe("marks"),
        estimate=_estimate,
    )


CARDS = [_card(name, rules.title, rules.proposal) for name, rules in MODES.items()] + [
    _card(name, toggle.own_settings[0].label.removesuffix(" (proposal)"), toggle.proposal)
    for name, toggle in TOGGLES.items()
]
