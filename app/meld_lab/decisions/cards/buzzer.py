import numpy as np
import polars as pl

from meld_engine.settings import Settings
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Answer, Context, Evidence
from meld_lab.decisions.races import as_decided
from meld_lab.decisions.resampling import resampled_shares
from meld_lab.simulation.rounds import Scoring, Sizes, leaders
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.measure import Measure


def _estimate(card: QuestionCard, games: pl.DataFrame, context: Context) -> Evidence:
    def rules_for(mode: str, players: int) -> Settings:
        rules = context.rules(
            mode, players, "game_length" if "odd_one_out" in context.rules(mode, None) else "duos_length"
        )
        return rules | {"ending": "timer"} if rules["ending"] == "target" else rules

    def changes_the_lead(sizes: Sizes, rules: Settings, under_way: Sizes) -> dict[Answer, Numbers]:
        points = Scoring.of(rules).points(sizes)
        scores = points[:, :-1].sum(axis=1)
        changed = (leaders(scores) != leaders(scores + points[:, -1] * under_way)).any(axis=1)
        in_time = scores.max(axis=1) < int(rules["target"] or 0) if rules["ending"] == "both" else True
        return {card.written: np.asarray(changed[under_way.any(axis=1) & in_time])}

    games = as_decided(games.filter(pl.col("players") > 2), context)
    draws, rules = resampled_shares(games, card.modes[0], rules_for, changes_the_lead, context)
    remark = (
        f"It is for games as they would ship: {rules['game_minutes']}-minute Points. Another length could change it."
    )
    return Evidence(draws, games, context.waiting_for_the_length() if games.height else "", remarks=(remark,))


CARD = QuestionCard(
    name="buzzer",
    title="The Round at the buzzer",
    about=lambda rules: rules.sudden_death,
    setting="buzzer",
    options={
        "void": Option("voiding it", "Void the Round that the buzzer cuts off"),
        "finish": Option("finishing it", "Finish the Round that the buzzer cuts off"),
    },
    measure=Measure("Games where the voided Round would have changed who leads", "share", "group", "game"),
    aim=Aim(high=0.2),
    explanation="Whole games are put together from the Rounds that your players played, at the length and scoring that "
    "would ship, and are scored with one more Round and without it.",
    to_play="Play Points or Duos, with any Ending.",
    observe=lambda card, sample: sample.observe("rounds"),
    estimate=_estimate,
)
