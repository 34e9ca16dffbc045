"""A room's game as a phone or the projector sees it."""

from meld_engine import commands as c
from meld_engine.steps import lane_step
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Room
from meld_lab.play.room_clock import lingering
from meld_lab.play.rooms import Rooms
from meld_lab.screens.display import Display
from meld_lab.screens.screen import Actions, Screen
from meld_lab.screens.turns import hand_screen, prompt_screen, turn_timer


def game_screen(rooms: Rooms, room: Room, game: LiveGame, seat: int | None) -> Screen:
    """For a seat; or without one for the projector, and for whoever is watching."""
    if seat is not None and seat in game.on_the_clock():
        screen = prompt_screen(game, seat, masked=False, has_facilitator=room.kind == "hosted")
    else:
        screen = _between_turns(room, game, seat)
        if seat is not None and (current := game.open_round(seat)) and game.takes_late_word(seat):
            screen.actions["word"] = lambda message: game.answer(seat, message.text(), message.ms, message.arrived)
            screen.lasting["word"] = f"{game.row.id}:{current.id}:{seat}:"  # It was sent from the prompt.
    screen.context["table"] = room.table
    screen.context["resuming"] = game.resumes_at is not None
    away = [rooms.seat_of(room, member) for member in rooms.away(room) if rooms.is_playing(room, member)]
    if seat is not None:  # Idle phones lock themselves, so a player is told only of those who hold them up.
        step = lane_step(game.state, game.state.lane_of(seat))
        away = [other for other in away if other != seat and (game.state.paused or (step and other in step.seats))]
    screen.context["away"] = away
    return screen


def ruling(game: LiveGame) -> Actions:
    """The ruling that the game is waiting for, if any."""
    step = lane_step(game.state, 0)
    if step is None or step.kind != "ruling" or game.state.paused:
        return {}
    return {"rule": lambda message: game.do(c.Rule(message.text() == "same"))}


def _between_turns(room: Room, game: LiveGame, seat: int | None) -> Screen:
    state = game.state
    in_play = [lane for lane in range(len(state.lanes)) if lane_step(state, lane)]
    lane = next(iter(in_play), 0) if seat is None else state.lane_of(seat)
    step, display = lane_step(state, lane), Display(game, seat, lane)
    sees_no_words = seat is None and game.rules.secret_lanes
    fresh = lane in lingering(game) and not game.broken_off and not sees_no_words
    if state.result:
        template = "reveal" if fresh else "end"
    elif state.paused:
        template = "paused"
    elif step and step.kind == "card" and step.seats == (seat,) and not fresh and not game.practised(lane):
        return hand_screen(game, step.seats[0])
    elif seat in state.left or (step is None and not fresh) or display.lost_teammate:
        template = "waiting"
    elif not state.opened and not state.cards.hands:
        template = "intro"
    elif sees_no_words:
        template = "race"
    else:
        template = "reveal" if lane in game.closed else "waiting"
    # The other players rule, not the pair, unless the pair is the whole table. Watchers never do.
    table = set(state.seats) - state.left
    actions = ruling(game) if seat in (table - set(state.phase.seats) or table) else {}
    context = {"display": display, "step": step, "proof": room.proof, "stranger": room.kind == "stranger"}
    thinking = [other for other in game.on_the_clock() if state.lane_of(other) == lane]
    timer = turn_timer(game, thinking[0]) if thinking else None
    moment = state.opened if len(state.lanes) == 1 else ""
    return Screen(f"{game.row.id}:{template}:{moment}", template, {**context, "timed": bool(timer)}, actions, timer)
