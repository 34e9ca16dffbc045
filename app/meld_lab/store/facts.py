"""Keeps the `fact_` tables up to date.

Only games with new events are derived. When anything else that the facts depend on changes, they are built again.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pyarrow as pa

from meld_lab import progress
from meld_lab.futures import run_ahead
from meld_lab.store.connection import Connection, sql_files
from meld_lab.store.database import Store
from meld_lab.store.derivation import derive, fingerprint
from meld_lab.store.queries import append_rows, execute_on
from meld_lab.store.state import StateKey

Facts = dict[str, pa.Table]
FACT_TABLES = tuple(f"fact_{name}" for name in sql_files("facts"))
_EVENTS_AT_A_TIME = 75_000
_BATCHES_AT_A_TIME = 2
"""Each takes a core, and some 100 MB."""
_STALE = """
    WITH growing AS (  -- A finished game gets no more events, unless an undo reopens it.
        SELECT key AS game_key FROM games EXCEPT SELECT game_key FROM fact_games WHERE outcome != 'running'
        UNION SELECT game_key FROM events WHERE type = 'undone'
    )
    SELECT game_key
    FROM (SELECT game_key, max(seq) AS event_count FROM events SEMI JOIN growing USING (game_key) GROUP BY 1)
    ANTI JOIN fact_games USING (game_key, event_count) ORDER BY game_key
"""
_DERIVED_WITH = StateKey("facts", str, "")
_KEYS = "(SELECT unnest($keys::JSON::INTEGER[]))"
_BATCHES = f"""
    WITH counted AS (
        SELECT game_key, sum(count(*)) OVER (ORDER BY game_key) // $size AS batch FROM events
        WHERE game_key IN {_KEYS}
        GROUP BY game_key
    )
    SELECT list(game_key) FROM counted GROUP BY batch ORDER BY batch
"""
_EVENTS = f"SELECT game_key, seq, type, version, wall_time, payload FROM events WHERE game_key IN {_KEYS}"


def refresh(store: Store) -> None:
    """Derive the facts of every game that has events which they lack."""
    if store.derived_revision == store.data_revision:  # So a reader need not wait for a backup.
        return
    with store.bulk_cursor() as cursor:
        revision = store.data_revision
        rebuild = store.derived_revision < 0 and _DERIVED_WITH.read(cursor) != fingerprint()
        stale = [key for (key,) in cursor.execute("SELECT key FROM games" if rebuild else _STALE).fetchall()]
        for keys, facts in _derived(cursor, _batches(cursor, stale) or ([[]] if rebuild else [])):
            cursor.begin()
            if rebuild:
                _replace_tables(cursor, facts)
            else:
                _replace_rows(cursor, keys, facts)
            cursor.commit()
            rebuild = False
        store.derived_revision = revision


def derive_within(cursor: Connection, keys: list[int]) -> None:
    """Derive these games' facts in the caller's transaction, so that games which cannot be derived are never stored."""
    for batch, facts in _derived(cursor, _batches(cursor, keys)):
        _replace_rows(cursor, batch, facts)


def forget(cursor: Connection, keys: str) -> None:
    """Delete the facts of the games whose `game_key` is in the table `keys`."""
    for table in _existing(cursor):
        cursor.execute(f"DELETE FROM {table} WHERE game_key IN (SELECT game_key FROM {keys})")


def _existing(cursor: Connection) -> list[str]:
    query = "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database() AND table_name ^@ 'fact_'"
    return [name for (name,) in cursor.execute(query).fetchall()]


def _batches(cursor: Connection, keys: list[int]) -> list[list[int]]:
    asked = {"keys": str(keys), "size": _EVENTS_AT_A_TIME}
    return [batch for (batch,) in cursor.execute(_BATCHES, asked).fetchall()] if keys else []


def _derived(cursor: Connection, batches: list[list[int]]) -> Iterator[tuple[list[int], Facts]]:
    """Each batch with its facts. The next ones are derived while the caller stores them."""
    done, total = 0, sum(map(len, batches))
    tasks = (partial(derive, cursor.sql(_EVENTS, params={"keys": str(keys)}).to_arrow_table()) for keys in batches)
    with ThreadPoolExecutor(_BATCHES_AT_A_TIME) as pool:
        for keys, facts in zip(batches, run_ahead(pool, tasks, _BATCHES_AT_A_TIME + 1), strict=True):
            yield keys, facts
            done += len(keys)
            progress.report("Games analysed", done, total)


def _replace_tables(cursor: Connection, facts: Facts) -> None:
    for table in _existing(cursor):
        cursor.execute(f"DROP TABLE {table}")
    for table, rows in facts.items():
        execute_on(cursor, f"CREATE TABLE {table} AS FROM given", rows)
    _DERIVED_WITH.write(cursor, fingerprint())


def _replace_rows(cursor: Connection, keys: list[int], facts: Facts) -> None:
    known = f"CREATE OR REPLACE TEMP TABLE outdated AS SELECT game_key FROM fact_games WHERE game_key IN {_KEYS}"
    if cursor.execute(known, {"keys": str(keys)}).fetchall()[0][0]:
        forget(cursor, "outdated")
    for table, rows in facts.items():
        if rows.num_rows:
            append_rows(cursor, table, rows)
