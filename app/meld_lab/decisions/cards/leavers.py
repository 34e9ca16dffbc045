from dataclasses import replace

import polars as pl

from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.evidence import Evidence, rated_against
from meld_lab.decisions.sample import Sample, in_modes
from meld_lab.simulation.predictions import Predictions


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    left = pl.col("game_key").is_in(sample.observe("leavers")["game_key"].to_list())
    side = pl.when(left).then(pl.lit("play_on")).otherwise(pl.lit("other"))
    return sample.marks("fairness", pl.when(in_modes(card.about), left.any().over("mode")).then(side))


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Predictions) -> Evidence | None:
    evidence = rated_against(games, card.written, card.alternatives)
    return evidence and replace(evidence, stand_in="games that nobody left")


CARD = QuestionCard(
    name="leavers",
    title="Leavers",
    about=lambda rules: rules.timed,
    setting=None,
    options={
        "play_on": Option("playing on without them", "Play on without those who leave"),
        "other": Option("another rule for leavers", "Find another rule for leavers"),
    },
    measure=marks_for("fairness", "when someone left", "otherwise"),
    aim=MARGIN,
    explanation="As rated by those who stayed, in Arena games that someone left and in other games of the same modes.",
    to_play="Ask for ratings after Arena games, above all when someone leaves one.",
    can_be_planned=False,
    usual_games=18,
    observe=_observe,
    estimate=_estimate,
)
