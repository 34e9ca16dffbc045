import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Context, Evidence, share_of_rare
from meld_lab.stats.measure import Measure


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Context) -> Evidence | None:
    remark = f"The facilitator overruled the check in {count(int(games['overruled'].sum()), 'turn')}."
    return share_of_rare(games, card.written, int(games["total"].sum()), "refusal", remark)


CARD = QuestionCard(
    name="theme",
    title="Theme strictness",
    about=lambda rules: not rules.cards,
    setting="theme_check",
    needs={"theme": "food"},
    options={
        "judge": Option("the check as it is", "Refuse words that clearly misfit the Theme"),
        "table": Option("leaving it to the table", "Refuse nothing: leave the Theme to the table"),
    },
    measure=Measure("Themed turns with a word refused as off-Theme", "share", "player", "turn"),
    aim=Aim(high=0.05),
    explanation="The rules want only clear misfits refused, and players who are trying to match rarely send one. "
    "Until a word is refused there is no evidence, and the log cannot show misfits that were let through.",
    to_play="Play any game with a Theme.",
    observe=lambda card, sample: sample.observe("theme"),
    estimate=_estimate,
)
