"""A phone's ways into a room: by its code, by inviting friends, or as a stranger. Hold the desk's lock."""

import secrets

from meld_engine.errors import MeldError
from meld_engine.registry import checked_settings, mode_named
from meld_lab.play.desk import GameSetup
from meld_lab.play.room import MAX_MEMBERS, Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.store import roster, roster_records
from meld_lab.store.word_filter import word_filter
from meld_lab.words.seeds import BUILT_IN_THEMES

WRONG_CODES = 5
"""A minute, from one address."""
NEW_NAMES_A_PHONE, NEW_NAMES = 4, 2 * MAX_MEMBERS
"""An hour: from one phone, and from all together."""
_LOOK_UPS_KEPT = 200
_NAME_IN_USE = "That name is already in a room. Add an initial, or if it is you, ask the host to free your seat."


def look_up(rooms: Rooms, phone: str, code: str, address: str) -> Room:
    """The room that has this code. A wrong one counts once, though it is looked up as typed and again to join."""
    code, now = "".join(code.split()), rooms.desk.clock()
    rooms.wrong_codes = [(tried, source) for tried, source in rooms.wrong_codes if tried >= now - 60]
    if sum(source == address for _, source in rooms.wrong_codes) >= WRONG_CODES:
        raise MeldError("Too many wrong codes. Wait a minute, then try again.")
    before = rooms.looked_up.pop(phone, None)
    rooms.looked_up = dict([*rooms.looked_up.items(), (phone, code)][-_LOOK_UPS_KEPT:])
    room = rooms.open.get(code)
    if room is None or room.kind == "stranger" or room.ended or room.table:
        if code != before:
            rooms.wrong_codes.append((now, address))
        raise MeldError("No room has that code. Check its six digits; a code expires after five minutes unused.")
    return room


def expected(rooms: Rooms, phone: str) -> dict[str, str]:
    """By id, the names that a phone can tap once it has the code of the laptop's room.

    They are the roster's, but for those who refused consent and those whose seat is in use.
    """
    store, main = rooms.desk.store, rooms.hosted()
    if main is None or rooms.looked_up.get(phone) != main.code:
        return {}
    taken = [each.player_id for room in rooms.open.values() for each in room.members if not _is_free(rooms, room, each)]
    hidden = {*roster.person_ids(store, taken), *roster_records.declined(store)}
    people = roster.roster(store, roster.current_playtest_id(store))
    offered = [person for person in people if person.id not in hidden][:MAX_MEMBERS]
    return {person.id: person.name for person in sorted(offered, key=lambda person: person.name.casefold())}


def join_as(rooms: Rooms, phone: str, person: str) -> None:
    """A tap on a name. Between games it takes back a seat even if its phone has only just gone quiet."""
    main = rooms.hosted()
    if main is None or person not in expected(rooms, phone):
        raise MeldError(
            "That player has just joined from another phone. If that is a slip, ask the host to remove them."
        )
    for each in rooms.with_tables(main):
        if member := _member_for(rooms, each, person):
            rooms.change_phone(each, member, phone)
            return
    _check_space(rooms, main)
    rooms.admit(main, Member(phone, person))


def join(rooms: Rooms, phone: str, name: str, code: str, address: str) -> None:
    room = look_up(rooms, phone, code, address)
    person = _person_named(rooms, phone, name)
    for each in rooms.with_tables(room):
        if (member := _member_for(rooms, each, person)) and rooms.can_be_taken_over(each, member):
            _enrol(rooms, phone, name, person)
            rooms.change_phone(each, member, phone)
            return
        if member and person in expected(rooms, phone):
            raise MeldError("That name has a seat here. If it is yours, tap your name. Otherwise add an initial.")
    _check_space(rooms, room)
    _check_free(rooms, person, room)
    rooms.admit(room, _enrol(rooms, phone, name, person))


