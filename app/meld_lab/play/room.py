"""A room that phones join: who is in it, and how they are seated."""

from datetime import date
from typing import Literal

from msgspec import Struct

from meld_engine.errors import MeldError
from meld_lab.play.desk import GameSetup

MAX_MEMBERS = 60
Kind = Literal["hosted", "friend", "stranger"]


class Member(Struct):
    phone: str
    """A hash of the secret in the phone's cookie."""
    player_id: str
    team: int = 0
    """From 1; 0 for any team."""
    watching: bool = False
    latecomer: bool = False
    """Whether they came after the room's last game began, and wait for a seat in the next."""


class Room(Struct):
    code: str
    kind: Kind
    setup: GameSetup
    members: list[Member] = []
    game_id: str | None = None
    proof: str = ""
    """The word that every screen of a friend room flashes (C-5)."""
    joined: bool = False
    """Whether anyone but its maker has come, after which the code no longer expires."""
    ended: bool = False
    """Someone has left a friend room. It stays only to show the others why."""
    last_game_id: str | None = None
    """The game before the present game or lobby."""
    playtest_id: str = ""
    """The playtest for which the laptop last opened it."""
    evening: date | None = None
    """The one that its members have come to."""
    lapsed: list[Member] = []
    """Those of earlier evenings. Each is a member again if their phone comes back with its cookie."""
    table: int = 0
    """From 1, if it is one of the tables that the laptop's room has sent its phones to."""
    planned: bool = False
    """Whether it waits for the plan's next game, which will choose the mode and the seats."""
    rated: bool = False
    """Whether its phones are still to be asked for their ratings when the game ends."""

    @property
    def seats(self) -> int:
        return self.setup.seats

    @property
    def has_teams(self) -> bool:
        return self.setup.has_teams and not self.planned

    @property
    def teams(self) -> dict[int, list[Member]]:
        """The teams on offer, with who has picked each: as many as those who have joined can fill, and at least two."""
        most = max(2, (len(self.playing) + 1) // 2, *(member.team for member in self.playing))
        numbers = range(1, min(most, (self.seats + 1) // 2) + 1) if self.has_teams else ()
        return {team: [member for member in self.playing if member.team == team] for team in numbers}

    @property
    def playing(self) -> list[Member]:
        return [member for member in self.members if not member.watching]

    def member(self, phone: str) -> Member | None:
        return next((member for member in self.members if member.phone == phone), None)

    def pick_team(self, member: Member, team: int) -> None:
        if team and team not in self.teams:
            raise MeldError(f"There is no team {team}.")
        if team and sum(other.team == team for other in self.playing if other is not member) >= 2:
            raise MeldError(f"Team {team} already has two players. Pick another.")
        member.team = team

    def seating(self) -> list[str]:
        """The players in seat order: teammates side by side, and those without a team filling the gaps."""
        if not self.has_teams:
            return [member.player_id for member in self.playing]
        free = [member for member in self.playing if not member.team]
        seated: list[Member] = []
        for team in sorted({member.team for member in self.playing} - {0}):
            pair = [member for member in self.playing if member.team == team][:2]
            seated += pair + ([free.pop(0)] if len(pair) == 1 and free else [])
            if len(seated) % 2 and any(member.team > team for member in self.playing):
                raise MeldError(f"Team {team} has only one player. Move someone to it.")
        return [member.player_id for member in seated + [m for m in self.playing if m not in seated]]
