"""The database's side of imports: what they read here, and in another laptop's database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl

from meld_engine.errors import MeldError
from meld_lab.store import migrations
from meld_lab.store.connection import DatabaseBusy, DatabaseDamaged, connect, sql, storage_errors
from meld_lab.store.database import Store
from meld_lab.store.queries import with_views


def stored_rows(store: Store, table: str, columns: Iterable[str]) -> pl.DataFrame:
    with store.cursor() as cursor:
        return pl.DataFrame(cursor.table(table).select(*columns).pl())


def stored_players(store: Store) -> list[tuple[str, ...]]:
    """Each one's id, person's id, own name and kind. Those whom others count under come first."""
    query = "SELECT player_id, person_id, own_name, kind FROM people"
    return sorted(store.fetch(with_views(query)), key=lambda row: (row[0] != row[1], row[0]))


def stored_themes(store: Store) -> dict[str, str]:
    """By game id, for the games that have one."""
    query = "SELECT id, payload ->> '$.settings.theme' AS theme FROM events JOIN games ON key = game_key WHERE seq = 1"
    return {game_id: theme for game_id, theme in store.fetch(query) if theme}


def consent_in(players: pl.DataFrame, records: pl.DataFrame) -> dict[str, bool | None]:
    """By player id, given the tables `players` and `roster_records`."""
    with connect() as memory:
        memory.register("players", players)
        memory.register("roster_records", records)
        query = with_views("SELECT player_id, value FROM latest_records WHERE kind = 'consent'")
        return dict(memory.execute(query).fetchall())


def events_of(store: Store, game_ids: list[str], types: Sequence[str] = ()) -> pl.DataFrame:
    """Each game's `game_id`, `type` and `payload` in order, secrets included: all, or those of some types."""
    with store.cursor() as cursor:
        cursor.register("wanted", pl.DataFrame({"id": game_ids}, {"id": pl.String}))
        return pl.DataFrame(cursor.sql(sql("exchange/wanted_events"), params={"types": list(types)}).pl())


@contextmanager
def other_database(path: Path, tables: Iterable[str], secret: str) -> Iterator[dict[str, duckdb.DuckDBPyRelation]]:
    """Its tables, with secrets withheld. The file is only read: an older format is brought up to date in memory."""
    secrets = f"WITH raw_events AS (FROM events), secrets AS ({sql('facts/secrets')})"
    queries = {
        "games": "FROM games ORDER BY key",
        "events": f"{secrets} {sql('exchange/shareable_events')}",
    }
    try:
        with connect(path, read_only=True) as other, connect() as memory, storage_errors(path):
            source = other
            if migrations.is_behind(other, path):
                query = "SELECT table_name, sql FROM duckdb_tables() WHERE NOT table_name ^@ 'fact_'"
                for name, definition in other.execute(query).fetchall():
                    memory.execute(definition)
                    memory.from_arrow(other.table(name).pl()).insert_into(name)
                migrations.migrate(memory, path, secret)
                source = memory
            yield {name: source.sql(queries.get(name, f"FROM {name}")) for name in tables}
    except DatabaseBusy as error:
        raise MeldError(
            "An app has this database open. Close that app, or import a backup or export from it."
        ) from error
    except (DatabaseDamaged, duckdb.Error) as error:
        raise MeldError(
            "It was copied while its app was running, is damaged, or is not one of this app's databases. "
            "Stop that app and copy it again, or import a backup or an export."
        ) from error


def as_format_3(tables: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """Those tables of an older export that the migration changes, as it leaves them."""
    names = ("games", "answers", "comments", "players", "roster_records")
    with connect() as memory:
        for name in names:
            memory.from_arrow(tables[name].drop("evening", "lifts", strict=False)).create(name)
        for step in ("10_evenings", "50_consent"):
            memory.execute(sql(f"migrations/3/{step}"))
        return {name: memory.table(name).pl().select(tables[name].columns) for name in names}


@contextmanager
def bad_values_refused() -> Iterator[None]:
    try:
        yield
    except (duckdb.DataError, duckdb.InvalidInputException) as error:
        cause = str(error).splitlines()[0]
        raise MeldError(f"It holds a value that no game can have ({cause}). Export it again.") from error
