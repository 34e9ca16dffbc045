"""Taking back the latest ruling, Has left or Reveal of slips. The log only grows: an undo is one more event."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from meld_engine import events as e
from meld_engine.errors import IllegalMove
from meld_engine.move import Move
from meld_engine.state import State, Turn


class Undoable(NamedTuple):
    what: Literal["left", "ruling", "appeal", "reveal"]
    seat: int | None


def undoable(state: State) -> Undoable | None:
    """What Undo would take back now."""
    match state.undo.since[0] if state.undo else None:
        case e.PlayerLeft(seat):
            return Undoable("left", seat)
        case e.TurnEvent(seat=seat):
            return Undoable("appeal", seat)
        case e.MatchRuled():
            return Undoable("ruling", None)
        case e.LotsDrawn() | e.RoundRevealed():
            return Undoable("reveal", None)
    if state.result or state.last_leaver is None or state.last_leaver in state.eliminated:
        return None
    return Undoable("left", state.last_leaver)


def undo(move: Move) -> None:
    """Go back to before the mistake, but keep what others did meanwhile. After a Reveal, a leaver can only rejoin."""
    now, mistake = move.state, undoable(move.state)
    if mistake is None:
        raise IllegalMove("There is no ruling or Has left that can still be undone.")
    if now.undo is None:
        assert mistake.seat is not None
        move.emit(e.PlayerReturned(mistake.seat))
        return
    move.emit(e.Undone(len(now.undo.since)))
    for event in now.undo.since:
        if isinstance(event, e.TurnEvent):
            if event.seat != mistake.seat and (event.round, event.seat) in _turns(move.state):
                move.emit(event)
        elif isinstance(event, e.SlipsCollected):
            if (current := move.state.lanes[0].round) and current.id == event.round:
                move.emit(event)
        elif isinstance(event, e.GamePaused | e.GameResumed):
            move.emit(event)
    for (round_id, seat), turn in _turns(move.state).items():
        on_the_clock = not (turn.done or turn.appealing) and (turn.started or now.setup.venue == "room")
        if on_the_clock and (round_id, seat) not in _turns(now):
            move.emit(e.TurnInterrupted(round_id, seat, "undo", turn.spent_ms))


def in_effect(log: Iterable[e.Event]) -> list[e.Event]:
    """A log without its undos and what they took back."""
    kept: list[e.Event] = []
    for event in log:
        if isinstance(event, e.Undone):
            del kept[len(kept) - event.events :]
        else:
            kept.append(event)
    return kept


def _turns(state: State) -> dict[tuple[int, int], Turn]:
    """The turns of the open Rounds, by Round and seat."""
    rounds = [lane.round for lane in state.lanes if lane.round]
    return {(each.id, seat): turn for each in rounds for seat, turn in each.turns.items()}
