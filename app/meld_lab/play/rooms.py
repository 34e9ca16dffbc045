"""All open rooms: opening, joining, leaving, and what time does to them. They outlast a restart of the app."""

import secrets
from collections import deque

import msgspec

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.registry import checked_settings, mode_named
from meld_engine.words import normalise
from meld_lab.play import room_clock
from meld_lab.play.ai import play_ai_seats
from meld_lab.play.desk import LAPTOP, Desk, Plan, Showing
from meld_lab.play.live import LiveGame
from meld_lab.play.room import MAX_MEMBERS, Kind, Member, Room
from meld_lab.store import roster
from meld_lab.words.seeds import general_seeds

MAX_ROOMS = 20
CODE_SECONDS = 300  # C-5
STRANGER_SECONDS = 12  # C-4
GRACE_SECONDS = 90
"""A phone that is gone for longer has left."""
CONNECTED_SECONDS = 8
"""Phones report every three seconds."""
WRONG_CODES = 5
"""A minute, from one address."""


class Rooms:
    """Call every method with the desk's lock held."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        stored = msgspec.convert(desk.store.preference("rooms", []), list[Room])
        self.open = {room.code: room for room in stored}
        self._started = desk.clock()
        self._opened: dict[str, float] = {}
        self._seen: dict[str, float] = {}
        self._away: set[str] = set()
        self._wrong: deque[tuple[float, str]] = deque()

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
            self._seen[phone] = self.desk.clock()

    def is_connected(self, member: Member) -> bool:
        return member.phone in self._seen and self._silence(member) < CONNECTED_SECONDS

    def age(self, room: Room) -> float:
        return self.desk.clock() - self._opened.get(room.code, self._started)

    def host(self, plan: Plan) -> Room:
        """A room on the laptop. Those still in its last one, between games, stay for this."""
        idle = [room for room in self.open.values() if room.kind == "hosted" and not self._in_play(room)]
        room = idle[-1] if idle else self._new("hosted", plan)
        room.plan, room.game_id, self._opened[room.code] = plan, None, self.desk.clock()
        for place, member in enumerate(room.members):
            member.team, member.watching = 0, place >= room.seats
        self.changed(room)
        self.desk.show(Showing("room", room.code))
        return room

    def invite(self, phone: str, name: str, mode: str, theme: str) -> None:
        """C-5: a friend room, with its maker in it."""
        settings: dict[str, object] = {"theme": theme} if theme.strip() else {}
        checked_settings(mode, _classic_size(mode), settings)
        member = self._member(phone, name)
        self._admit(self._new("friend", Plan(mode, settings)), member)

    def find_stranger(self, phone: str, name: str, mode: str) -> None:
        """C-4, T-3, TH-2."""
        from meld_lab.words.themes import BUILT_IN_THEMES

        plan = Plan(mode, {"theme": secrets.choice(BUILT_IN_THEMES)})
        checked_settings(mode, _classic_size(mode), plan.settings)
        member = self._member(phone, name)
        waiting = (r for r in self.open.values() if r.kind == "stranger" and r.plan.mode == mode and not r.game_id)
        self._admit(next(waiting, None) or self._new("stranger", plan), member)

    def join(self, phone: str, name: str, code: str, address: str) -> None:
        now = self.desk.clock()
        while self._wrong and self._wrong[0][0] < now - 60:
            self._wrong.popleft()
        if sum(source == address for _, source in self._wrong) >= WRONG_CODES:
            raise MeldError("Too many wrong codes. Wait a minute, then try again.")
        room = self.open.get("".join(code.split()))
        if room is None or room.kind == "stranger" or room.ended:
            self._wrong.append((now, address))
            raise MeldError("No room has that code. Check its six digits; a code expires after five minutes unused.")
        if len(room.members) >= (MAX_MEMBERS if room.kind == "hosted" else room.seats):
            raise MeldError("That room is full.")
        member = self._member(phone, name)
        room.joined = True
        self._admit(room, member)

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
        self._seen.pop(member.phone, None)
        self._away.discard(member.phone)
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
        self._opened.pop(room.code, None)
        for member in room.members:
            self._seen.pop(member.phone, None)
        self.changed(room)
        if self.desk.showing == Showing("room", room.code):
            self.desk.show(None)

    def changed(self, room: Room) -> None:
        self.desk.store.set_preference("rooms", msgspec.to_builtins(list(self.open.values())))
        self.announce(room)

    def announce(self, room: Room) -> None:
        self.desk.announce(room.code)
        if self.desk.showing == Showing("room", room.code):
            self.desk.announce(LAPTOP)

    def tick(self, room: Room) -> None:
        """Do whatever is due in the room."""
        game = self.game_of(room)
        if game is None and room.kind != "stranger" and not room.joined and self.age(room) >= CODE_SECONDS:
            self.close(room)
            return
        self._check_phones(room, paused=bool(game and game.state.paused))
        if game and not game.state.result:
            logged = game.logged
            play_ai_seats(game)
            seats = [self.seat_of(room, member) for member in room.members if self.is_connected(member)]
            room_clock.advance(game, [seat for seat in seats if seat is not None])
            if game.logged != logged:
                self.announce(room)
        elif game is None and room.kind == "stranger" and room.members and self.age(room) >= STRANGER_SECONDS:
            self.start(room)

    def _check_phones(self, room: Room, paused: bool) -> None:
        # Between games a pocketed phone keeps its place in the laptop's room; the host can see that it is away.
        patient = room.kind == "hosted" and not self._in_play(room)
        for member in list(room.members):
            if patient or paused:
                self._seen[member.phone] = max(
                    self._seen.get(member.phone, self._started - CONNECTED_SECONDS),
                    self.desk.clock() - CONNECTED_SECONDS,
                )
            if self._silence(member) > GRACE_SECONDS:
                self.leave(room, member)
            elif self.is_connected(member) == (member.phone in self._away):
                self._away ^= {member.phone}
                self.announce(room)

    def _silence(self, member: Member) -> float:
        return self.desk.clock() - self._seen.get(member.phone, self._started)

    def _in_play(self, room: Room) -> bool:
        game = self.game_of(room)
        return game is not None and game.state.result is None

    def _new(self, kind: Kind, plan: Plan) -> Room:
        if len(self.open) >= MAX_ROOMS:
            raise MeldError(f"{MAX_ROOMS} rooms are open, which is the most there can be. Wait for one to close.")
        code = next(
            code for code in iter(lambda: str(100_000 + secrets.randbelow(900_000)), "") if code not in self.open
        )
        self._opened[code] = self.desk.clock()
        return self.open.setdefault(code, Room(code, kind, plan))

    def _member(self, phone: str, name: str) -> Member:
        store, name = self.desk.store, roster.checked_name(name, "Your name")
        seated = roster.names_of(store, [member.player_id for room in self.open.values() for member in room.members])
        if normalise(name) in map(normalise, seated):
            raise MeldError("Someone of that name is already in a room. Add an initial to yours.")
        return Member(phone, roster.enrol(store, roster.current_playtest(store).id, [name])[0].id)

    def _admit(self, room: Room, member: Member) -> None:
        member.watching = len(room.playing) >= room.seats
        room.members.append(member)
        self.heard_from(member.phone)
        if room.classic and room.game_id is None and len(room.members) == room.seats:
            self.start(room)
        else:
            self.changed(room)


def _classic_size(mode: str) -> int:
    rules = mode_named(mode)
    if rules.family != "classic":
        raise MeldError(f"{rules.title} is hosted from the laptop. Ask the facilitator for the room's code.")
    return rules.players[0]
