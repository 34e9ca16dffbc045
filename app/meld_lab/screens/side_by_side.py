"""The laptop's view of tables that play side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from meld_engine.views import appeals
from meld_engine.wording import listed
from meld_lab.play.desk import Showing
from meld_lab.play.room import Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.display import Display
from meld_lab.screens.parts import Actions, Body
from meld_lab.store.roster import names_of


class Overview(NamedTuple):
    number: int
    display: Display
    alert: str
    """What the facilitator should see to."""
    still_rating: Sequence[str]


class SideBySide(Body, frozen=True):
    template = "tables"
    tables: list[Overview]
    playing: bool
    waiting: list[str]


def overview(rooms: Rooms, main: Room) -> SideBySide:
    tables = {table.table: table for table in rooms.tables()}
    actions: Actions = {
        "show_table": lambda message: rooms.desk.show(Showing("room", tables.get(message.number(), main).code)),
        "gather": lambda _: rooms.host(main.setup, end_game=True, planned=True),
    }
    return SideBySide(
        [each for table in tables.values() if (each := _overview(rooms, table))],
        rooms.in_play(main),
        names_of(rooms.desk.store, [member.player_id for member in main.members]),
        key=f"{tables[min(tables)].code}:tables",
        actions=actions,
    )


def asking(rooms: Rooms, main: Room) -> ratings.Asking | None:
    """Once all have finished: the first table's offer to ask about the evening."""
    if rooms.in_play(main):
        return None
    first, unheard = ratings.progress(rooms, rooms.tables()[0]), ratings.cut_off_by_a_game(rooms).unheard
    actions = {name: action for name, action in first.actions.items() if name == "evening"}
    return ratings.Asking(evening_label=first.evening_label, unheard=unheard, actions=actions)


def _overview(rooms: Rooms, table: Room) -> Overview | None:
    if (game := rooms.game_of(table)) is None:
        return None
    away = [member.player_id for member in rooms.away(table) if rooms.is_playing(table, member)]
    alert = f"Phone away: {listed(names_of(game.store, away))}" if away else ""
    if appeals(game.state):
        alert = "An appeal waits for you"
    elif game.state.paused and not game.state.result:
        alert = "Paused"
    return Overview(table.table, Display(game), alert, ratings.progress(rooms, table).still_rating)
