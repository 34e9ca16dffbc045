import polars as pl

from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.sample import Sample, in_modes


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    racing = pl.when(in_modes(lambda rules: rules.secret_lanes)).then(pl.lit("racing")).otherwise(pl.lit("shared"))
    return sample.marks("fun", pl.when(in_modes(card.about)).then(racing), "mode")


CARD = QuestionCard(
    name="duos_structure",
    title="The Duos structure",
    about=lambda rules: rules.teams,
    setting=None,
    options={
        "racing": Option("racing on own Legs", "Let Duos teams race on their own Legs"),
        "shared": Option("shared Rounds (a proposal)", "Let Duos teams play in shared Rounds", mode="shared_duos"),
    },
    measure=marks_for("fun", "racing", "in shared Rounds"),
    aim=MARGIN,
    explanation="The proposal Duos in shared Rounds counts here whatever the filters say.",
    to_play="Play and rate both Duos and Duos in shared Rounds, on the same evenings.",
    counts_proposals=True,
    observe=_observe,
)
