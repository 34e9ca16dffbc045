"""Keeps the `fact_` tables, which sql/staging and sql/facts derive from events, up to date.

Only games with new events are derived. When anything else that the facts depend on changes, they are built again.
"""

import zlib
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

import meld_engine
from meld_engine.evolve import replay
from meld_engine.outcome import Outcome, outcome_of
from meld_engine.registry import house_rules_on
from meld_lab.paths import DATA, PACKAGE
from meld_lab.store.codec import decode
from meld_lab.store.connection import Connection, sql, sql_files, storage_errors
from meld_lab.store.database import Store
from meld_lab.store.queries import inputs_of, make_table, mode_traits
from meld_lab.store.tables import EVENT_VERSION, FORMAT_VERSION

if TYPE_CHECKING:
    import polars as pl

# A step makes a temporary table. The rows of `new_NAME` are then added to `fact_NAME`.
_SQL_STEPS = {name: f"staging/{name}" for name in sql_files("staging")}
_SQL_STEPS |= {f"new_{name}": f"facts/{name}" for name in sql_files("facts")}
FACT_TABLES = tuple(f"fact_{name}" for name in sql_files("facts"))
_EVENTS_AT_A_TIME = 200_000
"""Few enough to be derived within the memory limit, whatever the games' lengths."""
_STALE = """
    WITH growing AS (  -- A finished game gets no more events, unless an undo reopens it.
        SELECT key AS game_key FROM games EXCEPT SELECT game_key FROM fact_games WHERE outcome != 'running'
        UNION SELECT game_key FROM events WHERE type = 'undone'
    )
    SELECT game_key
    FROM (SELECT game_key, max(seq) AS event_count FROM events SEMI JOIN growing USING (game_key) GROUP BY 1)
    ANTI JOIN fact_games USING (game_key, event_count) ORDER BY game_key
"""
_BATCHES = f"""
    WITH counted AS (
        SELECT game_key, sum(count(*)) OVER (ORDER BY game_key) // {_EVENTS_AT_A_TIME} AS batch FROM events
        WHERE game_key IN (SELECT unnest(?::JSON::INTEGER[]))
        GROUP BY game_key
    )
    SELECT list(game_key) FROM counted GROUP BY batch ORDER BY batch
"""


def recipe() -> str:
    """A fingerprint of all that the facts depend on besides events. They hold hashes, which are DuckDB's own."""
    versions = (FORMAT_VERSION, EVENT_VERSION, duckdb.__version__)
    parts = (list(map(sql, _SQL_STEPS.values())), _checksums(PACKAGE), mode_traits().rows(), versions)
    return sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _checksums(package: Path) -> list[int]:
    """Of the code and the word data that the Python steps use."""
    code = [package / "store/facts.py", *package.glob("words/*.py"), *Path(meld_engine.__file__).parent.rglob("*.py")]
    data = [file for file in DATA.iterdir() if file.suffix not in (".md", "")]
    return sorted(zlib.crc32(file.read_bytes()) for file in code + data)


def refresh(store: Store) -> None:
    """Derive the facts of every game that has events which they lack."""
    if store.derived_revision == store.revision:  # So a reader need not wait for a backup.
        return
    with store.bulk_lock, storage_errors(store.path), store.cursor() as cursor:
        if store.derived_revision < 0 and store.preference("facts") != recipe():
            stored = [key for (key,) in cursor.execute("SELECT key FROM games").fetchall()]
            _derive(cursor, next(iter(_batches(cursor, stored)), []), rebuild=True)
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
    inputs = {table: inputs_of(sql(name)) for table, name in _SQL_STEPS.items()}
    inputs |= {table: frozenset(reads) for table, (_, reads) in _PYTHON_STEPS.items()}
    for table in TopologicalSorter(inputs).static_order():
        if table in _SQL_STEPS:
            cursor.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS {sql(_SQL_STEPS[table])}")
        elif table in _PYTHON_STEPS:
            make_table(cursor, table, _PYTHON_STEPS[table][0](cursor))
    if rebuild:
        for table in _existing(cursor):
            cursor.execute(f"DROP TABLE {table}")
    else:
        forget(cursor, "batch")
    for table in FACT_TABLES:
        verb = f"CREATE TABLE {table} AS" if rebuild else f"INSERT INTO {table}"
        cursor.execute(f"{verb} SELECT * FROM {table.replace('fact_', 'new_')}")


def _word_pairs(cursor: Connection) -> "pl.DataFrame":
    """How each two words of `pairs` are related."""
    import polars as pl

    from meld_lab.words.meaning import NEAR, compare

    pairs: pl.DataFrame = cursor.sql("SELECT DISTINCT word_a, word_b FROM pairs").pl()
    kinds, similarity = compare(pairs["word_a"].to_list(), pairs["word_b"].to_list())
    return pairs.with_columns(
        kind=pl.Series(kinds, dtype=pl.String), similarity=pl.Series(similarity, nan_to_null=True)
    ).with_columns(near=pl.col("similarity") >= NEAR)


def _word_forms(cursor: Connection) -> "pl.DataFrame":
    """The singular and the base form of each of `used_words`."""
    import polars as pl

    from meld_lab.words.forms import base_form
    from meld_lab.words.meaning import singular

    words = [word for (word,) in cursor.execute("SELECT DISTINCT word FROM used_words").fetchall()]
    forms = [(word, singular(word), base_form(word)) for word in words]
    return pl.DataFrame(forms, dict.fromkeys(("word", "singular", "base"), pl.String), orient="row")


def _replayed(cursor: Connection) -> "pl.DataFrame":
    """Each game's house rules and `Outcome`. Turns are most of a log, and no outcome depends on them."""
    import polars as pl

    rows = cursor.execute("""
        SELECT game_key, type, version, payload FROM batch_events ANTI JOIN turn_events USING (game_key, seq)
        SEMI JOIN (FROM starts SEMI JOIN mode_traits USING (mode)) USING (game_key) ORDER BY game_key, seq
    """).fetchall()
    logs = groupby(rows, itemgetter(0))
    states = ((key, replay(decode(*row[1:]) for row in log)) for key, log in logs)
    games = [(key, [*house_rules_on(each.setup.mode, each.setup.settings)], *outcome_of(each)) for key, each in states]
    schema: dict[str, Any] = {"game_key": pl.Int32, "house_rules": pl.List(pl.String)} | Outcome.__annotations__
    return pl.DataFrame(games, schema, orient="row")


# Each table, with the function that makes it and the tables that it reads.
_PYTHON_STEPS = {
    "mode_traits": (mode_traits, ()),
    "word_pairs": (_word_pairs, ("pairs",)),
    "word_forms": (_word_forms, ("used_words",)),
    "replayed": (_replayed, ("batch_events", "turn_events", "starts", "mode_traits")),
}
