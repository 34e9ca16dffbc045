"""The laptop's screens for a room that it hosts. They go on a projector, so they are the room's view, with controls."""

from meld_engine.errors import MeldError
from meld_lab.play.desk import Showing
from meld_lab.play.live import LiveGame
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.controls import with_controls
from meld_lab.screens.lobby import invitation, lobby_screen
from meld_lab.screens.room_game import game_screen, ruling
from meld_lab.screens.screen import Message, Screen
from meld_lab.screens.side_by_side import tables_screen
from meld_lab.store.roster import names_by_id

_WATCH = -1


def host_screen(rooms: Rooms, room: Room, join_url: str) -> Screen:
    game = rooms.game_of(room)
    if game:
        screen = _game(rooms, room, game, join_url)
    elif len(rooms.with_tables(room)) > 1:
        screen = tables_screen(rooms, room, join_url)
    else:
        screen = _lobby(rooms, room, join_url)
    screen.context["flagged"] = names_by_id(rooms.desk.store, sorted(rooms.flagged(room)))
    screen.actions["remove"] = lambda message: rooms.remove(room, _member(room, message.text()))
    screen.actions["close"] = lambda _: rooms.desk.show(None)
    screen.actions["close_room"] = lambda _: rooms.close(room)
    ratings.add_progress(rooms, room, screen)
    return screen


def _lobby(rooms: Rooms, room: Room, join_url: str) -> Screen:
    screen = lobby_screen(rooms, room, join_url)
    screen.actions["start"] = lambda _: rooms.start(room)
    screen.actions["practise"] = lambda _: rooms.practise(room)
    screen.actions["place"] = lambda message: _place(rooms, room, message)
    screen.actions["address"] = lambda message: rooms.addresses.choose(message.text())
    screen.context["other_urls"] = [url for url in rooms.addresses.urls() if url != join_url]
    return screen


def _game(rooms: Rooms, room: Room, game: LiveGame, join_url: str) -> Screen:
    screen = with_controls(game_screen(rooms, room, game, None), game)
    screen.actions |= ruling(game)
    screen.actions["release"] = lambda message: rooms.release(room, _member(room, message.text()))
    main, seats = rooms.main_of(room), [rooms.seat_of(room, member) for member in rooms.away(room)]
    screen.context.update(invitation=invitation(main, join_url), silent=[seat for seat in seats if seat is not None])
    if room.table:
        screen.actions["all_tables"] = lambda _: rooms.desk.show(Showing("room", main.code))
        screen.lasting["all_tables"] = game.row.id
    elif game.state.result and not game.practice:
        screen.actions["rematch"] = lambda _: rooms.start(room)
    return screen


def _member(room: Room, player_id: str) -> Member:
    for member in room.members:
        if member.player_id == player_id:
            return member
    raise MeldError("That player is no longer in the room.")


def _place(rooms: Rooms, room: Room, message: Message) -> None:
    member, place = _member(room, message.text("player")), message.number()
    room.pick_team(member, max(place, 0))
    member.watching = place == _WATCH
    rooms.changed(room)
