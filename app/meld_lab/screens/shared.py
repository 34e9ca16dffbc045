"""Screens and controls that the laptop and the phones have in common."""

from meld_engine import commands as c
from meld_lab.play.live import LiveGame
from meld_lab.screens.display import Display
from meld_lab.screens.screen import Actions, Message, Screen, Timer
from meld_lab.store import feedback


def prompt_screen(game: LiveGame, seat: int, masked: bool) -> Screen:
    display = Display(game, seat, game.state.lane_of(seat))
    prompt = display.view.prompt
    assert prompt
    spoken = game.rules.spoken(game.state)
    actions: Actions = {"word": lambda message: game.answer(seat, message.text(), message.ms)}
    if spoken:
        actions["word"] = lambda message: game.do(c.Submit(seat, message.text(), None))
    if prompt.limit_ms:
        actions["time_out"] = lambda _: game.time_out(seat)
    elif game.rules.may_miss(game.state) and not prompt.retyping:
        actions["pass"] = lambda _: game.do(c.Miss(seat))
    timer = None if spoken else turn_timer(game, seat)
    turn = f"{game.row.id}:{prompt.round}:{seat}"
    context = {"display": display, "prompt": prompt, "turn": turn, "masked": masked and not spoken, "spoken": spoken}
    return Screen(f"{turn}:{prompt.moves}", "prompt", context, actions, timer)


def turn_timer(game: LiveGame, seat: int) -> Timer:
    turn = game.turn(seat)
    return Timer(game.clock_id(seat), game.elapsed_ms(seat), None if turn and turn.retyping else game.state.limit_ms)


def hand_screen(game: LiveGame, seat: int) -> Screen:
    actions: Actions = {"card": lambda message: game.do(c.PlayCard(seat, message.text()))}
    return Screen(f"{game.row.id}:{game.logged}:hand", "hand", {"display": Display(game, seat)}, actions)


def with_controls(screen: Screen, game: LiveGame) -> Screen:
    """The screen with the facilitator's controls for this game."""
    state, actions = game.state, screen.actions
    actions["note"] = lambda message: _note(game, message)
    # Phones move a game on while the facilitator presses. A note is kept even if another game has begun.
    screen.lasting = {"note": ""} | dict.fromkeys(("pause", "leave", "end", "close", "close_room"), game.row.id)
    if state.result:
        return screen
    actions["end"] = lambda _: game.do(c.End())
    actions["leave"] = lambda message: game.do(c.Leave(message.number()))
    if state.paused:
        actions["resume"] = lambda _: game.do(c.Resume())
    else:
        actions["pause"] = lambda _: game.pause()
    open_lanes = [index for index, lane in enumerate(state.lanes) if lane.round]
    if open_lanes:
        actions["void"] = lambda message: game.do(c.Void(message.number()))
    turns = {seat: turn for seat in state.seats if seat not in state.setup.ai and (turn := game.turn(seat))}
    refused = [seat for seat, turn in turns.items() if turn.refusal and turn.refusal.reason == "off_theme"]
    if refused and not state.paused:
        actions["overrule"] = lambda message: game.do(c.Overrule(message.number()))
    answered = [seat for seat, turn in turns.items() if turn.word]
    if answered and state.setup.venue == "hot_seat":
        actions["retype"] = lambda message: game.do(c.AllowRetype(message.number()))
    screen.context.update(open_lanes=open_lanes, refused=refused, answered=answered)
    return screen


def _note(game: LiveGame, message: Message) -> None:
    """A note changes no screen's key, so one that is sent again is known by its id and text."""
    note = message.id, message.text()
    if note != game.last_note:
        feedback.add_note(game.store, message.text(), game.row.playtest_id, game.row.id)
        game.last_note = note
