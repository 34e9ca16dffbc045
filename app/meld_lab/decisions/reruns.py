"""The two cards that need games run again through the engine, under the other rule."""

from dataclasses import replace

import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Finding, Question
from meld_lab.decisions.verdicts import judge_question
from meld_lab.reports.observations import Source

_SAMPLE, _SIMULATED_SAMPLE = 300, 20
"""People's games are few and precious. Simulated ones come in thousands, and a re-run takes time."""


def judge_buzzer(card: Question, aim: Aim, source: Source) -> Finding:
    games = source.reader.frame("decisions/buzzer_games")
    complete = games.filter("complete")["game_key"]
    rerun = _rerun(source, complete, {"buzzer": "finish"})
    told = rerun.filter(pl.col("answered") | (pl.col("gap") == "sudden_death"))
    changed = (pl.col("leaders_before") != pl.col("leaders_after")).cast(pl.Int32)
    finding = judge_question(card, aim, source.with_groups(told.select("game_key", count=1, total=changed)))
    remarks = []
    if rerun.height < complete.len():
        remarks.append(f"A sample of {rerun.height} of the {complete.len():,} games was run again.")
    if untold := games.height - complete.len() + rerun.height - told.height:
        remarks.append(f"{count(untold, 'game')} cannot tell: someone had not answered by the buzzer.")
    return replace(finding, remarks=(*remarks, *finding.remarks))


def judge_lone_points(card: Question, aim: Aim, source: Source) -> Finding:
    observations = source.observe("decisions/lone_points")
    finding = judge_question(card, aim, observations)
    if finding.proposal is None:
        return finding
    rerun = _rerun(source, observations["game_key"], {"lone_points": "group"})
    before, after = (rerun.filter(pl.col(f"leaders_{when}").list.len() > 1).height for when in ("before", "after"))
    basis = f"Scoring the same words that way turns {count(before, 'tie')} in {rerun.height} games into {after}"
    if after >= before:
        return replace(finding, proposal=None, remarks=(f"{basis}, so scaling is no cure.", *finding.remarks))
    return replace(finding, proposal=replace(finding.proposal, basis=f"{basis}. People may play differently for it."))


def _rerun(source: Source, keys: pl.Series, changes: dict[str, object]) -> pl.DataFrame:
    """What-if on some of the games, with each one's `game_key`."""
    from meld_lab.simulation.what_if.games import compare
    from meld_lab.simulation.what_if.recorded import recorded_games

    reader = source.reader
    sample = _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE
    rerun = compare(recorded_games(reader, sample=sample, among=keys.to_list()), changes)
    known = reader.query("SELECT game_id, game_key FROM picked")
    return rerun.drop("group_id", "mode", "players").join(known, on="game_id")
