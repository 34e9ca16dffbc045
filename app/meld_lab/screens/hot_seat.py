"""One screen, one keyboard: hand-over, prompt, Reveal.

Space asks for a prompt and Enter leaves one, so that no doubled key can start the next player's clock or skip a Reveal.
"""

from meld_engine import commands as c
from meld_engine.rules import Step
from meld_engine.steps import next_step
from meld_lab.play.desk import Desk, Showing, setup_of
from meld_lab.play.live import LiveGame
from meld_lab.screens import ratings
from meld_lab.screens.controls import with_controls
from meld_lab.screens.display import Display
from meld_lab.screens.screen import Actions, Screen
from meld_lab.screens.turns import hand_screen, prompt_screen


def laptop_screen(desk: Desk, game: LiveGame) -> Screen:
    screen = _private_screen(game) or _public_screen(game)
    if screen.template == "intro":
        screen.actions["practise"] = lambda _: desk.practise(game)
    if screen.template == "end" and not game.practice:
        screen.actions |= _what_next(desk, game)
        screen = ratings.on_one_keyboard(desk, game, screen)
    screen = with_controls(screen, game)
    screen.key = f"{screen.key}:{game.logged}"
    screen.actions["close"] = lambda _: _set_aside(desk, game)
    return screen


def room_screen(game: LiveGame) -> Screen:
    """The second window. It is built from the room's view alone, so it never has a prompt or a hand."""
    screen = _public_screen(game)
    screen.actions = {}
    return screen


def _private_screen(game: LiveGame) -> Screen | None:
    step = next_step(game.state)
    if step is None or game.state.paused:
        return None
    if step.kind == "card" and game.bookmark == "hand":
        return hand_screen(game, step.seats[0])
    if step.kind == "answer" and (game.on_the_clock() or game.rules.spoken(game.state)):
        return prompt_screen(game, (game.on_the_clock() or step.seats)[0], masked=True)
    return None


def _public_screen(game: LiveGame) -> Screen:
    state, step = game.state, next_step(game.state)
    lane = next(iter(game.closed), step.lane if step else 0)
    display = Display(game, None, lane)

    def screen(template: str, actions: Actions, **context: object) -> Screen:
        return Screen(f"{game.row.id}:{template}", template, {"display": display, **context}, actions)

    if state.paused:
        return screen("paused", {})
    if step and step.kind == "ruling":
        return screen("reveal", {"rule": lambda message: _rule(game, message.text() == "same")})
    if game.closed and not game.bookmark and not game.broken_off and not ratings.have_begun(game):
        return screen("reveal", {"next": lambda _: _go_on(game, step)})
    if step is None:
        return screen("end", {})
    if not game.begun and not game.bookmark:
        return screen("intro", {"next": lambda _: _go_on(game, step)})
    if step.kind == "open":
        return screen("cards", {"next": lambda _: _go_on(game, step)})
    if step.kind == "appeal":
        return screen("waiting", {}, step=step, timed=False)
    if step.kind == "reveal":
        return screen("all_in", {"reveal": lambda _: game.do(c.Reveal(step.lane))})
    seat = (game.on_the_clock() or step.seats)[0]
    if step.kind == "card":
        return screen("hand_over", {"ready": lambda _: setattr(game, "bookmark", "hand")}, seat=seat, card=True)
    return screen("hand_over", {"ready": lambda _: game.do(c.StartTurn(seat))}, seat=seat, card=False)


def _go_on(game: LiveGame, step: Step | None) -> None:
    if step and step.kind == "open" and not game.practised(step.lane):
        game.do(c.Open(step.lane))
    else:
        game.bookmark = "moved on"


def _rule(game: LiveGame, same: bool) -> None:
    game.do(c.Rule(same))
    if not same:
        _go_on(game, next_step(game.state))


def _set_aside(desk: Desk, game: LiveGame) -> None:
    if game.on_the_clock():
        game.pause()
    desk.show(None)


def _what_next(desk: Desk, game: LiveGame) -> Actions:
    def play_with(people: list[str]) -> None:
        desk.show(Showing("game", desk.start(setup_of(game), people, follows=game).row.id))

    actions: Actions = {}
    if same := desk.rematch_players(game):
        actions["rematch"] = lambda _: play_with(same)
    if waiting := desk.next_players(game):
        actions["next_players"] = lambda _: play_with(waiting)
    return actions