def follow_link(rooms: Rooms, phone: str, code: str, address: str) -> None:
    """Move a phone from its room to the one whose link it has opened, unless it has a game to finish."""
    old = rooms.room_of(phone)
    member = old.member(phone) if old else None
    if old is None or member is None or rooms.main_of(old).code == code:
        return
    room = look_up(rooms, phone, code, address)
    if rooms.is_playing(old, member):
        raise MeldError("You are in a game. To join the other room, leave this one and open the link again.")
    person = roster.person_ids(rooms.desk.store, [member.player_id])[0]
    if any(_member_for(rooms, each, person) for each in rooms.with_tables(room)):
        raise MeldError(_NAME_IN_USE)
    _check_space(rooms, room)
    rooms.leave(old, member)
    rooms.admit(room, Member(phone, member.player_id))


def invite(rooms: Rooms, phone: str, name: str, mode: str, theme: str) -> None:
    """C-5: a friend room, with its maker in it."""
    setup = _classic_setup(mode, theme)
    if word_filter(rooms.desk.store).blocks(theme):
        raise MeldError("The word filter does not allow that Theme. Choose another, or leave it empty.")
    _check_free(rooms, person := _person_named(rooms, phone, name))
    rooms.make_space()
    member = _enrol(rooms, phone, name, person)
    rooms.admit(rooms.new("friend", setup), member)


def find_stranger(rooms: Rooms, phone: str, name: str, mode: str) -> None:
    """C-4, T-3, TH-2."""
    setup = _classic_setup(mode, secrets.choice(BUILT_IN_THEMES))
    waiting = (r for r in rooms.open.values() if r.kind == "stranger" and r.setup.mode == mode and not r.game_id)
    room = next(waiting, None)
    _check_free(rooms, person := _person_named(rooms, phone, name), room)
    if room is None:
        rooms.make_space()
    member = _enrol(rooms, phone, name, person)
    rooms.admit(room or rooms.new("stranger", setup), member)


def _classic_setup(mode: str, theme: str) -> GameSetup:
    rules = mode_named(mode)
    if not rules.ends_on_match:
        raise MeldError(f"{rules.title} is hosted from the laptop. Ask the facilitator for the room's code.")
    setup = GameSetup(mode, {"theme": theme} if theme.strip() else {})
    checked_settings(mode, rules.players[0], setup.settings)
    return setup


def _check_space(rooms: Rooms, room: Room) -> None:
    members = sum(len(each.members) for each in rooms.with_tables(room))
    if members >= (MAX_MEMBERS if room.kind == "hosted" else room.seats):
        raise MeldError("That room is full.")


def _person_named(rooms: Rooms, phone: str, name: str) -> str | None:
    """None for a new name, if the phone may add one. It stores nothing, since the phone may yet be refused."""
    store, now = rooms.desk.store, rooms.desk.clock()
    person = roster.person_named(store, roster.current_playtest_id(store), roster.checked_name(name, "Your name"))
    rooms.new_names = [(added, source) for added, source in rooms.new_names if added > now - 3600]
    own = sum(source == phone for _, source in rooms.new_names)
    if person is None and (own >= NEW_NAMES_A_PHONE or len(rooms.new_names) >= NEW_NAMES):
        raise MeldError("Too many new names. Use one that you have had, or ask the host to put yours on the roster.")
    return person


def _enrol(rooms: Rooms, phone: str, name: str, person: str | None) -> Member:
    store = rooms.desk.store
    (player,) = roster.enrol(store, roster.current_playtest(store).id, [name])
    if person is None:
        rooms.new_names.append((rooms.desk.clock(), phone))
    return Member(phone, player.id)


def _member_for(rooms: Rooms, room: Room, person: str | None) -> Member | None:
    people = roster.person_ids(rooms.desk.store, [member.player_id for member in room.members])
    return dict(zip(people, room.members, strict=True)).get(person or "")


def _is_free(rooms: Rooms, room: Room, member: Member) -> bool:
    between_games = room.kind == "hosted" and not rooms.is_playing(room, member)
    return rooms.can_be_taken_over(room, member) or (between_games and not rooms.is_connected(member))


def _check_free(rooms: Rooms, person: str | None, joining: Room | None = None) -> None:
    """A name is free again for other rooms once the phone that has it is long gone."""
    for room in rooms.open.values():
        member = _member_for(rooms, room, person)
        if member and (
            rooms.main_of(room) is joining or not (rooms.is_long_gone(member) or rooms.can_be_taken_over(room, member))
        ):
            raise MeldError(_NAME_IN_USE)
