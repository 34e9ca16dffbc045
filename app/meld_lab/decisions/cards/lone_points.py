import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Option, QuestionCard
from meld_lab.decisions.evidence import Evidence, share_of
from meld_lab.decisions.sample import Sample
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure


def _observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
    games = sample.observe("lone_points")
    rerun = sample.rerun(games, {"lone_points": "group"})
    ties = rerun.select("game_key", tied_if_scaled=pl.col("leaders_after").list.len() > 1)
    return games.join(ties, on="game_key", how="left", maintain_order="left")


def _estimate(card: QuestionCard, games: pl.DataFrame, _: Predictions) -> Evidence | None:
    rerun = games.drop_nulls("tied_if_scaled")
    before, after = int(rerun["total"].sum()), int(rerun["tied_if_scaled"].sum())
    scaled = f"Scaled lone points would turn {count(before, 'tie')} in {count(rerun.height, 'game')} into {after}"
    if after < before:
        return share_of(games, "group", f"{scaled}, though people may play differently for them.")
    return share_of(games, None, f"{scaled}, so scaling is no cure." if before else "")


CARD = QuestionCard(
    name="lone_points",
    title="Lone points",
    about=lambda rules: rules.sudden_death and not rules.teams,
    setting="lone_points",
    needs={"odd_one_out": "replace"},
    options={
        "one": Option("1 point a lone word", "Score 1 point for a lone word"),
        "group": Option("the largest Match group minus 1", "Score a lone word as the largest Match group minus 1"),
    },
    measure=Measure("Odd One Out games that end level at the top", "share", "group", "game"),
    aim=Aim(high=0.25),
    explanation="At 1 point each, scores stay close, and a level game is settled by sudden death with Odd One Out "
    "turned off. Scaling is recommended only if scoring the same words that way gives fewer ties.",
    to_play="Play Points with Odd One Out.",
    observe=_observe,
    estimate=_estimate,
)
