"""A room before its game: the code, and who has joined."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from meld_lab.play.addresses import out_of_reach
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import STRANGER_SECONDS, Rooms
from meld_lab.screens.display import lesson
from meld_lab.screens.screen import Screen, Timer
from meld_lab.store.roster import names_of


class Invitation(NamedTuple):
    url: str
    code: str
    qr: Markup


def lobby_screen(rooms: Rooms, room: Room, join_url: str, me: Member | None = None) -> Screen:
    names = names_of(rooms.desk.store, [member.player_id for member in room.members])
    context = {
        "room": room,
        "rules": room.setup.rules,
        "lesson": lesson(room.setup.mode, rooms.desk.settings_for(room.setup, len(room.playing))),
        "members": [
            (member, name, rooms.is_connected(member)) for member, name in zip(room.members, names, strict=True)
        ],
        "me": me,
        "invitation": invitation(room, join_url),
        "out_of_reach": out_of_reach(join_url),
    }
    timer = (
        Timer(room.code, round(rooms.age(room) * 1000), STRANGER_SECONDS * 1000) if room.kind == "stranger" else None
    )
    return Screen(f"{room.code}:lobby", "lobby", context, timer=timer)


def invitation(room: Room, join_url: str) -> Invitation:
    return Invitation(join_url, room.code, _qr(f"{join_url}?code={room.code}"))


@lru_cache(maxsize=32)
def _qr(url: str) -> Markup:
    import segno

    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff", title="QR code to join"))
