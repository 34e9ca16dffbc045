"""A room's game as a phone or the projector sees it."""

from meld_engine import commands as c
from meld_engine.steps import lane_step
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Room
from meld_lab.play.room_clock import lingering
from meld_lab.screens.display import Display
from meld_lab.screens.screen import Actions, Screen
from meld_lab.screens.shared import hand_screen, prompt_screen, turn_timer


def ruling(game: LiveGame) -> Actions:
    """The ruling that the game is waiting for, if any."""
    step = lane_step(game.state, 0)
    if step is None or step.kind != "ruling" or game.state.paused:
        return {}
    return {"rule": lambda message: game.do(c.Rule(message.text() == "same"))}


def game_screen(room: Room, game: LiveGame, seat: int | None) -> Screen:
    """For a seat; or without one for the projector, and for whoever is watching."""
    state = game.state
    if seat is not None and seat in game.on_the_clock():
        return prompt_screen(game, seat, masked=False)
    lane = 0 if seat is None else state.lane_of(seat)
    step, display = lane_step(state, lane), Display(game, seat, lane)
    actions: Actions = {}
    fresh = lane in lingering(game) and not game.broken_off and not (seat is None and game.rules.secret_lanes)
    if state.result:
        template = "reveal" if fresh else "end"
    elif state.paused:
        template = "paused"
    elif step and step.kind == "card" and step.seats == (seat,) and not fresh:
        return hand_screen(game, step.seats[0])
    elif not state.opened and not state.cards.hands:
        template = "intro"
    elif seat is None and game.rules.secret_lanes:
        template = "race"
    elif lane in game.closed:
        template = "reveal"
    else:
        template = "waiting"
    if seat is not None and (seat not in state.phase.seats or len(state.seats) == 2) and seat not in state.left:
        actions |= ruling(game)  # The table rules, not the pair, unless the pair is the whole table.
    context: dict[str, object] = {
        "display": display,
        "step": step,
        "cut_off": game.cut_off,
        "proof": room.proof,
        "stranger": room.kind == "stranger",
    }
    thinking = [other for other in game.on_the_clock() if state.lane_of(other) == lane]
    timer = turn_timer(game, thinking[0]) if thinking else None
    moment = state.opened if len(state.lanes) == 1 else ""
    return Screen(f"{game.row.id}:{template}:{moment}", template, context, actions, timer)
