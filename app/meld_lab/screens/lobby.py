"""A room before its game: the code, and who has joined."""

from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup

from meld_engine.teaching import Lesson
from meld_lab.play.addresses import out_of_reach
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import STRANGER_SECONDS, Rooms
from meld_lab.screens.display import lesson
from meld_lab.screens.parts import Body, Message, Timer
from meld_lab.store.roster import names_by_id


class Invitation(NamedTuple):
    url: str
    code: str
    qr: Markup


class Lobby(Body, frozen=True):
    template = "lobby"
    room: Room
    lesson: Lesson
    members: list[tuple[Member, str, bool]]
    """Each with their name, and whether they are connected."""
    teams: dict[int, list[str]]
    tables_in_play: bool
    me: Member | None
    invitation: Invitation
    out_of_reach: str | None


def lobby(rooms: Rooms, room: Room, me: Member | None = None) -> Lobby:
    def pick_team(message: Message) -> None:
        assert me
        room.pick_team(me, message.number())
        rooms.changed(room)

    names = names_by_id(rooms.desk.store, [member.player_id for member in room.members])
    search = Timer(room.code, round(rooms.age(room) * 1000), STRANGER_SECONDS * 1000)
    return Lobby(
        room,
        lesson(room.setup.mode, rooms.desk.settings_for(room.setup, len(room.playing))),
        [(member, names[member.player_id], rooms.is_connected(member)) for member in room.members],
        {team: [names[member.player_id] for member in members] for team, members in room.teams.items()},
        rooms.in_play(room),
        me,
        invitation(rooms, room),
        out_of_reach(rooms.addresses.url()),
        key=f"{room.code}:lobby",
        timer=search if room.kind == "stranger" else None,
        actions={"team": pick_team} if me and room.has_teams and not me.watching else {},
    )


def invitation(rooms: Rooms, room: Room) -> Invitation:
    url, code = rooms.addresses.url(), rooms.main_of(room).code
    return Invitation(url, code, _qr(f"{url}?code={code}"))


@lru_cache(maxsize=32)
def _qr(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff", title="QR code to join"))
