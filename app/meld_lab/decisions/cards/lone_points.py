from dataclasses import replace

import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.card import Aim, Finding, Measure, Question, Source
from meld_lab.decisions.reruns import rerun_games
from meld_lab.decisions.verdicts import judge_question


def _judge(card: Question, aim: Aim, source: Source) -> Finding:
    observations = source.observe("decisions/lone_points")
    finding = judge_question(card, aim, observations)
    if finding.proposal is None:
        return finding
    rerun = rerun_games(source, observations["game_key"], {"lone_points": "group"})
    before, after = (rerun.filter(pl.col(f"leaders_{when}").list.len() > 1).height for when in ("before", "after"))
    basis = f"Scoring the same words that way turns {count(before, 'tie')} in {rerun.height} games into {after}"
    if after >= before:
        return replace(finding, proposal=None, remarks=(f"{basis}, so scaling is no cure.", *finding.remarks))
    return replace(finding, proposal=replace(finding.proposal, basis=f"{basis}. People may play differently for it."))


CARD = Question(
    name="lone_points",
    title="Lone points",
    about=lambda rules: rules.sudden_death and not rules.teams,
    current="1 point a lone word",
    alternative="the largest Match group minus 1",
    settings={"odd_one_out": "replace", "lone_points": "group"},
    measure=Measure("Odd One Out games that end level at the top", "share", "group", "game"),
    aim=Aim(high=0.25),
    explanation="At 1 point each, scores stay close, and a level game is settled by sudden death with Odd One Out "
    "turned off. Scaling is recommended only if scoring the same words that way gives fewer ties.",
    to_play="Play Points with Odd One Out.",
    judge=_judge,
)
