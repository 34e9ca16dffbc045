"""Who is asked what, after a game or the evening. Forms are stored, so they outlast a restart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from meld_engine.errors import MeldError
from meld_engine.wording import listed
from meld_lab.play.desk import Desk, Showing
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens.form import OpenForm, QuestionShown
from meld_lab.screens.parts import Actions, Part
from meld_lab.store import feedback, roster, roster_records
from meld_lab.store.evenings import evening_of, last_finished_game, latest_evening
from meld_lab.store.feedback import RatingForm, save_forms

_ASK_ABOUT_THE_EVENING = "Ask about the evening"


class Asking(Part, frozen=True):
    """The offers to answer questions, between games."""

    ratings_label: str = "Ask for ratings"
    evening_label: str = _ASK_ABOUT_THE_EVENING
    still_rating: Sequence[str] = ()
    have_rated: Sequence[str] = ()
    unheard: Sequence[str] = ()
    """Whose ratings another game would cut off: those still rating, and those whom the plan is about to ask."""

    @property
    def warning(self) -> str:
        return f"Another game would cut off the ratings of {listed(self.unheard)}." if self.unheard else ""


def have_begun(game: LiveGame) -> bool:
    return game.state.result is not None and any(form.game_id == game.row.id for form in feedback.forms(game.store))


def question_on_one_keyboard(desk: Desk, game: LiveGame) -> QuestionShown | None:
    """The next unanswered question of this evening's games on one keyboard."""
    stored = feedback.forms(desk.store)
    unfinished = [each for each in _unfinished(desk, stored) if each.game.state.setup.venue != "room"]
    if not unfinished:
        return None
    current, form = unfinished[0], unfinished[0].form
    before = [
        other
        for other in stored[: stored.index(form)]
        if (other.game_id, other.evening) == (form.game_id, form.evening)
    ]
    actions: Actions = {
        "stop_rating": lambda _: save_forms(desk.store, *(each.at(len(each.questions)) for each in unfinished))
    }
    if form.position == 0 and before and not form.commenting:
        actions["back"] = lambda _: OpenForm(before[-1], current.game).go_back()
    return current.body(game, private=False, more_actions=actions)


def on_one_keyboard(desk: Desk, game: LiveGame) -> Asking:
    own = [form for form in feedback.forms(desk.store) if form.game_id == game.row.id]
    actions: Actions = {"evening": lambda _: save_forms(desk.store, *_evening_forms(game))}
    if blank := _blank_forms(game):
        actions["ratings"] = lambda _: save_forms(desk.store, *blank)
    if own:
        actions["back"] = lambda _: OpenForm(own[-1], game).go_back()
    return Asking(
        "Rate again" if any(not form.evening for form in own) else "Rate this game",
        _ASK_ABOUT_THE_EVENING + (" again" if any(form.evening for form in own) else ""),
        actions=actions,
    )


def question_on_a_phone(rooms: Rooms, room: Room, member: Member) -> QuestionShown | None:
    stored = [form for form in feedback.forms(rooms.desk.store) if form.player_id == member.player_id]
    unfinished = _unfinished(rooms.desk, stored)
    return unfinished[0].body(rooms.game_of(room), private=True, more_actions={}) if unfinished else None


def on_a_phone(rooms: Rooms, room: Room, member: Member, at_end: bool) -> Asking | None:
    if (last := _last_game(rooms, room)) is None:
        return None
    store, blank = last.store, RatingForm(last.row.id, member.player_id)
    stored = [
        form for form in feedback.forms(store) if (form.game_id, form.player_id) == (last.row.id, blank.player_id)
    ]
    own = {form.evening: OpenForm(form, last) for form in stored}
    rated, on_evening = own.get(False), own.get(True)
    actions: Actions = {}
    if blank in _blank_forms(last):
        actions["ratings"] = lambda _: save_forms(store, blank)
        if rated and at_end:
            actions["write_comment"] = lambda _: rated.go_to(len(rated.questions), commenting=True)
    if on_evening:
        actions["evening"] = lambda _: on_evening.go_to(0)
    label = "Change my ratings" if rated else "Rate this game"
    return Asking(label, "Change my answers on the evening", actions=actions)


def progress(rooms: Rooms, room: Room) -> Asking:
    """For the laptop: who is still rating, and the offer to put the questions on the other phones."""
    desk, last = rooms.desk, _last_game(rooms, room)
    present = [member.player_id for member in room.members]
    stored = [form for form in feedback.forms(desk.store) if form.player_id in present]
    busy = {each.form.player_id for each in _unfinished(desk, stored)}
    own = [form for form in stored if last and form.game_id == last.row.id]
    done = {form.player_id for form in own} - busy - set(roster_records.declined(desk.store))
    unasked = set(present) - {form.player_id for form in own if not form.evening}
    actions: Actions = {}
    blank = [form for form in _blank_forms(last) if form.player_id in unasked] if last else []
    due = busy.union(form.player_id for form in blank if room.rated)
    if blank:
        actions["ratings"] = lambda _: save_forms(desk.store, *blank)
    if last and not any(form.evening for form in own):
        actions["evening"] = lambda _: _ask_phones_about_the_evening(rooms, last)
    return Asking(
        still_rating=roster.names_of(desk.store, [player for player in present if player in busy]),
        have_rated=roster.names_of(desk.store, [player for player in present if player in done]),
        unheard=roster.names_of(desk.store, [player for player in present if player in due]),
        actions=actions,
    )


