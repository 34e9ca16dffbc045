import numpy as np
import polars as pl

from meld_engine.settings import Settings
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Answer, Context, Evidence
from meld_lab.decisions.races import played_for
from meld_lab.decisions.resampling import final_scores, resampled_shares
from meld_lab.simulation.rounds import Scoring, Sizes, leaders
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.measure import Measure

_FEWEST_PLAYERS = {"replace": 3, "bonus": 4}
"""With Bonus, three players always tie."""


def _estimate(card: QuestionCard, games: pl.DataFrame, context: Context) -> Evidence:
    [mode] = card.modes[:1]
    decided = context.decisions.get("odd_one_out")
    chosen = context.rules(mode, None, "odd_one_out")["odd_one_out"]
    kind = str(chosen if chosen != "off" else decided.value_for(None) if decided else "replace")

    def rules_for(mode: str, players: int) -> Settings:
        return context.rules(mode, players, "game_length") | {"odd_one_out": kind}

    def tied(sizes: Sizes, rules: Settings, *_: object) -> dict[Answer, Numbers]:
        points = {each: Scoring.of(rules | {"lone_points": each}).points(sizes[:, :-1]) for each in card.options}
        return {each: np.asarray(leaders(final_scores(own, rules)).sum(axis=1) > 1) for each, own in points.items()}

    games = played_for(games.filter(pl.col("players") >= _FEWEST_PLAYERS[kind]), context, lambda *_: kind)
    draws, rules = resampled_shares(games, mode, rules_for, tied, context)
    ending = f"to {rules['target']} points" if rules["ending"] == "target" else f"of {rules['game_minutes']} minutes"
    obstacle = context.waiting_for_the_length() if games.height and rules["ending"] != "target" else ""
    return Evidence(
        draws, games, obstacle, remarks=(f"It is for {kind.capitalize()} games {ending}, as they would ship.",)
    )


CARD = QuestionCard(
    name="lone_points",
    title="Lone points",
    about=lambda rules: rules.sudden_death and not rules.teams,
    setting="lone_points",
    needs={"odd_one_out": "replace"},
    options={
        "one": Option("1 point a lone word", "Score 1 point for a lone word"),
        "group": Option(
            "the largest Match group minus 1", "Score a lone word as the largest Match group minus 1", cost=0.1
        ),
    },
    measure=Measure("Odd One Out games that end level at the top", "share", "group", "game"),
    aim=Aim(high=0.25),
    explanation="At 1 point each, scores stay close, and a level game is settled by sudden death with Odd One Out "
    "turned off. Whole games are put together from the Rounds that your players played, and scored both ways.",
    to_play="Play Points with Odd One Out.",
    observe=lambda card, sample: sample.observe("rounds"),
    estimate=_estimate,
)
