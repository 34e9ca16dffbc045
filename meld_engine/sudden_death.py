"""How a game with scores is won: by the top score, or else in sudden death (A-9, P-5, D-7)."""

from collections.abc import Collection

from meld_engine.events import Outcome, Seats
from meld_engine.move import Move
from meld_engine.scoring import places_by
from meld_engine.state import State
from meld_engine.wording import count, who

SUDDEN_DEATH = "sudden_death"


def leaders(state: State) -> Seats:
    top = max(state.scores)
    return tuple(side for side, score in enumerate(state.scores) if score == top)


def still_playing(state: State, sides: Collection[int]) -> Seats:
    return tuple(side for side in sides if state.left.isdisjoint(state.setup.sides[side]))


def members(state: State, sides: Collection[int]) -> Seats:
    return tuple(seat for side in sides for seat in state.setup.sides[side])


def end_or_tie(move: Move, reason: str) -> Seats:
    """End the game on its scores, or return the sides that must play sudden death."""
    state = move.state
    tied = leaders(state)
    contenders = still_playing(state, tied)
    if len(tied) == 1:
        finish(move, tied, reason, f"{who(members(state, tied))} won with {count(max(state.scores), 'point')}.")
    elif len(contenders) < 2:
        walkover(move, contenders or tied)
    else:
        return contenders
    return ()


def walkover(move: Move, first: Seats) -> None:
    if len(first) == 1:
        finish(move, first, "walkover", f"{who(members(move.state, first))} won the tie by walkover.")
    else:
        finish(move, first, "left", "Everyone in the tie has left, so it stands as a draw.")


def draw(move: Move, first: Seats) -> None:
    cap = count(move.state.number("stalemate_cap"), "Round")
    finish(move, first, "stalemate", f"No match in {cap} of sudden death, so the tie stands as a draw.")


def finish(move: Move, first: Seats, reason: str, why: str) -> None:
    """The sides in `first` are placed first, others on the top score second, and the rest by their scores."""
    scores = move.state.scores
    places = [2 if place == 1 and side not in first else place for side, place in enumerate(places_by(scores))]
    outcome: Outcome = "won" if len(first) == 1 else "draw"
    move.end(outcome, reason, why, places, scores)
