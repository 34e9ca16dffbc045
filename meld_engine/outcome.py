"""What a game came to. Stored games (in `fact_outcomes`), sweeps and what-if all take these figures from here."""

from collections.abc import Iterable
from typing import NamedTuple

from meld_engine.registry import rules_of
from meld_engine.state import Played, State
from meld_engine.sudden_death import SUDDEN_DEATH, leaders


class Outcome(NamedTuple):
    finished: bool
    rounds: int
    """Revealed before any sudden death, in the lane that had most."""
    minutes: float | None
    """The game clock at the last of those Reveals; None where nothing was timed."""
    winners: tuple[int, ...]
    """The sides placed first."""
    top_score: int | None
    tied: bool | None
    """Whether several sides shared the top score when play was over. None where sides do not compete on scores."""
    stalemate: bool | None
    """Whether the stalemate cap decided a Stage, or left a tie as a draw. None where there is no cap."""
    lead_changes: int | None
    """How often a side took the sole lead from the last side to hold it."""


def outcome_of(state: State) -> Outcome:
    result, scored = state.result, rules_of(state).scored
    regular = [played for played in state.history if played.round.opened.phase != SUDDEN_DEATH]
    timed = [played.end_ms for played in regular if played.reveal.length_ms is not None]
    finished = result is not None and result.outcome != "unfinished"
    contest = scored and (bool(result.places) if result and finished else in_sudden_death(state))
    return Outcome(
        finished=finished,
        rounds=max((played.round.opened.number for played in regular), default=0),
        minutes=max(timed) / 60_000 if timed else None,
        winners=tuple(side for side, place in enumerate(result.places if result else ()) if place == 1),
        top_score=max(state.scores) if scored else None,
        tied=len(leaders(state)) > 1 if contest else None,
        stalemate=_stalemate(state) if state.number("stalemate_cap") else None,
        lead_changes=_lead_changes(len(state.scores), regular) if contest else None,
    )


def in_sudden_death(state: State) -> bool:
    return any(lane.phase.kind == SUDDEN_DEATH for lane in state.lanes)


def pair_matches(history: Iterable[Played]) -> tuple[int, int]:
    """How many pairs of words revealed together were the same, and how many pairs there were."""
    matched = pairs = 0
    for played in history:
        words = len(played.round.words)
        pairs += words * (words - 1) // 2
        matched += sum(len(group) * (len(group) - 1) // 2 for group in played.reveal.groups)
    return matched, pairs


def _stalemate(state: State) -> bool:
    if state.result and state.result.reason == "stalemate":
        return True
    return any(  # E-9: someone became Safe without a match.
        not any(seat in group for group in played.reveal.groups)
        for played in state.history
        for seat in played.reveal.safe
    )


def _lead_changes(sides: int, history: list[Played]) -> int:
    scores, holder, changes = [0] * sides, None, 0
    for played in sorted((played for played in history if played.reveal.points), key=lambda played: played.end_ms):
        for side, points in played.reveal.points.items():
            scores[side] += points
        top = max(scores)
        if scores.count(top) == 1:
            changes += holder not in (None, scores.index(top))
            holder = scores.index(top)
    return changes