def cut_off_by_a_game(rooms: Rooms) -> Asking:
    """Of the laptop's room and all its tables."""
    places = rooms.with_tables(main) if (main := rooms.hosted()) else []
    return Asking(unheard=[name for room in places for name in progress(rooms, room).unheard])


def latest_game(desk: Desk) -> LiveGame | None:
    """The last finished game of the current playtest's latest evening."""
    game_id = last_finished_game(desk.store, roster.current_playtest(desk.store).id)
    return desk.game(game_id) if game_id else None


def ask_about_the_evening(rooms: Rooms) -> None:
    """For a facilitator who has left the last game's end screen. The questions go where that game was played."""
    desk = rooms.desk
    with desk.lock:
        last, shown = latest_game(desk), desk.shown_game()
        if last is None or (shown and not shown.state.result):
            raise MeldError("Finish the game first. Its last screen offers the evening's questions.")
        if last.state.setup.venue != "room":
            save_forms(desk.store, *_evening_forms(last))
            desk.show(Showing("game", last.row.id))
        else:
            _ask_phones_about_the_evening(rooms, last)
            if room := rooms.hosted():
                desk.show(Showing("room", room.code))


def _ask_phones_about_the_evening(rooms: Rooms, last: LiveGame) -> None:
    """In every room, since tables may have played side by side."""
    present = [member.player_id for room in rooms.open.values() for member in room.members]
    save_forms(last.store, *_evening_forms(last, present))
    for room in rooms.open.values():
        rooms.redraw(room)


def _evening_forms(last: LiveGame, among: list[str] | None = None) -> list[RatingForm]:
    """One for each person who has played on the evening of this game."""
    store = last.store
    players = roster_records.have_played(store, last.row.playtest_id, evening_of(store, last.row.id))
    if among is not None:
        persons = dict(zip(among, roster.person_ids(store, among), strict=True))
        players = [player_id for player_id, person_id in persons.items() if person_id in players]
    declined = roster_records.declined(store)
    blank = [
        OpenForm(RatingForm(last.row.id, player, evening=True), last) for player in players if player not in declined
    ]
    if not blank:
        raise MeldError("There is nobody to ask: no one here has played a Round this evening, or they gave no consent.")
    return [each.at(0) for each in blank]


def _unfinished(desk: Desk, forms: list[RatingForm]) -> list[OpenForm]:
    """Forms from another playtest, or on an earlier evening as a whole, are left: nobody remembers well enough."""
    if not (found := list(_with_games(desk, forms))):
        return found
    playtest_id, declined = roster.current_playtest(desk.store).id, roster_records.declined(desk.store)
    latest = latest_evening(desk.store, playtest_id)
    return [
        each
        for each in found
        if each.game.row.playtest_id == playtest_id and each.form.player_id not in declined and each.has_more
        if (evening_of(desk.store, each.form.game_id) == latest if each.form.evening else not _overtaken(desk, each))
    ]


def _overtaken(desk: Desk, asked: OpenForm) -> bool:
    """Whether a phone's player has since played another game, which is then the one that they would be rating."""
    return asked.game.state.setup.venue == "room" and any(
        game.row.key > asked.game.row.key and game.state.history and asked.form.player_id in game.state.setup.players
        for game in desk.games()
        if not game.practice
    )


def _with_games(desk: Desk, forms: list[RatingForm]) -> Iterator[OpenForm]:
    for form in (form for form in forms if not form.finished):
        with suppress(MeldError):  # The game has been deleted.
            game = desk.game(form.game_id)
            if form.evening or form.player_id in game.state.setup.players:
                yield OpenForm(form, game)


def _last_game(rooms: Rooms, room: Room) -> LiveGame | None:
    """The room's latest game, unless one is in play."""
    game = rooms.game_of(room)
    if game is None and room.last_game_id:
        with suppress(MeldError):  # It has been deleted.
            game = rooms.desk.game(room.last_game_id)
    return game if game and game.state.result and not game.practice else None


def _blank_forms(game: LiveGame) -> list[RatingForm]:
    """One for each person who stayed to the end and has not refused consent, if a Round was played."""
    state, declined = game.state, roster_records.declined(game.store)
    seats = [seat for seat in state.seats if seat not in {*state.setup.ai, *state.left}] if state.history else []
    players = [state.setup.players[seat] for seat in seats]
    return [RatingForm(game.row.id, player_id) for player_id in players if player_id not in declined]
