"""All open rooms: their members, their games, and what time does to them. They outlast a restart of the app."""

import secrets

import msgspec

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.steps import lane_step
from meld_lab.play import room_clock
from meld_lab.play.desk import LAPTOP, Desk, Plan, Showing
from meld_lab.play.live import LiveGame
from meld_lab.play.presence import Presence
from meld_lab.play.room import Kind, Member, Room
from meld_lab.words.seeds import general_seeds

MAX_ROOMS = 20
CODE_SECONDS = 300  # C-5
STRANGER_SECONDS = 12  # C-4
RETURN_SECONDS = 10
"""After a restart of the app: how long the first phone back waits for the others."""
RELEASED = "released:"


class Rooms:
    """Call every method with the desk's lock held."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        stored = msgspec.convert(desk.store.preference("rooms", []), list[Room])
        self.open = {room.code: room for room in stored}
        self.wrong_codes: list[tuple[float, str]] = []
        """When, and from which address, a phone has lately tried a code that no room has."""
        self._started = desk.clock()
        self._opened: dict[str, float] = {}
        self._presence = Presence(desk.clock)
        self._first_back: dict[str, float] = {}
        self._shown: dict[str, object] = {}

    def room_of(self, phone: str) -> Room | None:
        return next((room for room in self.open.values() if room.member(phone)), None)

    def game_of(self, room: Room) -> LiveGame | None:
        return self.desk.game(room.game_id) if room.game_id else None

    def seat_of(self, room: Room, member: Member) -> int | None:
        game = self.game_of(room)
        players = game.state.setup.players if game else ()
        return players.index(member.player_id) if member.player_id in players else None

    def heard_from(self, phone: str) -> None:
        if self.room_of(phone):
            self._presence.heard_from(phone)

    def is_connected(self, member: Member) -> bool:
        return self._presence.is_connected(member.phone)

    def age(self, room: Room) -> float:
        return self.desk.clock() - self._opened.get(room.code, self._started)

    def new(self, kind: Kind, plan: Plan) -> Room:
        if len(self.open) >= MAX_ROOMS:
            raise MeldError(f"{MAX_ROOMS} rooms are open, which is the most there can be. Wait for one to close.")
        while (code := str(100_000 + secrets.randbelow(900_000))) in self.open:
            pass
        self._opened[code] = self.desk.clock()
        return self.open.setdefault(code, Room(code, kind, plan))

    def host(self, plan: Plan) -> Room:
        """A room on the laptop. Those still in its last one, between games, stay for this."""
        idle = [room for room in self.open.values() if room.kind == "hosted" and not self._in_play(room)]
        room = idle[-1] if idle else self.new("hosted", plan)
        room.plan, room.game_id, self._opened[room.code] = plan, None, self.desk.clock()
        for place, member in enumerate(room.members):
            member.team, member.watching = 0, place >= room.seats
        self.changed(room)
        self.desk.show(Showing("room", room.code))
        return room

    def admit(self, room: Room, member: Member) -> None:
        member.watching = len(room.playing) >= room.seats
        room.members.append(member)
        self.heard_from(member.phone)
        if room.classic and room.game_id is None and not member.watching and len(room.playing) == room.seats:
            self.start(room)
        else:
            self.changed(room)

    def release(self, room: Room, member: Member) -> None:
        """Let whichever phone next joins under the member's name have their seat."""
        self.change_phone(room, member, RELEASED + member.player_id)

    def change_phone(self, room: Room, member: Member, phone: str) -> None:
        self._presence.forget(member.phone)
        member.phone = phone
        self.changed(room)

    def start(self, room: Room) -> None:
        """The room's first game, or its next."""
        plan = room.plan
        if room.kind == "stranger":
            plan = msgspec.structs.replace(plan, ai=room.seats - len(room.members))
        room.game_id = self.desk.start(plan, room.seating(), "room", self.game_of(room)).row.id
        room.proof = secrets.choice(general_seeds()) if room.classic and room.kind != "stranger" else ""
        self.changed(room)

    def leave(self, room: Room, member: Member) -> None:
        game, seat = self.game_of(room), self.seat_of(room, member)
        if (
            game
            and not game.state.result
            and seat is not None
            and seat not in {*game.state.left, *game.state.eliminated}
        ):
            game.do(c.Leave(seat))
        room.members.remove(member)
        self._presence.forget(member.phone)
        room.ended = room.kind == "friend" or (room.kind == "stranger" and game is not None)  # C-5
        if room.members or room.kind == "hosted":
            self.changed(room)
        else:
            self.close(room)

    def close(self, room: Room) -> None:
        game = self.game_of(room)
        if game and not game.state.result:
            game.do(c.End())
        del self.open[room.code]
        for by_code in (self._opened, self._first_back, self._shown):
            by_code.pop(room.code, None)
        for member in room.members:
            self._presence.forget(member.phone)
        self.changed(room)
        if self.desk.showing == Showing("room", room.code):
            self.desk.show(None)

    def changed(self, room: Room) -> None:
        self.desk.store.set_preference("rooms", msgspec.to_builtins(list(self.open.values())))
        self._announce(room)

    def _announce(self, room: Room) -> None:
        self.desk.announce(room.code)
        if self.desk.showing == Showing("room", room.code):
            self.desk.announce(LAPTOP)

    def tick(self, room: Room) -> None:
        """Do whatever is due in the room."""
        game = self.game_of(room)
        if game is None and room.kind != "stranger" and not room.joined and self.age(room) >= CODE_SECONDS:
            self.close(room)
            return
        needed = self._needed(room)
        for member in list(room.members):
            if self._presence.has_left(member.phone, member.player_id in needed):
                self.leave(room, member)
                needed = self._needed(room)
        connected = [member for member in room.members if self.is_connected(member)]
        if game and not game.state.result:
            seats = [seat for member in connected if (seat := self.seat_of(room, member)) is not None]
            if game.state.paused and (game.cut_off or room.kind != "hosted"):
                self._resume_once_back(room, game, seats)
            room_clock.advance(game, seats)
        elif game is None and room.kind == "stranger" and room.members and self.age(room) >= STRANGER_SECONDS:
            self.start(room)
        shown = [member.phone for member in connected], game and (game.logged, room_clock.lingering(game))
        if room.code in self.open and shown != self._shown.get(room.code):
            self._shown[room.code] = shown
            self._announce(room)

    def _resume_once_back(self, room: Room, game: LiveGame, seats: list[int]) -> None:
        if not seats:
            self._first_back.pop(room.code, None)
            return
        waited = self.desk.clock() - self._first_back.setdefault(room.code, self.desk.clock())
        if waited >= RETURN_SECONDS or _wanted(game) <= set(seats):
            del self._first_back[room.code]
            game.do(c.Resume())

    def _needed(self, room: Room) -> set[str]:
        """The players whose silence holds the room up. The laptop's room has a host, who can see who is away."""
        if room.kind != "hosted":
            return {member.player_id for member in room.members if room.kind == "stranger" or room.joined}
        game = self.game_of(room)
        if game is None or game.state.result or game.state.paused:
            return set()
        return {game.state.setup.players[seat] for seat in _wanted(game)}

    def _in_play(self, room: Room) -> bool:
        game = self.game_of(room)
        return game is not None and game.state.result is None


def _wanted(game: LiveGame) -> set[int]:
    """The people who have a part in the present Stage, turn or race."""
    state = game.state
    lanes = [lane for lane in range(len(state.lanes)) if state.lanes[lane].round or lane_step(state, lane)]
    return {seat for lane in lanes for seat in game.rules.in_round(state, lane)} - set(state.setup.ai)
