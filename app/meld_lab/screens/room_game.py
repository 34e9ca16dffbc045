"""A room's game as a phone or the projector sees it."""

from meld_engine import commands as c
from meld_engine.steps import lane_step
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Member, Room
from meld_lab.play.room_clock import lingering
from meld_lab.play.rooms import Rooms
from meld_lab.screens.display import Display
from meld_lab.screens.parts import Actions, Body, GameBody, GameOver, Intro, Part, Paused, Race, Revealed, Waiting
from meld_lab.screens.turns import hand, prompted, turn_timer

_LATECOMER = "This game began before you joined. Watch it while you wait for a seat in the next."


class Status(Part, frozen=True):
    """What the room adds to any body of its game."""

    room: Room
    resuming: bool
    away: list[int]
    watching: str
    keyboard: bool
    """Whether the phone keeps its word box up until its next prompt."""


def body(room: Room, game: LiveGame, seat: int | None) -> Body:
    """For a seat; or without one for the projector, and for whoever is watching."""
    if seat is not None and seat in game.on_the_clock():
        return prompted(game, seat, masked=False, has_facilitator=room.kind == "hosted")
    return _between_turns(game, seat)


def status(rooms: Rooms, room: Room, game: LiveGame, member: Member | None) -> Status:
    seat, watching = rooms.seat_of(room, member) if member else None, ""
    away = [
        each
        for other in rooms.away(room)
        if rooms.is_playing(room, other)
        if (each := rooms.seat_of(room, other)) is not None
    ]
    actions: Actions = {}
    lasting = {}
    if seat is not None:  # Idle phones lock themselves, so a player is told only of those who hold them up.
        step = lane_step(game.state, game.state.lane_of(seat))
        away = [other for other in away if other != seat and (game.state.paused or (step and other in step.seats))]
        if (current := game.open_round(seat)) and game.takes_late_word(seat):
            actions["word"] = lambda message: game.answer(seat, message.text(), message.ms, message.arrived)
            lasting["word"] = f"{game.row.id}:{current.id}:{seat}:"  # It was sent from the prompt.
    elif member:
        watching = _LATECOMER if member.latecomer else "You are watching this game."
    if game.state.result and room.kind != "hosted" and not room.ended:
        actions["rematch"] = lambda _: rooms.start(room)
    keyboard = member is not None and rooms.is_playing(room, member) and seat not in game.on_the_clock()
    return Status(room, game.resumes_at is not None, away, watching, keyboard, actions=actions, lasting=lasting)


def ruling(game: LiveGame) -> Actions:
    """The ruling that the game is waiting for, if any."""
    step = lane_step(game.state, 0)
    if step is None or step.kind != "ruling" or game.state.paused:
        return {}
    return {"rule": lambda message: game.do(c.Rule(message.text() == "same"))}


def _between_turns(game: LiveGame, seat: int | None) -> Body:
    state = game.state
    in_play = [lane for lane in range(len(state.lanes)) if lane_step(state, lane)]
    lane = next(iter(in_play), 0) if seat is None else state.lane_of(seat)
    step, display = lane_step(state, lane), Display(game, seat, lane)
    sees_no_words = seat is None and game.rules.secret_lanes
    fresh = lane in lingering(game) and not game.broken_off and not sees_no_words
    kind: type[GameBody]
    if state.result:
        kind = Revealed if fresh else GameOver
    elif state.paused:
        kind = Paused
    elif step and step.kind == "card" and step.seats == (seat,) and not fresh and not game.practised(lane):
        return hand(game, step.seats[0])
    elif seat in state.left or (step is None and not fresh) or display.lost_teammate:
        kind = Waiting
    elif not state.opened and not state.cards.hands:
        kind = Intro
    elif sees_no_words:
        kind = Race
    else:
        kind = Revealed if lane in game.closed else Waiting
    # The other players rule, not the pair, unless the pair is the whole table. Watchers never do.
    table = set(state.seats) - state.left
    actions = ruling(game) if seat in (table - set(state.phase.seats) or table) else {}
    thinking = [other for other in game.on_the_clock() if state.lane_of(other) == lane]
    timer = turn_timer(game, thinking[0]) if thinking else None
    moment = state.opened if len(state.lanes) == 1 else ""
    return kind(display, step, key=f"{game.row.id}:{kind.__name__}:{moment}", actions=actions, timer=timer)
