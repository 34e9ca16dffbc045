import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Context, Evidence, share_of_rare
from meld_lab.stats.measure import Measure


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Context) -> Evidence | None:
    accented = int(games["events"].sum())
    remark = f"{count(accented, 'Round')} had an accented word at all. This says nothing of other languages."
    return share_of_rare(games, card.written, accented, "accented Round", remark)


CARD = QuestionCard(
    name="accents",
    title="Accents",
    about=lambda rules: not rules.cards,
    setting="accents",
    options={
        "count": Option("counting them", "Count accents: café is not cafe"),
        "ignore": Option("ignoring them", "Ignore accents: café matches cafe"),
    },
    measure=Measure("Rounds in which only an accent kept two words apart", "share", "group", "Round"),
    aim=Aim(high=0.02),
    explanation="Revealed Rounds with two words such as café and cafe. Until someone types an accent, there is no "
    "evidence.",
    to_play="Play with people who type accents.",
    can_be_planned=False,
    observe=lambda card, sample: sample.observe("accents"),
    estimate=_estimate,
)
