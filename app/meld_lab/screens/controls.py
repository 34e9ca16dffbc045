"""The facilitator's controls, which any of a game's screens on the laptop can carry."""

from collections.abc import Mapping, Sequence

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.undo import undoable
from meld_engine.views import appeals
from meld_lab.play.live import LiveGame
from meld_lab.screens.parts import Actions, Body, Message, Part, Revealed
from meld_lab.store import feedback, log

_FOR_THE_WHOLE_GAME = ("pause", "leave", "undo", "end", "close", "close_room")
"""Phones move a game on while the facilitator presses, so these count on any screen of the same game."""


class Controls(Part, frozen=True):
    note_about: str
    mistake: str
    open_lanes: Sequence[int] = ()
    appeals: Mapping[int, str] = {}
    answered: Sequence[int] = ()
    tags: Sequence[str] = feedback.TAGS


def controls_for(game: LiveGame, body: Body) -> Controls:
    state, about = game.state, _note_about(game, body)
    actions: Actions = {"note": lambda message: _add_note(game, message)}
    lasting = {"note": ""} | dict.fromkeys(_FOR_THE_WHOLE_GAME, game.row.id)
    if (mistake := _undone(game)) and not (game.practice and state.result):
        actions["undo"] = lambda message: _undo(game, message)
    if state.result:
        return Controls(about, mistake, actions=actions, lasting=lasting)
    actions["end"] = lambda _: game.do(c.End())
    if not game.practice:
        actions["leave"] = lambda message: game.do(c.Leave(message.number()))
    if state.paused:
        actions["resume"] = lambda _: game.do(c.Resume())
    else:
        actions["pause"] = lambda _: game.pause()
    open_lanes = [index for index, lane in enumerate(state.lanes) if lane.round]
    if open_lanes:
        actions["void"] = lambda message: game.do(c.Void(message.number()))
    if appealed := appeals(state):
        actions["overrule"] = lambda message: game.do(c.Overrule(message.number()))
        actions["uphold"] = lambda message: game.do(c.Uphold(message.number()))
    answered = [seat for seat in state.seats if seat not in state.setup.ai and (turn := game.turn(seat)) and turn.word]
    if answered and state.setup.venue == "hot_seat":
        actions["retype"] = lambda message: game.do(c.AllowRetype(message.number()))
    return Controls(about, mistake, open_lanes, appealed, answered, actions=actions, lasting=lasting)


def _note_about(game: LiveGame, body: Body) -> str:
    """The game and Round on this screen, if any. A note comes back with those of the screen on which it was begun."""
    if game.practice or not game.state.opened or (game.state.result and not isinstance(body, Revealed)):
        return ""
    shown = body.display.shown if isinstance(body, Revealed) else None
    return f"{game.row.id}:{shown.reveal.round if shown else game.state.opened}"


def _add_note(game: LiveGame, message: Message) -> None:
    game_id, round_id = None if game.practice else game.row.id, None
    about, _, number = message.text("about").partition(":")
    if about and number.isdecimal() and len(number) < 10:
        game_id, round_id = log.find_game(game.store, about).id, int(number)
    feedback.add_note(game.store, message.text(), game.row.playtest_id, game_id, message.text("tag") or None, round_id)


def _undone(game: LiveGame) -> str:
    """What Undo would take back, in words."""
    mistake = undoable(game.state)
    if mistake is None or mistake.what == "reveal":  # Correct a word takes that back.
        return ""
    if mistake.seat is None:
        return "the table’s ruling"
    name = game.names[mistake.seat]
    return f"{name} has left" if mistake.what == "left" else f"the ruling on {name}’s appeal"


def _undo(game: LiveGame, message: Message) -> None:
    if message.text() != _undone(game):
        raise MeldError("That can no longer be undone.")
    game.do(c.Undo())
