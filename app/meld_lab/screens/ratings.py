"""The questions after a game. Who has got how far is stored, so a form outlasts the next game and a restart."""

from contextlib import suppress

from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_lab.play.desk import Desk
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens.display import Display
from meld_lab.screens.screen import Actions, Message, Screen
from meld_lab.store import feedback, roster
from meld_lab.store.feedback import QUESTIONS, Form, save_forms


def have_begun(game: LiveGame) -> bool:
    return game.state.result is not None and any(form.game_id == game.row.id for form in feedback.forms(game.store))


def on_one_keyboard(desk: Desk, game: LiveGame, end: Screen) -> Screen:
    """The next unanswered question of this evening's games on one keyboard, or else the end screen."""
    stored = feedback.forms(desk.store)
    unfinished = [(form, rated) for form, rated in _unfinished(desk, stored) if rated.state.setup.venue == "hot_seat"]
    if not unfinished:
        own = [form for form in stored if form.game_id == game.row.id]
        if blank := _blank_forms(game):
            end.actions["ratings"] = lambda _: save_forms(desk.store, *blank)
            end.context["ratings_label"] = "Rate again" if own else "Rate this game"
        if own:
            end.actions["back"] = lambda _: _step_back(desk, own[-1])
        return end
    form, rated = unfinished[0]
    screen = _question_screen(desk, form, rated, game)
    before = [other for other in stored[: stored.index(form)] if other.game_id == form.game_id]
    if form.position == 0 and before:
        screen.actions["back"] = lambda _: _step_back(desk, before[-1])
    screen.actions["stop_rating"] = lambda _: save_forms(desk.store, *(_finished(each) for each, _ in unfinished))
    return screen


def on_a_phone(rooms: Rooms, room: Room, member: Member, screen: Screen) -> Screen:
    """The player's next question, in place of any screen but those of a game that they are playing."""
    desk, game = rooms.desk, rooms.game_of(room)
    playing = game and game.begun and (screen.context.get("keyboard") or screen.template == "prompt")
    if playing or (game and game.state.result and screen.template == "reveal"):
        return screen
    stored = [form for form in feedback.forms(desk.store) if form.player_id == member.player_id]
    if screen.template != "hand" and (unfinished := _unfinished(desk, stored)):
        form, rated = unfinished[0]
        question = _question_screen(desk, form, rated, game)
        aspect = QUESTIONS[form.position].aspect
        question.context["given"] = feedback.mark_given(desk.store, form.game_id, form.player_id, aspect)
        return question
    last = _last_game(rooms, room)
    if last and (blank := Form(last.row.id, member.player_id)) in _blank_forms(last):
        screen.actions["ratings"] = lambda _: save_forms(desk.store, blank)
        rated_before = any(form.game_id == last.row.id for form in stored)
        screen.context["ratings_label"] = "Change my ratings" if rated_before else "Rate this game"
    return screen


def add_progress(rooms: Rooms, room: Room, screen: Screen) -> None:
    """Show on the laptop who is still rating, and offer to put the questions on the other phones."""
    if screen.template not in ("end", "lobby"):
        return
    desk, last = rooms.desk, _last_game(rooms, room)
    present = {member.player_id for member in room.members}
    stored = [form for form in feedback.forms(desk.store) if form.player_id in present]
    rating = dict.fromkeys(form.player_id for form, _ in _unfinished(desk, stored))
    asked = [form.player_id for form in stored if last and form.game_id == last.row.id]
    screen.context["still_rating"] = roster.names_of(desk.store, list(rating))
    screen.context["have_rated"] = roster.names_of(desk.store, [player for player in asked if player not in rating])
    unasked = [form for form in _blank_forms(last) if form.player_id in present - set(asked)] if last else []
    if unasked:
        screen.actions["ratings"] = lambda _: save_forms(desk.store, *unasked)
        screen.context["ratings_label"] = "Ask for ratings"


def _question_screen(desk: Desk, form: Form, rated: LiveGame, present: LiveGame | None) -> Screen:
    def rate(message: Message) -> None:
        feedback.rate(desk.store, form.game_id, form.player_id, QUESTIONS[form.position].aspect, message.number())
        save_forms(desk.store, replace(form, position=form.position + 1))

    actions: Actions = {"rate": rate, "skip": lambda _: save_forms(desk.store, _finished(form))}
    if form.position:
        actions["back"] = lambda _: _step_back(desk, form)
    context = {
        "display": Display(rated),
        "seat": rated.state.setup.players.index(form.player_id),
        "questions": QUESTIONS,
        "position": form.position,
        "given": None,  # A shared screen never shows a mark.
        "earlier": present is None or present.row.id != form.game_id,
    }
    return Screen(f"{form.game_id}:rate:{form.player_id}:{form.position}", "rating", context, actions)


def _unfinished(desk: Desk, forms: list[Form]) -> list[tuple[Form, LiveGame]]:
    """Each with its game. Forms from another playtest are left, since nobody remembers those games well enough."""
    found = []
    for form in forms:
        with suppress(MeldError):  # The game has been deleted.
            if not form.finished and form.player_id in (game := desk.game(form.game_id)).state.setup.players:
                found.append((form, game))
    playtest_id = roster.current_playtest(desk.store).id if found else None
    return [(form, game) for form, game in found if game.row.playtest_id == playtest_id]


def _last_game(rooms: Rooms, room: Room) -> LiveGame | None:
    """The room's latest game, unless one is in play."""
    game = rooms.game_of(room)
    if game is None and room.last_game_id:
        with suppress(MeldError):  # It has been deleted.
            game = rooms.desk.game(room.last_game_id)
    return game if game and game.state.result and not game.practice else None


def _blank_forms(game: LiveGame) -> list[Form]:
    """One for each person who stayed to the end, if a Round was played."""
    state = game.state
    seats = [seat for seat in state.seats if seat not in {*state.setup.ai, *state.left}] if state.history else []
    return [Form(game.row.id, state.setup.players[seat]) for seat in seats]


def _finished(form: Form) -> Form:
    return replace(form, position=len(QUESTIONS))


def _step_back(desk: Desk, form: Form) -> None:
    save_forms(desk.store, replace(form, position=form.position - 1))
