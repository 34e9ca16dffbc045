from dataclasses import replace

import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.card import Aim, Finding, Measure, Question, Source
from meld_lab.decisions.reruns import rerun_games
from meld_lab.decisions.verdicts import judge_question


def _judge(card: Question, aim: Aim, source: Source) -> Finding:
    games = source.reader.frame("decisions/buzzer_games")
    complete = games.filter("complete")["game_key"]
    rerun = rerun_games(source, complete, {"buzzer": "finish"})
    told = rerun.filter(pl.col("answered") | (pl.col("gap") == "sudden_death"))
    changed = (pl.col("leaders_before") != pl.col("leaders_after")).cast(pl.Int32)
    finding = judge_question(card, aim, source.with_groups(told.select("game_key", count=1, total=changed)))
    remarks = []
    if rerun.height < complete.len():
        remarks.append(f"A sample of {rerun.height} of the {complete.len():,} games was run again.")
    if untold := games.height - complete.len() + rerun.height - told.height:
        remarks.append(f"{count(untold, 'game')} cannot tell: someone had not answered by the buzzer.")
    return replace(finding, remarks=(*remarks, *finding.remarks))


CARD = Question(
    name="buzzer",
    title="The Round at the buzzer",
    about=lambda rules: rules.sudden_death,
    current="voiding it",
    alternative="finishing it",
    settings={"buzzer": "finish"},
    measure=Measure("Games where the voided Round would have changed who leads", "share", "group", "game"),
    aim=Aim(high=0.2),
    explanation="Games that ended at the buzzer are run again with that Round counted. A game in which someone "
    "had not yet answered cannot tell, and is left out.",
    to_play="Play Points or Duos to the buzzer, best on one keyboard, where everyone answers the last Round.",
    judge=_judge,
)
