"""One screen, one keyboard: hand-over, prompt, Reveal.

Space asks for a prompt and Enter leaves one, so that no doubled key can start the next player's clock or skip a Reveal.
"""

from meld_engine import commands as c
from meld_engine.rules import Step
from meld_engine.steps import next_step
from meld_lab.play.desk import Desk, Showing, setup_of
from meld_lab.play.live import LiveGame
from meld_lab.screens import ratings, slips
from meld_lab.screens.display import Display
from meld_lab.screens.parts import (
    Actions,
    Body,
    CardsShown,
    GameBody,
    GameOver,
    HandOver,
    Intro,
    Part,
    Paused,
    ReadyToReveal,
    Revealed,
    Waiting,
)
from meld_lab.screens.turns import hand, prompted


def private_body(game: LiveGame) -> GameBody | None:
    step = next_step(game.state)
    if step is None or game.state.paused or game.state.setup.venue == "slips":
        return None
    if step.kind == "card" and game.bookmark == "hand":
        return hand(game, step.seats[0])
    if step.kind == "answer" and (game.on_the_clock() or game.rules.spoken(game.state)):
        return prompted(game, (game.on_the_clock() or step.seats)[0], masked=True)
    return None


def public_body(game: LiveGame) -> GameBody:
    """Built from the room's view alone."""
    state, step = game.state, next_step(game.state)
    display = Display(game, None, next(iter(game.closed), step.lane if step else 0))
    go_on: Actions = {"next": lambda _: _go_on(game, step)}

    def body(kind: type[GameBody], actions: Actions) -> GameBody:
        return kind(display, key=f"{game.row.id}:{kind.__name__}", actions=actions)

    if state.paused:
        return body(Paused, {})
    if of_slips := slips.body(game):
        return of_slips
    if step and step.kind == "ruling":
        return body(Revealed, {"rule": lambda message: _rule(game, message.text() == "same")})
    if game.closed and not game.bookmark and not game.broken_off and not ratings.have_begun(game):
        return body(Revealed, go_on)
    if step is None:
        return body(GameOver, {})
    if not game.begun and not game.bookmark:
        return body(Intro, go_on)
    if step.kind == "open":
        return body(CardsShown, go_on)
    if step.kind == "appeal":
        return Waiting(display, step, key=f"{game.row.id}:appeal")
    if step.kind == "reveal":
        return body(ReadyToReveal, {"reveal": lambda _: game.do(c.Reveal(step.lane))})
    seat = (game.on_the_clock() or step.seats)[0]

    def ready(_: object) -> None:
        if step.kind == "card":
            game.bookmark = "hand"
        else:
            game.do(c.StartTurn(seat))

    return HandOver(display, step, seat=seat, key=f"{game.row.id}:hand_over", actions={"ready": ready})


def moves(desk: Desk, game: LiveGame, body: Body, planned: bool) -> Part:
    """The ways to another game. If the next is `planned`, the plan chooses its players."""

    def play_with(people: list[str]) -> None:
        desk.show(Showing("game", desk.start(setup_of(game), people, game.state.setup.venue, game).row.id))

    actions: Actions = {"close": lambda _: _set_aside(desk, game)}
    if isinstance(body, GameBody) and not ratings.have_begun(game):
        actions |= slips.corrections(game)
    if isinstance(body, Intro):
        actions["practise"] = lambda _: desk.practise(game)
    if isinstance(body, GameOver) and not game.practice:
        if same := desk.rematch_players(game):
            actions["rematch"] = lambda _: play_with(same)
        if not planned and (waiting := desk.next_players(game)):
            actions["next_players"] = lambda _: play_with(waiting)
    return Part(actions=actions)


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
