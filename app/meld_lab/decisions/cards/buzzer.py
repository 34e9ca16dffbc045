import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Evidence, share_of
from meld_lab.decisions.sample import Sample
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    games = sample.observe("buzzer_games")
    rerun = sample.rerun(games.filter("complete"), {"buzzer": "finish"})
    told = rerun.filter(pl.col("answered") | (pl.col("gap") == "sudden_death"))
    changed = told.select("game_key", total=(pl.col("leaders_before") != pl.col("leaders_after")).cast(pl.Int32))
    return games.join(changed, on="game_key", how="left", maintain_order="left").with_columns(count=1)


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Predictions) -> Evidence | None:
    untold = games.filter(~pl.col("complete")).height
    remark = f"{count(untold, 'game')} cannot tell: someone had not answered by the buzzer." if untold else ""
    return share_of(games.drop_nulls("total"), "finish", remark)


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
    explanation="Games that ended at the buzzer are run again with that Round counted. A game in which someone had "
    "not yet answered cannot tell, and is left out.",
    to_play="Play Points or Duos to the buzzer, best on one keyboard, where everyone answers the last Round.",
    usual_games=12,
    planned_with={"ending": "timer"},
    on_phones=0.1,  # The share of games there in which everyone has answered the Round that the buzzer cuts off.
    observe=_observe,
    estimate=_estimate,
)
