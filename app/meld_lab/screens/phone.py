"""A phone's ways into a room and out of it."""

from meld_engine.registry import written_modes
from meld_engine.rules import Rules
from meld_lab.play.joining import expected, find_stranger, follow_link, invite, join, join_as, look_up
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens.parts import Actions, Body, Part
from meld_lab.store.roster import MAX_NAME


class Home(Body, frozen=True):
    template = "home"
    modes: list[Rules]
    farewell: str
    expected: dict[str, str]
    """Who can be tapped, by id, once the phone has given the room's code."""
    max_name: int = MAX_NAME


def home(rooms: Rooms, phone: str, address: str) -> Home:
    actions: Actions = {
        "look_up": lambda message: look_up(rooms, phone, message.text("code"), address),
        "join_as": lambda message: join_as(rooms, phone, message.text()),
        "join": lambda message: join(rooms, phone, message.text("name"), message.text("code"), address),
        "invite": lambda message: invite(
            rooms, phone, message.text("name"), message.text("mode"), message.text("theme")
        ),
        "stranger": lambda message: find_stranger(rooms, phone, message.text("name"), message.text("mode")),
    }
    modes = [mode for mode in written_modes().values() if mode.ends_on_match]
    return Home(modes, rooms.farewell(phone), expected(rooms, phone), actions=actions)


def moves(rooms: Rooms, room: Room, member: Member, address: str, body: Body) -> Part:
    actions: Actions = {
        "quit": lambda _: rooms.leave(room, member),
        "follow": lambda message: follow_link(rooms, member.phone, message.text(), address),
    }
    return Part(actions=actions, lasting={"follow": "", "quit": body.key.partition(":")[0]})
