"""The laptop's screens for a room that it hosts. They go on a projector, so they are the room's view, with controls."""

from meld_engine.errors import MeldError
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.lobby import invitation, lobby_screen
from meld_lab.screens.room_game import game_screen, ruling
from meld_lab.screens.screen import Message, Screen
from meld_lab.screens.shared import with_controls

_WATCH = -1


def host_screen(rooms: Rooms, room: Room, join_url: str) -> Screen:
    game = rooms.game_of(room)
    if game is None:
        screen = lobby_screen(rooms, room, join_url)
        screen.actions["start"] = lambda _: rooms.start(room)
        screen.actions["place"] = lambda message: _place(rooms, room, message)
        screen.actions["remove"] = lambda message: rooms.leave(room, _member(room, message.text()))
    else:
        screen = with_controls(game_screen(room, game, None), game)
        screen.actions |= ruling(game)
        screen.context["invitation"] = invitation(room, join_url)
        away = [
            (member.player_id, rooms.seat_of(room, member)) for member in room.members if not rooms.is_connected(member)
        ]
        screen.context["away"] = [(player_id, seat) for player_id, seat in away if seat is not None]
        screen.actions["release"] = lambda message: rooms.release(room, _member(room, message.text()))
        if game.state.result:
            screen.actions["rematch"] = lambda _: rooms.start(room)
    ratings.add_progress(rooms, room, screen)
    screen.actions["close"] = lambda _: rooms.desk.show(None)
    screen.actions["close_room"] = lambda _: rooms.close(room)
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
