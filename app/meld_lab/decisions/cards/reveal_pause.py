import polars as pl

from meld_engine.settings import REVEAL_SECONDS
from meld_engine.wording import count
from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_for
from meld_lab.decisions.sample import Sample, in_modes, setting

_PAUSES = sorted(range(16), key=lambda seconds: (seconds != REVEAL_SECONDS.default, abs(seconds - 2)))


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    felt = ~pl.col("venue").is_in(["hot_seat", "slips"])
    return sample.marks("pace", pl.when(in_modes(card.about), felt).then(setting("reveal_seconds")), "reveal_seconds")


CARD = QuestionCard(
    name="reveal_pause",
    title="Reveal pause",
    about=lambda rules: rules.timed,
    setting="reveal_seconds",
    options={
        seconds: Option(count(seconds, "second"), f"Show each Reveal for {count(seconds, 'second')}")
        for seconds in _PAUSES
    },
    measure=marks_for("pace", "with the written pause", "with the other"),
    aim=MARGIN,
    explanation="The written pause is compared with each other one that has been rated.",
    to_play="Play and rate an Arena mode with two different pauses. Do that on phones, where nobody sets the pace.",
    venues=("room",),  # Elsewhere a Reveal stays until someone presses on.
    observe=_observe,
)
