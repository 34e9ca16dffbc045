from dataclasses import replace

import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.evidence import Evidence, rated_against
from meld_lab.decisions.sample import Sample, in_modes, setting
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.game_models import difference_in_marks

_WRITTEN, _SHARED = "first_to_type", "shared"
_ENOUGH_SHARED = 3
_USUAL_MARK = (3.5, 0.3)
"""What other games are taken to get for fairness until one is rated, with its standard deviation."""


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    finals = sample.observe("final")
    played_out = pl.col("game_key").is_in(finals["game_key"].to_list())
    other = in_modes(lambda rules: rules.timed and not rules.eliminates)
    side = pl.when(played_out).then(setting("final")).when(other).then(pl.lit("other"))
    marks = sample.marks("fairness", side, "mode", "final")
    return marks.join(finals.select("game_key", "faster_won"), on="game_key", how="left", maintain_order="left")


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Predictions) -> Evidence | None:
    raced = games.filter(side=_WRITTEN)
    if raced.is_empty():
        return None
    if games.filter(side=_SHARED).height >= _ENOUGH_SHARED:
        evidence = rated_against(games, _WRITTEN, [_SHARED])
    elif evidence := rated_against(games, _WRITTEN, ["other"]):
        evidence = replace(evidence, stand_in="the other Arena modes")
    else:
        posterior = difference_in_marks(raced.with_columns(treated=True), _USUAL_MARK)
        evidence = Evidence(posterior, raced, stand_in=f"a usual game (assumed to be rated {_USUAL_MARK[0]})")
    won = raced["faster_won"].drop_nulls()
    remarks = (
        [f"The finalist who usually answers faster won {won.sum()} of {count(len(won), 'Final')}."] if len(won) else []
    )
    return evidence and replace(evidence, alternative=_SHARED, remarks=tuple(remarks))


CARD = QuestionCard(
    name="final",
    title="Does the Final reward speed?",
    about=lambda rules: rules.eliminates,
    setting="final",
    options={
        _WRITTEN: Option("First-to-Type", "Let the faster finalist win"),
        _SHARED: Option("a shared Final", "Let both finalists win"),
    },
    measure=marks_for("fairness", "after a First-to-Type Final", "otherwise"),
    aim=MARGIN,
    explanation="Speed always decides a First-to-Type Final; the question is whether that feels fair. It is compared "
    f"with shared Finals once {_ENOUGH_SHARED} have been rated, and until then with the other Arena modes.",
    to_play="Play Elimination through to the Final and rate it, and rate other Arena games on the same evenings.",
    usual_games=27,
    observe=_observe,
    estimate=_estimate,
)
