"""A phone's ways into a room: by its code, by inviting friends, or as a stranger. Hold the desk's lock."""

import secrets

from meld_engine.errors import MeldError
from meld_engine.registry import checked_settings, mode_named
from meld_engine.words import normalise
from meld_lab.play.desk import Plan
from meld_lab.play.room import MAX_MEMBERS, Member, Room
from meld_lab.play.rooms import RELEASED, Rooms
from meld_lab.store import roster
from meld_lab.store.word_filter import word_filter
from meld_lab.words.seeds import BUILT_IN_THEMES

WRONG_CODES = 5
"""A minute, from one address."""


def join(rooms: Rooms, phone: str, name: str, code: str, address: str) -> None:
    room = _room_with(rooms, code, address)
    released = _named(rooms, [member for member in room.members if member.phone.startswith(RELEASED)], name)
    if released:
        rooms.change_phone(room, released, phone)
        rooms.heard_from(phone)
        return
    if len(room.members) >= (MAX_MEMBERS if room.kind == "hosted" else room.seats):
        raise MeldError("That room is full.")
    member = _new_member(rooms, phone, name)
    room.joined = True
    rooms.admit(room, member)


def invite(rooms: Rooms, phone: str, name: str, mode: str, theme: str) -> None:
    """C-5: a friend room, with its maker in it."""
    plan = _classic_plan(mode, theme)
    if word_filter(rooms.desk.store).blocks(theme):
        raise MeldError("The word filter does not allow that Theme. Choose another, or leave it empty.")
    member = _new_member(rooms, phone, name)
    rooms.admit(rooms.new("friend", plan), member)


def find_stranger(rooms: Rooms, phone: str, name: str, mode: str) -> None:
    """C-4, T-3, TH-2."""
    plan = _classic_plan(mode, secrets.choice(BUILT_IN_THEMES))
    member = _new_member(rooms, phone, name)
    waiting = (r for r in rooms.open.values() if r.kind == "stranger" and r.plan.mode == mode and not r.game_id)
    rooms.admit(next(waiting, None) or rooms.new("stranger", plan), member)


def _room_with(rooms: Rooms, code: str, address: str) -> Room:
    now = rooms.desk.clock()
    rooms.wrong_codes = [(tried, source) for tried, source in rooms.wrong_codes if tried >= now - 60]
    if sum(source == address for _, source in rooms.wrong_codes) >= WRONG_CODES:
        raise MeldError("Too many wrong codes. Wait a minute, then try again.")
    room = rooms.open.get("".join(code.split()))
    if room is None or room.kind == "stranger" or room.ended:
        rooms.wrong_codes.append((now, address))
        raise MeldError("No room has that code. Check its six digits; a code expires after five minutes unused.")
    return room


def _classic_plan(mode: str, theme: str) -> Plan:
    rules = mode_named(mode)
    if rules.family != "classic":
        raise MeldError(f"{rules.title} is hosted from the laptop. Ask the facilitator for the room's code.")
    plan = Plan(mode, {"theme": theme} if theme.strip() else {})
    checked_settings(mode, rules.players[0], plan.settings)
    return plan


def _named(rooms: Rooms, members: list[Member], name: str) -> Member | None:
    names = roster.names_of(rooms.desk.store, [member.player_id for member in members])
    return dict(zip(map(normalise, names), members, strict=True)).get(normalise(name))


def _new_member(rooms: Rooms, phone: str, name: str) -> Member:
    store, name = rooms.desk.store, roster.checked_name(name, "Your name")
    if _named(rooms, [member for room in rooms.open.values() for member in room.members], name):
        raise MeldError(
            "That name is already in a room. Add an initial, or if it is you, ask the host to free your seat."
        )
    return Member(phone, roster.enrol(store, roster.current_playtest(store).id, [name])[0].id)
