"""All open rooms: their members and their games. They outlast a restart of the app.

Silence never takes anyone out of a game. A player leaves by their own press, or by the facilitator's. So the
members of the laptop's room are tonight's people: silent ones lapse only when a new evening begins.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import date

import msgspec

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.play import room_clock
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import EVERYONE, LAPTOP, Desk, GameSetup, Showing, leavers_of, people_of
from meld_lab.play.live import LiveGame
from meld_lab.play.presence import LONG_GONE_SECONDS
from meld_lab.play.room import MAX_MEMBERS, Kind, Member, Room
from meld_lab.store import feedback, roster
from meld_lab.store.database import Store
from meld_lab.store.evenings import tonight
from meld_lab.store.state import StateKey
from meld_lab.store.word_filter import word_filter
from meld_lab.words.seeds import general_seeds

MAX_ROOMS = 20
CODE_SECONDS = 300  # C-5
STRANGER_SECONDS = 12  # C-4
RESULT_SECONDS = 9
"""From the end of a game that the plan needs rated until its questions come up: the last Reveal, and the result."""
_ROOMS = StateKey("rooms", list[Room], [], analysed=False)
_RELEASED = "released:"
_FAREWELLS_KEPT = 200
_RULED_OUT = "The host marked you as having left. Join again to play."


class Rooms:
    """Call every method but `heard_from` and `in_use` with the desk's lock held."""

    def __init__(
        self, desk: Desk, on_arrival: Callable[[Store, str, bool], None], addresses: JoinAddresses | None = None
    ) -> None:
        """`on_arrival` hears the id of each player who joins the laptop's room (true) or leaves it (false)."""
        self.desk, self._presence, self._on_arrival = desk, desk.presence, on_arrival
        stored = desk.store.get(_ROOMS)
        self.open = {room.code: room for room in stored}
        self.addresses = addresses or JoinAddresses(list)
        self.wrong_codes: list[tuple[float, str]] = []
        """When, and from which address, a phone has lately tried a code that no room has."""
        self.new_names: list[tuple[float, str]] = []
        """When, and from which phone, a name has lately been added to the lab."""
        self.looked_up: dict[str, str] = {}
        """The code that each phone on its home screen has last given."""
        self._opened = dict.fromkeys(self.open, desk.clock())
        self._announced: dict[str, object] = {}
        self._farewells: dict[str, str] = {}
        self._checked = (-1, "")
        self._from_store: object = None
        for room in stored:
            if room.game_id and not desk.reopen(room.game_id):
                room.game_id = None
        if desk.showing and desk.showing.kind == "room" and desk.showing.name not in self.open:
            desk.showing = None

    # Looking things up

    def room_of(self, phone: str) -> Room | None:
        return next((room for room in list(self.open.values()) if room.member(phone)), None)

    def hosted(self) -> Room | None:
        """The laptop's room."""
        return next((room for room in list(self.open.values()) if room.kind == "hosted" and not room.table), None)

    def tables(self) -> list[Room]:
        """Those that the laptop's room has sent its phones to."""
        return [room for room in self.open.values() if room.table]

    def main_of(self, room: Room) -> Room:
        """The room that a table belongs to. Any other room is its own."""
        return (room.table and self.hosted()) or room

    def with_tables(self, room: Room) -> list[Room]:
        return [room, *self.tables()] if room is self.hosted() else [room]

    def at_hand(self) -> list[Member]:
        """Who can be seated for the next game of the laptop's room, whether or not their phone is locked."""
        rooms = self.with_tables(main) if (main := self.hosted()) else []
        members = [member for room in rooms for member in room.members if not self._why_gone(room, member)]
        return [member for member in members if not (main and self._came_another_evening(main, member))]

    def gone_home(self) -> list[Member]:
        """Who is still a member of the laptop's room, and will be dropped before its next game."""
        rooms = self.with_tables(main) if (main := self.hosted()) else []
        return [member for room in rooms for member in room.members if self._why_gone(room, member)]

    def is_shown(self, room: Room) -> bool:
        return self.desk.showing == Showing("room", room.code)

    def game_of(self, room: Room) -> LiveGame | None:
        if room.game_id:
            return self.desk.game(room.game_id)
        return self.desk.practice if self.is_shown(room) else None

    def in_play(self, room: Room) -> bool:
        """There, or at one of its tables."""
        return any(game and game.state.result is None for game in map(self.game_of, self.with_tables(room)))

    def laptop_in_play(self) -> bool:
        """Whether a game is running on the laptop's keyboard, or in its room."""
        game, room = self.desk.shown_game(), self.hosted()
        return bool((game and not game.state.result) or (room and self.in_play(room)))

    def seat_of(self, room: Room, member: Member) -> int | None:
        game = self.game_of(room)
        players = game.state.setup.players if game else ()
        return players.index(member.player_id) if member.player_id in players else None

    def is_playing(self, room: Room, member: Member) -> bool:
        game, seat = self.game_of(room), self.seat_of(room, member)
        if game is None or seat is None or game.state.result:
            return False
        return seat not in game.state.left and seat not in game.state.eliminated

    def age(self, room: Room) -> float:
        return self.desk.clock() - self._opened[room.code]

    def flagged(self, room: Room) -> set[str]:
        """The players whose names the word filter would refuse."""
        names = roster.names_by_id(self.desk.store, [member.player_id for member in room.members])
        words = word_filter(self.desk.store)
        return {player for player, name in names.items() if words.blocks(name)}

    # Who is there

    def heard_from(self, phone: str) -> None:
        main = self.hosted()
        if self.room_of(phone) or (main and any(member.phone == phone for member in main.lapsed)):
            self._presence.heard_from(phone)

    def is_connected(self, member: Member) -> bool:
        return self._presence.is_connected(member.phone)

    def away(self, room: Room) -> list[Member]:
        return [member for member in room.members if not self.is_connected(member)]

    def is_long_gone(self, member: Member) -> bool:
        return member.phone.startswith(_RELEASED) or self._presence.silence(member.phone) > LONG_GONE_SECONDS

    def can_be_taken_over(self, room: Room, member: Member) -> bool:
        """Whether a phone that joins under the member's name gets their seat. In a hosted game that needs `release`."""
        if not self.is_playing(room, member):
            return self._presence.is_long_silent(member.phone)
        return member.phone.startswith(_RELEASED) if room.kind == "hosted" else self.is_long_gone(member)

    def in_use(self) -> bool:
        """Whether phones are in a room, or are expected in the laptop's."""
        return bool(self.addresses.urls()) and any(
            room.kind == "hosted" or not all(map(self.is_long_gone, room.members)) for room in list(self.open.values())
        )

    def farewell(self, phone: str) -> str:
        """Why the phone is no longer in a room, if that was not its own doing."""
        return self._farewells.get(phone, "")

    # Opening, joining and leaving

    def new(self, kind: Kind, setup: GameSetup) -> Room:
        self.make_space()
        while (code := str(100_000 + secrets.randbelow(900_000))) in self.open:
            pass
        self._opened[code] = self.desk.clock()
        return self.open.setdefault(code, Room(code, kind, setup, evening=self._tonight()))

    def make_space(self) -> None:
        """For one more room. An abandoned one goes, first one with no game in play; its game stays stored."""
        if len(self.open) < MAX_ROOMS:
            return
        rooms = [r for r in self.open.values() if r.kind != "hosted" and all(map(self.is_long_gone, r.members))]
        if not rooms:
            raise MeldError(f"{MAX_ROOMS} rooms are open, which is the most there can be. Wait for one to close.")
        self._remove(min(rooms, key=self.in_play), "Everyone was away, so your room made way for another.")

    def host(self, setup: GameSetup, end_game: bool = False, planned: bool = False) -> Room:
        """Show the laptop's one room, set up for a new game. Its code stays, and its members come back from tables."""
        room = self.hosted() or self.new("hosted", setup)
        for each in self.with_tables(room):
            if (game := self.game_of(each)) and not game.state.result and not game.practice:
                if not end_game:
                    raise MeldError(f"Room {room.code} is in the middle of a game. Go on with it, or end it first.")
                game.do(c.End())
        self._begin_evening(room)
        for each in self.with_tables(room):
            self._drop_the_gone(each)
            self._ask_for_ratings(each)
            room.last_game_id = each.game_id or room.last_game_id
        for table in self.tables():
            room.members += table.members
            del self.open[table.code], self._opened[table.code]
        room.setup, room.game_id, room.planned = setup, None, planned
        room.playtest_id = roster.current_playtest(self.desk.store).id
        for place, member in enumerate(room.members):
            member.team, member.watching, member.latecomer = 0, place >= room.seats and not planned, False
        self.changed(room)
        self.desk.show(Showing("room", room.code))
        self.desk.announce(EVERYONE)  # Phones that were at a table follow another code.
        return room

    def _why_gone(self, room: Room, member: Member) -> str:
        """What to tell a member who is not to be seated again. Empty for one who is."""
        if (game := self.game_of(room)) and self._was_ruled_out(game, member):
            return _RULED_OUT
        if room.playtest_id != roster.current_playtest_id(self.desk.store) and not self.is_connected(member):
            return "You were away when the host opened the room again. Join again to play."
        return ""

    def _drop_the_gone(self, room: Room) -> None:
        for member in list(room.members):
            if farewell := self._why_gone(room, member):
                self._drop(room, member, farewell)

    def _begin_evening(self, main: Room) -> None:
        """Part with the members of an earlier evening. That says nothing on whether they are coming to this one."""
        if self.in_play(main) or main.evening == self._tonight():  # In this order, a word costs no query.
            return
        places = self.with_tables(main)
        for room in places:
            for member in [member for member in room.members if self._came_another_evening(main, member)]:
                self._part_with(member.phone, "Welcome back. Join again to play this evening.")
                room.members.remove(member)
                main.lapsed = [*main.lapsed, Member(member.phone, member.player_id)][-MAX_MEMBERS:]
        if main.lapsed and not any(room.members for room in places):  # Nobody is left to see the last game or rate it.
            if any(map(self.is_shown, places)):
                self.desk.show(None)
            for table in places[1:]:
                del self.open[table.code], self._opened[table.code]
            main.game_id, main.last_game_id, main.rated = None, None, False
        main.evening = self._tonight()
        self.changed(main)
        self.desk.announce(EVERYONE)

    def _came_another_evening(self, main: Room, member: Member) -> bool:
        return main.evening != self._tonight() and self._presence.is_long_silent(member.phone)

    def _tonight(self) -> date:
        return tonight(self.desk.store, self.desk.clock.wall())

    def _ask_for_ratings(self, room: Room) -> None:
        """Once, and only after a game that the plan needs rated."""
        if room.rated and (game := self.game_of(room)):
            stayed = [player for player in people_of(game) if player not in leavers_of(game) and game.state.history]
            asked = {form.player_id for form in feedback.forms(game.store) if form.game_id == game.row.id}
            feedback.save_forms(
                game.store, *(feedback.RatingForm(game.row.id, each) for each in stayed if each not in asked)
            )
            room.rated = False
            self.changed(room)

    def admit(self, room: Room, member: Member) -> None:
        member.watching = len(room.playing) >= room.seats and not room.planned
        member.latecomer = room.game_id is not None and not self.is_playing(room, member)
        room.joined = room.joined or bool(room.members)
        room.members.append(member)
        if main := self.hosted():
            main.lapsed = [
                old for old in main.lapsed if old.phone != member.phone and old.player_id != member.player_id
            ]
        self._note_arrival(room, member, here=True)
        self._farewells.pop(member.phone, None)
        self.heard_from(member.phone)
        filled = room.game_id is None and not member.watching and len(room.playing) == room.seats
        if filled and room.kind != "hosted":  # A host may want to teach the game, or practise it, first.
            self.start(room)
        else:
            self.changed(room)

    def release(self, room: Room, member: Member) -> None:
        """Let whichever phone next joins under the member's name have their seat."""
        self.change_phone(room, member, _RELEASED + member.player_id)

    def change_phone(self, room: Room, member: Member, phone: str) -> None:
        self._part_with(member.phone, "Your seat was freed for another phone. Join under your name to take it back.")
        member.phone = phone
        self._farewells.pop(phone, None)
        if not phone.startswith(_RELEASED):
            self.heard_from(phone)
            game = self.game_of(room)
            member.latecomer = member.latecomer or bool(game and member.player_id in leavers_of(game))
            self._note_arrival(room, member, here=True)
        self.changed(room)

    def leave(self, room: Room, member: Member, farewell: str = "") -> None:
        game, seat = self.game_of(room), self.seat_of(room, member)
        if game and seat is not None and self.is_playing(room, member):
            game.do(c.Leave(seat))
        self._drop(room, member, farewell)
        room.ended = room.kind == "friend" or (room.kind == "stranger" and game is not None)  # C-5
        if room.members or room.kind == "hosted":
            self.changed(room)
        else:
            self.close(room)

    def remove(self, room: Room, member: Member) -> None:
        self.leave(room, member, f"The host took you out of room {self.main_of(room).code}.")

    def close(self, room: Room) -> None:
        """With its tables; or for a table, with the room that it belongs to."""
        main = self.main_of(room)
        for each in reversed(self.with_tables(main)):
            if (game := self.game_of(each)) and not game.state.result:
                game.do(c.End())
            self._remove(each, f"The host closed room {main.code}.")

    def _remove(self, room: Room, farewell: str) -> None:
        del self.open[room.code], self._opened[room.code]
        for member in room.members:
            if self._why_gone(room, member):
                self._note_arrival(room, member, here=False)
            self._part_with(member.phone, farewell)
        self.changed(room)
        if self.is_shown(room):
            self.desk.show(None)
        self.desk.announce(EVERYONE)

    def _drop(self, room: Room, member: Member, farewell: str) -> None:
        room.members.remove(member)
        self._note_arrival(room, member, here=False)
        self._part_with(member.phone, farewell)

    def _note_arrival(self, room: Room, member: Member, here: bool) -> None:
        if room.kind == "hosted":
            self._on_arrival(self.desk.store, member.player_id, here)

    def _part_with(self, phone: str, farewell: str) -> None:
        self._presence.forget(phone)
        self._farewells = dict([*self._farewells.items(), (phone, farewell)][-_FAREWELLS_KEPT:])

    # Games

    def start(self, room: Room, seated: Sequence[str] = ()) -> LiveGame:
        """The room's first game, or its next. Without `seated` it seats its own members."""
        setup, last = room.setup, self.desk.game(room.game_id) if room.game_id else None
        if room.kind == "stranger":
            setup = msgspec.structs.replace(setup, ai=room.seats - len(room.members))
        players = seated or (self.rematch_players(room, last) if last else room.seating())
        game = self.desk.start(setup, players, "room", last)
        for member in [member for member in room.members if last and self._was_ruled_out(last, member)]:
            self._drop(room, member, _RULED_OUT)
        room.game_id, room.last_game_id = game.row.id, room.game_id or room.last_game_id
        for member in room.members:
            member.watching = member.player_id not in players
            member.latecomer = member.watching and (member.latecomer or self._sits_out(last, member))
        room.proof = secrets.choice(general_seeds()) if setup.rules.ends_on_match and room.kind != "stranger" else ""
        if self.is_shown(room):
            self.desk.practice = None
        room.planned = False
        self.changed(room)
        return game

    def rematch_players(self, room: Room, last: LiveGame) -> list[str]:
        wanting = [m for m in room.members if (m.latecomer or not m.watching) and not self._was_ruled_out(last, m)]
        return room.setup.reseated(people_of(last), [member.player_id for member in wanting])

    def _was_ruled_out(self, game: LiveGame, member: Member) -> bool:
        """Whether the facilitator said that they had left. Whoever left by their own press and came back has not."""
        return member.player_id in leavers_of(game) and not member.latecomer

    def _sits_out(self, last: LiveGame | None, member: Member) -> bool:
        """Whether a member without a seat played the last game to its end, and so waits for the next."""
        return last is not None and member.player_id in set(people_of(last)).difference(leavers_of(last))

    def practise(self, room: Room) -> None:
        """Play a practice Round in the lobby of the room on the laptop."""
        self.desk.start_practice(room.setup, room.seating(), "room")

    # Keeping up

    def changed(self, room: Room) -> None:
        """Store the rooms. The next tick announces the change."""
        self.redraw(room)
        self.desk.store.put(_ROOMS, list(self.open.values()))

    def redraw(self, room: Room) -> None:
        self._announced.pop(room.code, None)

    def follow_store(self) -> None:
        """Redraw every screen if a name in play, or the store's warning, has changed, whoever changed it."""
        store = self.desk.store
        if (store.revision, store.warning) == self._checked:
            return
        self._checked = store.revision, store.warning
        players = {player for game in self.desk.games() for player in game.state.setup.players}
        players.update(member.player_id for room in self.open.values() for member in room.members)
        found = roster.names_of(store, sorted(players)), store.warning
        if found != self._from_store:
            self._from_store = found
            self.desk.refresh()

    def tick(self, room: Room, read_until: float | None = None) -> None:
        """Do whatever is due in the room, and announce any change. Messages since `read_until` are still unread."""
        if room.code not in self.open:
            return
        if room is self.hosted():
            self._begin_evening(room)
        for member in filter(self.is_connected, room.lapsed):
            self.admit(room, member)
            self.desk.announce(EVERYONE)
        game = self.game_of(room)
        if game is None:
            self._tick_lobby(room)
        elif not game.state.result:
            players = {seat: m.phone for m in room.members if (seat := self.seat_of(room, m)) is not None}
            room_clock.tick(game, players, self._presence, read_until, hosted=room.kind == "hosted")
        elif self.desk.clock() > max(game.lane_since.values()) + RESULT_SECONDS:
            self._ask_for_ratings(room)
        if game and room_clock.practice_is_over(game):
            self.desk.practice = None
        game = self.game_of(room)
        progress = game and (game.row.id, game.logged, game.write_error, game.resumes_at, room_clock.lingering(game))
        seen = self.away(room), progress, self.addresses.urls()
        if room.code in self.open and seen != self._announced.get(room.code):
            self._announced[room.code] = seen
            self.desk.announce(room.code)
            if room.kind == "hosted":
                self.desk.announce(LAPTOP)

    def _tick_lobby(self, room: Room) -> None:
        if room.kind == "friend" and not room.joined and self.age(room) >= CODE_SECONDS:
            self._remove(room, "Nobody joined within five minutes, so the room's code expired. Open another.")
        elif room.kind == "stranger" and self.age(room) >= STRANGER_SECONDS:
            for member in self.away(room):
                self.leave(room, member, "Your phone was away, so the search stopped. Look for a stranger again.")
            if room.members:
                self.start(room)
