import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard, marks_for
from meld_lab.decisions.sample import Sample, in_modes


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    left = pl.col("game_key").is_in(sample.observe("leavers")["game_key"].to_list())
    side = pl.when(left).then(pl.lit("play_on")).otherwise(pl.lit("other"))
    return sample.marks("fairness", pl.when(in_modes(card.about), left.any().over("mode")).then(side))


CARD = QuestionCard(
    name="leavers",
    title="Leavers",
    about=lambda rules: rules.timed,
    setting=None,
    options={
        "play_on": Option("playing on without them", "Play on without those who leave"),
        "other": Option("another rule for leavers", "Find another rule for leavers", rated_as="games that nobody left"),
    },
    measure=marks_for("fairness", "when someone left", "otherwise"),
    aim=Aim(low=-0.5),  # Any rule would leave such a game a little less fair.
    explanation="As rated by those who stayed, in Arena games that someone left and in other games of the same modes.",
    to_play="Ask for ratings after Arena games, above all when someone leaves one.",
    can_be_planned=False,
    observe=_observe,
)
