import polars as pl

from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.sample import Sample, in_modes


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    seats = pl.when("has_ai").then(pl.lit("ai")).otherwise(pl.lit("people"))
    return sample.marks("fun", pl.when(in_modes(card.about), pl.col("has_ai").any().over("mode")).then(seats))


CARD = QuestionCard(
    name="ai_seats",
    title="AI seats in Arena",
    about=lambda rules: rules.timed,
    setting=None,
    options={
        "people": Option("people only", "Keep Arena games to people"),
        "ai": Option("letting AI fill small rooms", "Let AI fill small Arena rooms", ai_seats=1),
    },
    measure=marks_for("fun", "with people only", "with AI seats"),
    aim=MARGIN,
    explanation="Games with AI seats count here whatever the filters say, beside games of people in the same modes.",
    to_play="Play and rate an Arena mode with and without AI seats.",
    counts_ai=True,
    observe=_observe,
)
