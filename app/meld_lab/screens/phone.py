"""A phone's screens. The actions on them are bound to that phone's own seat."""

from meld_engine.registry import written_modes
from meld_lab.play.joining import find_stranger, follow_link, invite, join
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.lobby import lobby_screen
from meld_lab.screens.room_game import game_screen
from meld_lab.screens.screen import Actions, Message, Screen
from meld_lab.store.roster import MAX_NAME

_LATECOMER = "This game began before you joined. Watch it while you wait for a seat in the next."


def phone_screen(rooms: Rooms, phone: str, address: str, join_url: str) -> Screen:
    room = rooms.room_of(phone)
    member = room.member(phone) if room else None
    if room is None or member is None:
        return _home(rooms, phone, address)
    screen = ratings.on_a_phone(rooms, room, member, _in_room(rooms, room, member, join_url))
    screen.actions["quit"] = lambda _: rooms.leave(room, member)
    screen.actions["follow"] = lambda message: follow_link(rooms, phone, message.text(), address)
    screen.lasting |= {"follow": "", "quit": screen.key.partition(":")[0]}
    return screen


def _home(rooms: Rooms, phone: str, address: str) -> Screen:
    actions: Actions = {
        "join": lambda message: join(rooms, phone, message.text("name"), message.text("code"), address),
        "invite": lambda message: invite(
            rooms, phone, message.text("name"), message.text("mode"), message.text("theme")
        ),
        "stranger": lambda message: find_stranger(rooms, phone, message.text("name"), message.text("mode")),
    }
    modes = [mode for mode in written_modes().values() if mode.ends_on_match]
    return Screen("home", "home", {"modes": modes, "max_name": MAX_NAME, "farewell": rooms.farewell(phone)}, actions)


def _in_room(rooms: Rooms, room: Room, member: Member, join_url: str) -> Screen:
    def pick_team(message: Message) -> None:
        room.pick_team(member, message.number())
        rooms.changed(room)

    game, seat = rooms.game_of(room), rooms.seat_of(room, member)
    if game is None:
        screen = lobby_screen(rooms, room, join_url, member)
        if room.has_teams and not member.watching:
            screen.actions["team"] = pick_team
        return screen
    screen = game_screen(rooms, room, game, seat)
    playing = rooms.is_playing(room, member)
    screen.context["keyboard"] = playing and screen.template != "prompt"
    if seat is None:
        screen.context["watching"] = _LATECOMER if member.latecomer else "You are watching this game."
    if game.state.result and room.kind != "hosted" and not room.ended:
        screen.actions["rematch"] = lambda _: rooms.start(room)
    return screen
