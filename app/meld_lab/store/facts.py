"""Keeps the `fact_` tables, which sql/staging and sql/facts derive from events, up to date.

A finished game never changes, so only new and running games are derived. When the SQL, the word data or DuckDB
changes, the tables are dropped and built again.
"""

from functools import cache
from hashlib import sha256

import duckdb

from meld_lab.paths import DATA
from meld_lab.store.connection import Connection, sql, sql_files, storage_errors
from meld_lab.store.database import Store
from meld_lab.store.tables import EVENT_VERSION, FORMAT_VERSION

# In the order in which they build on each other. `word_pairs` is filled in Python, from `pairs`.
_STEPS = (
    "staging/raw_events",
    "facts/secrets",
    "staging/batch_events",
    "staging/starts",
    "staging/turn_events",
    "staging/reveals",
    "facts/seats",
    "facts/rounds",
    "facts/submissions",
    "facts/points",
    "facts/results",
    "facts/games",
    "facts/waits",
    "staging/pairs",
    "word_pairs",
    "facts/near_misses",
    "facts/closeness",
    "staging/judged_turns",
    "facts/times",
    "facts/counts",
    "facts/medium_turns",
    "facts/leads",
    "facts/contests",
)
FACT_TABLES = tuple(f"fact_{name}" for name in sql_files("facts"))
_EVENTS_AT_A_TIME = 200_000
"""Few enough to be derived within the memory limit, whatever the games' lengths."""
_STALE = """
    SELECT game_key FROM events
    WHERE game_key IN (SELECT key FROM games EXCEPT SELECT game_key FROM fact_games WHERE outcome != 'running')
    GROUP BY game_key
    HAVING (game_key, max(seq)) NOT IN (SELECT (game_key, event_count) FROM fact_games WHERE outcome = 'running')
    ORDER BY game_key
"""
_BATCHES = f"""
    WITH counted AS (
        SELECT game_key, sum(count(*)) OVER (ORDER BY game_key) // {_EVENTS_AT_A_TIME} AS batch FROM events
        WHERE game_key IN (SELECT unnest(?::JSON::INTEGER[]))
        GROUP BY game_key
    )
    SELECT list(game_key) FROM counted GROUP BY batch ORDER BY batch
"""


@cache
def recipe() -> str:
    """A fingerprint of all that the facts depend on besides events. They hold hashes, which are DuckDB's own."""
    texts = [sql(step) for step in _STEPS if "/" in step]
    sizes = sorted((file.name, file.stat().st_size) for file in DATA.iterdir() if file.suffix not in (".md", ""))
    return sha256(repr((texts, sizes, FORMAT_VERSION, EVENT_VERSION, duckdb.__version__)).encode()).hexdigest()[:16]


def refresh(store: Store) -> None:
    """Derive the facts of every game that has events which they lack."""
    if store.derived_revision == store.revision:  # So a reader need not wait for a backup.
        return
    with store.bulk_lock, storage_errors(store.path), store.cursor() as cursor:
        if store.derived_revision < 0 and store.preference("facts") != recipe():
            _derive(cursor, [], rebuild=True)
            store.set_preference("facts", recipe())
        revision = store.revision
        stale = [key for (key,) in cursor.execute(_STALE).fetchall()]
        for keys in _batches(cursor, stale):
            _derive(cursor, keys)
        store.derived_revision = revision


def forget(cursor: Connection, keys: str) -> None:
    """Delete the facts of the games whose `game_key` is in the table `keys`."""
    for table in _existing(cursor):
        cursor.execute(f"DELETE FROM {table} WHERE game_key IN (SELECT game_key FROM {keys})")


def _existing(cursor: Connection) -> list[str]:
    query = "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database() AND table_name ^@ 'fact_'"
    return [name for (name,) in cursor.execute(query).fetchall()]


def derive_within(cursor: Connection, keys: list[int]) -> None:
    """Derive these games' facts in the caller's transaction, so that games which cannot be derived are never stored."""
    for batch in _batches(cursor, keys):
        _run_steps(cursor, batch)


def _batches(cursor: Connection, keys: list[int]) -> list[list[int]]:
    return [batch for (batch,) in cursor.execute(_BATCHES, [str(keys)]).fetchall()] if keys else []


def _derive(cursor: Connection, keys: list[int], rebuild: bool = False) -> None:
    cursor.begin()
    _run_steps(cursor, keys, rebuild)
    cursor.commit()


def _run_steps(cursor: Connection, keys: list[int], rebuild: bool = False) -> None:
    cursor.execute("CREATE OR REPLACE TEMP TABLE batch AS SELECT unnest(?::JSON::INTEGER[]) AS game_key", [str(keys)])
    for step in _STEPS:
        folder, _, name = step.rpartition("/")
        if folder:
            cursor.execute(f"CREATE OR REPLACE TEMP TABLE {'new_' * (folder == 'facts')}{name} AS {sql(step)}")
        else:
            _compare_words(cursor)
    if rebuild:
        for table in _existing(cursor):
            cursor.execute(f"DROP TABLE {table}")
    else:
        forget(cursor, "batch")
    for table in FACT_TABLES:
        verb = f"CREATE TABLE {table} AS" if rebuild else f"INSERT INTO {table}"
        cursor.execute(f"{verb} SELECT * FROM {table.replace('fact_', 'new_')}")


def _compare_words(cursor: Connection) -> None:
    """Make `word_pairs`: how each two words of `pairs` are related."""
    import polars as pl

    from meld_lab.words.meaning import NEAR, compare

    pairs = cursor.sql("SELECT DISTINCT word_a, word_b FROM pairs").pl()
    kinds, similarity = compare(pairs["word_a"].to_list(), pairs["word_b"].to_list())
    compared = pairs.with_columns(
        kind=pl.Series(kinds, dtype=pl.String), similarity=pl.Series(similarity, nan_to_null=True)
    ).with_columns(near=pl.col("similarity") >= NEAR)
    cursor.register("compared", compared)
    cursor.execute("CREATE OR REPLACE TEMP TABLE word_pairs AS SELECT * FROM compared")
    cursor.unregister("compared")
