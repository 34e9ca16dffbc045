"""What a game is waiting for."""

from meld_engine.registry import rules_of
from meld_engine.rules import Step
from meld_engine.state import State


def lane_step(state: State, lane: int) -> Step | None:
    """The lane's next step, or None if it has none for now. Who answers first rotates from Round to Round."""
    if state.result:
        return None
    current = state.lanes[lane].round
    if current is None:
        return rules_of(state).between_rounds(state, lane)
    if current.appealing:
        return Step("appeal", lane, current.appealing)
    seats = tuple(current.opened.references)
    first = (current.opened.number - 1) % len(seats)
    waiting = tuple(
        seat for seat in seats[first:] + seats[:first] if seat in current.turns and not current.turns[seat].done
    )
    return Step("answer", lane, waiting) if waiting else Step("reveal", lane)


def next_step(state: State) -> Step | None:
    """The next step on one keyboard: an open Round is finished first, then the lane furthest behind plays."""
    lanes = state.lanes
    if len(lanes) == 1:
        return lane_step(state, 0)
    order = sorted(range(len(lanes)), key=lambda index: (lanes[index].round is None, lanes[index].clock_ms))
    return next(filter(None, (lane_step(state, index) for index in order)), None)
