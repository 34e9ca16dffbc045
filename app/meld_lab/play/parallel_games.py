"""Sends the phones of the laptop's room to tables that play side by side. `Rooms.host` brings them back.

A table is a room of its own, so it has its own game, clock and controls. Hold the desk's lock.
"""

from collections.abc import Sequence
from typing import NamedTuple

from meld_lab.play.desk import EVERYONE, GameSetup
from meld_lab.play.live import LiveGame
from meld_lab.play.rooms import Rooms

SETTLING_SECONDS = 8
"""Added to a game's opening, for people to find their table and see what they are playing."""


class ParallelGame(NamedTuple):
    setup: GameSetup
    players: Sequence[str]
    rated: bool


def start_all(rooms: Rooms, tables: Sequence[ParallelGame]) -> list[LiveGame]:
    """Start a game at each table. A single one is played in the room itself, and the first has any watchers."""
    main = rooms.host(tables[0].setup)
    places = [main]
    if len(tables) > 1:
        main.planned, places = True, []
        for number, table in enumerate(tables, 1):
            places.append(room := rooms.new("hosted", table.setup))
            room.table, room.playtest_id = number, main.playtest_id
        place_of = {player: room for room, table in zip(places, tables, strict=True) for player in table.players}
        members, main.members = main.members, []
        for member in members:
            place_of.get(member.player_id, places[0]).members.append(member)
    games = []
    for room, table in zip(places, tables, strict=True):
        room.rated = table.rated
        games.append(game := rooms.start(room, table.players))
        game.settling_seconds = SETTLING_SECONDS
    rooms.desk.announce(EVERYONE)
    return games
