import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.evidence import Context, Evidence, rated
from meld_lab.decisions.sample import Sample, setting

_WRITTEN, _SHARED = "first_to_type", "shared"


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    finals = sample.observe("final")
    played_out = pl.col("game_key").is_in(finals["game_key"].to_list())
    marks = sample.marks("fairness", pl.when(played_out).then(setting("final")), "final")
    return marks.join(finals.select("game_key", "faster_won"), on="game_key", how="left", maintain_order="left")


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Context) -> Evidence | None:
    won = games["faster_won"].drop_nulls()
    remark = f"The finalist who usually answers faster won {won.sum()} of {count(len(won), 'Final')}."
    return rated(games, card.options, remark if len(won) else "")


CARD = QuestionCard(
    name="final",
    title="Does the Final reward speed?",
    about=lambda rules: rules.eliminates,
    setting="final",
    options={
        _WRITTEN: Option("First-to-Type", "Let the faster finalist win"),
        _SHARED: Option("a shared Final", "Let both finalists win"),
    },
    measure=marks_for("fairness", "after a First-to-Type Final", "after a shared one"),
    aim=MARGIN,
    explanation="Speed always decides a First-to-Type Final; the question is whether that feels fair. Only shared "
    "Finals can tell: beside other modes, a dislike of Elimination itself would count against the Final.",
    to_play="Play Elimination to the end with each kind of Final, on the same evenings, and rate it.",
    observe=_observe,
    estimate=_estimate,
)
