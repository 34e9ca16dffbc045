"""The laptop's view of tables that play side by side."""

from typing import NamedTuple

from meld_engine.views import appeals
from meld_engine.wording import listed
from meld_lab.play.desk import Showing
from meld_lab.play.room import Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.display import Display
from meld_lab.screens.lobby import invitation
from meld_lab.screens.screen import Screen
from meld_lab.store.roster import names_of


class Overview(NamedTuple):
    number: int
    display: Display
    alert: str
    """What the facilitator should see to."""
    still_rating: object


def tables_screen(rooms: Rooms, main: Room, join_url: str) -> Screen:
    tables = {table.table: table for table in rooms.tables()}
    context = {
        "tables": [each for table in tables.values() if (each := _overview(rooms, table))],
        "playing": rooms.in_play(main),
        "waiting": names_of(rooms.desk.store, [member.player_id for member in main.members]),
        "invitation": invitation(main, join_url),
    }
    screen = Screen(f"{tables[min(tables)].code}:tables", "tables", context)
    screen.actions["show_table"] = lambda message: rooms.desk.show(
        Showing("room", tables.get(message.number(), main).code)
    )
    screen.actions["gather"] = lambda _: rooms.host(main.setup, end_game=True, planned=True)
    if not rooms.in_play(main):
        end = _progress(rooms, tables[min(tables)])
        if "evening" in end.actions:
            screen.actions["evening"] = end.actions["evening"]
            screen.context["evening_label"] = end.context["evening_label"]
    return screen


def _overview(rooms: Rooms, table: Room) -> Overview | None:
    if (game := rooms.game_of(table)) is None:
        return None
    away = [member.player_id for member in rooms.away(table) if rooms.is_playing(table, member)]
    alert = f"Phone away: {listed(names_of(game.store, away))}" if away else ""
    if appeals(game.state):
        alert = "An appeal waits for you"
    elif game.state.paused and not game.state.result:
        alert = "Paused"
    return Overview(table.table, Display(game), alert, _progress(rooms, table).context["still_rating"])


def _progress(rooms: Rooms, table: Room) -> Screen:
    """What the table's own end screen would say and offer about questions."""
    end = Screen("", "end")
    ratings.add_progress(rooms, table, end)
    return end
