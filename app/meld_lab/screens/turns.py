"""A player's own turn, on the laptop or a phone: the prompt, or their hand of cards."""

from meld_engine import commands as c
from meld_engine.views import Prompt
from meld_lab.play.live import LiveGame
from meld_lab.screens.display import Display
from meld_lab.screens.parts import Actions, GameBody, Timer


class Prompted(GameBody, frozen=True, kw_only=True):
    template = "prompt"
    prompt: Prompt
    turn: str
    masked: bool
    spoken: bool


class Hand(GameBody, frozen=True):
    template = "hand"


def prompted(game: LiveGame, seat: int, masked: bool, has_facilitator: bool = True) -> Prompted:
    display = Display(game, seat, game.state.lane_of(seat))
    prompt = display.view.prompt
    assert prompt
    spoken = game.rules.spoken(game.state)
    actions: Actions = {"word": lambda message: game.answer(seat, message.text(), message.ms, message.arrived)}
    if spoken:
        actions["word"] = lambda message: game.do(c.Submit(seat, message.text(), None))
    if prompt.limit_ms:
        actions["time_out"] = lambda _: game.time_out(seat)
    elif game.rules.may_miss(game.state) and not prompt.retyping:
        actions["pass"] = lambda _: game.do(c.Miss(seat))
    if prompt.may_appeal and has_facilitator:
        actions["appeal"] = lambda message: game.appeal(seat, message.ms, message.arrived)
    timer = None if spoken else turn_timer(game, seat)
    turn = f"{game.row.id}:{prompt.round}:{seat}"
    key, masked = f"{turn}:{prompt.moves}", masked and not spoken
    return Prompted(
        display, prompt=prompt, turn=turn, masked=masked, spoken=spoken, key=key, actions=actions, timer=timer
    )


def turn_timer(game: LiveGame, seat: int) -> Timer:
    turn = game.turn(seat)
    return Timer(game.clock_id(seat), game.elapsed_ms(seat), None if turn and turn.retyping else game.state.limit_ms)


def hand(game: LiveGame, seat: int) -> Hand:
    actions: Actions = {"card": lambda message: game.do(c.PlayCard(seat, message.text()))}
    return Hand(Display(game, seat), key=f"{game.row.id}:{game.logged}:hand", actions=actions)
