"""The queries that give the exported tables, for the games that a reader picks."""

from collections.abc import Iterable

from meld_engine.registry import MODES, settings_of
from meld_engine.settings import CARD_LIST, SEEDS, Setting
from meld_lab.store.connection import sql, sql_files
from meld_lab.store.queries import inputs_of
from meld_lab.store.reader import Reader
from meld_lab.store.schema import SHARED, StoredTable, references_to

_EVERY_GAME = "(SELECT count(*) FROM chosen) = (SELECT count(*) FROM games)"
# A sentence of the engine's, with each `{seat}` replaced by that seat's name.
_WITH_NAMES = """
    CREATE OR REPLACE TEMP MACRO with_names(why, names) AS CASE WHEN '{' IN why THEN array_to_string([
        CASE WHEN place = 1 THEN part ELSE coalesce(
            names[try_cast(split_part(part, '}', 1) AS INTEGER) + 1] || part[strpos(part, '}') + 1:], '{' || part
        ) END
        FOR part, place IN string_split(why, '{')
    ], '') ELSE why END
"""


def prepare_export(reader: Reader) -> None:
    """Make what sql/exports reads: `shown_seats`, `mentioned_players` and the macros `with_names` and `settings_of`."""
    seats, players = reader.prepared(sql("exchange/shown_seats")), reader.prepared(_used("players"))
    reader.connection.execute(f"CREATE OR REPLACE TEMP TABLE shown_seats AS {seats}")
    reader.connection.execute(f"CREATE OR REPLACE TEMP VIEW mentioned_players (player_id) AS {players}")
    reader.connection.execute(_WITH_NAMES)
    fields = ", ".join(f"'{name}': {_value(setting)}" for name, setting in every_setting().items())
    reader.connection.execute(f"CREATE OR REPLACE TEMP MACRO settings_of(given, list_title) AS {{{fields}}}")


def every_setting() -> dict[str, Setting]:
    return {setting.name: setting for mode in MODES for setting in settings_of(mode)}


def _value(setting: Setting) -> str:
    """A list of words is given by its title."""
    value = f"(given ->> '{setting.name}')"
    if setting in (SEEDS[0], CARD_LIST):
        return f"CASE WHEN {value} NOTNULL THEN list_title END"
    return value + ("::INTEGER" if setting.limits else "::BOOLEAN" if isinstance(setting.default, bool) else "")


def export_query(name: str, columns: Iterable[str]) -> str:
    """A stored table needs a file in sql/exports only to add columns. That reads the usual ones from `exported`."""
    query = sql(f"exports/{name}") if name in sql_files("exports") else "FROM exported"
    usual = f"WITH exported AS ({_usual_query(SHARED[name])})" if "exported" in inputs_of(query) else ""
    settings = every_setting() if "settings_of(" in query else {}
    selected = ", ".join(f'{"setting." * (column in settings)}"{column}"' for column in columns)
    return f"{usual} SELECT {selected} FROM ({query})"


def _usual_query(table: StoredTable) -> str:
    """Its columns under their exported names, with the player's name after `player_id`."""
    columns, joins = [], ""
    for column in table.exported:
        columns.append(f'stored."{column.name}"{"::VARCHAR" * column.is_json} AS "{column.exported_as}"')
        if column.name == "player_id":
            columns.append("people.name AS player")
            joins += " LEFT JOIN people USING (player_id)"
    order = [f'stored."{name}"' for name in table.key]
    if "created_at" in table.columns:
        order.insert(0, "stored.created_at")
    elif games := table.referring("games"):
        joins += f" LEFT JOIN games ON games.id = stored.{games[0]}"
        order.insert(0, "games.key")
    return f"SELECT {', '.join(columns)} FROM ({_rows(table)}) AS stored {joins} ORDER BY {', '.join(order)}"


def _rows(table: StoredTable, without_players: bool = False) -> str:
    """The stored rows to export. `without_players` leaves out those that come only because their player does."""
    assert table.shared
    if table.shared.view:
        return f"FROM {table.shared.view}"
    games, playtests, players = map(table.referring, ("games", "playtests", "players"))
    if table.shared.only_if_used:
        conditions = [f"id IN ({_used(table.name)})"]
    elif games or playtests:
        no_game = "".join(f"{column} ISNULL AND " for column in games)
        conditions = [f"{column} IN (SELECT game_id FROM picked)" for column in games]
        conditions += [f"{no_game}{column} IN (SELECT playtest_id FROM picked)" for column in playtests]
        conditions.append(_EVERY_GAME)
    elif players:
        conditions = [_EVERY_GAME if without_players else f"{players[0]} IN (SELECT id FROM exported_players)"]
    else:
        conditions = ["true"]
    return f"FROM {table.name} WHERE {' OR '.join(conditions)}"


def _used(target: str) -> str:
    """The ids of that table which exported rows hold."""
    return " UNION ".join(
        f"SELECT {column} FROM ({_rows(SHARED[name], without_players=target == 'players')})"
        for name, column in references_to(target)
        if name in SHARED
    )
