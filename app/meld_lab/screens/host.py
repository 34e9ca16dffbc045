"""What the laptop can do with a room that it hosts."""

from meld_engine.errors import MeldError
from meld_lab.play.desk import Showing
from meld_lab.play.room import Member, Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens.lobby import Invitation, invitation
from meld_lab.screens.parts import Actions, Message, Part
from meld_lab.screens.room_game import ruling
from meld_lab.store.roster import names_by_id

_WATCH = -1


class Hosting(Part, frozen=True):
    invitation: Invitation
    other_urls: list[str]
    flagged: dict[str, str]
    """The names that the word filter would refuse, by player."""
    silent: list[int]
    """The seats whose phones are away."""


def hosting(rooms: Rooms, room: Room, seats_people: bool) -> Hosting:
    game, invited, lasting = rooms.game_of(room), invitation(rooms, room), {}
    actions: Actions = {
        "remove": lambda message: rooms.remove(room, _member(room, message.text())),
        "close": lambda _: rooms.desk.show(None),
        "close_room": lambda _: rooms.close(room),
    }
    if seats_people:
        actions["start"] = lambda _: rooms.start(room)
        actions["practise"] = lambda _: rooms.practise(room)
        actions["place"] = lambda message: _place(rooms, room, message)
    if game is None:
        actions["address"] = lambda message: rooms.addresses.choose(message.text())
    else:
        actions |= ruling(game)
        actions["release"] = lambda message: rooms.release(room, _member(room, message.text()))
        if room.table:
            actions["all_tables"] = lambda _: rooms.desk.show(Showing("room", invited.code))
            lasting["all_tables"] = game.row.id
        elif game.state.result and not game.practice:
            actions["rematch"] = lambda _: rooms.start(room)
    return Hosting(
        invited,
        [url for url in rooms.addresses.urls() if url != invited.url],
        names_by_id(rooms.desk.store, sorted(rooms.flagged(room))),
        [seat for member in rooms.away(room) if (seat := rooms.seat_of(room, member)) is not None],
        actions=actions,
        lasting=lasting,
    )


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
