"""Derives facts from events, by the steps in sql/staging and sql/facts and a few in Python.

It works in a database of its own, in memory, so several batches can be derived at once, even for one transaction.
"""

import zlib
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

import meld_engine
from meld_engine.evolve import replay
from meld_engine.outcome import Outcome, outcome_of
from meld_engine.registry import house_rules_on
from meld_lab.paths import DATA, PACKAGE
from meld_lab.store.codec import decode
from meld_lab.store.connection import Connection, connect, sql, sql_files
from meld_lab.store.formats import EVENT_VERSION, FORMAT_VERSION
from meld_lab.store.queries import inputs_of, make_table, mode_rows, mode_traits, shared_scratch
from meld_lab.words import forms, meaning

# A step makes a table. The rows of `new_NAME` are those to be added to `fact_NAME`.
_SQL_STEPS = {name: f"staging/{name}" for name in sql_files("staging")}
_SQL_STEPS |= {f"new_{name}": f"facts/{name}" for name in sql_files("facts")}
_FEW_EVENTS = 5_000
"""Up to here, starting a database and optimising the queries would take longer than they save."""


def fingerprint() -> str:
    """Of all that the facts depend on besides events. They hold hashes, which are DuckDB's own."""
    versions = (FORMAT_VERSION, EVENT_VERSION, duckdb.__version__)
    parts = (list(map(sql, _SQL_STEPS.values())), _checksums(PACKAGE), mode_rows(), versions)
    return sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _checksums(package: Path) -> list[int]:
    """Of the code and the word data that the Python steps use."""
    engine = Path(meld_engine.__file__).parent
    code = [package / "store/derivation.py", *package.glob("words/*.py"), *engine.rglob("*.py")]
    data = [file for file in DATA.iterdir() if file.suffix not in (".md", "")]
    return sorted(zlib.crc32(file.read_bytes()) for file in code + data)


def derive(events: pa.Table) -> dict[str, pa.Table]:
    """By fact table, the rows that follow from these whole games' events."""
    inputs = {table: inputs_of(sql(name)) for table, name in _SQL_STEPS.items()}
    inputs |= {table: frozenset(reads) for table, (_, reads) in _PYTHON_STEPS.items()}
    few = len(events) <= _FEW_EVENTS
    with shared_scratch().cursor() if few else connect() as scratch:
        # A batch is less than the row group that DuckDB gives a thread. Sums would come out of Arrow as decimals.
        scratch.execute("SET threads = 1; SET arrow_lossless_conversion = true; BEGIN")
        if few:
            scratch.execute("PRAGMA disable_optimizer")
        scratch.register("raw_events", events)
        for table in TopologicalSorter(inputs).static_order():
            if table in _PYTHON_STEPS:
                make_table(scratch, table, _PYTHON_STEPS[table][0](scratch))
            elif table in _SQL_STEPS:
                scratch.execute(f"CREATE TEMP TABLE {table} AS {sql(_SQL_STEPS[table])}")
        return {f"fact_{name}": scratch.table(f"new_{name}").to_arrow_table() for name in sql_files("facts")}


def _word_pairs(cursor: Connection) -> pl.DataFrame:
    """How each two words of `pairs` are related."""
    pairs: pl.DataFrame = cursor.sql("SELECT DISTINCT word_a, word_b FROM pairs").pl()
    kinds, similarity = meaning.compare(pairs["word_a"].to_list(), pairs["word_b"].to_list())
    return pairs.with_columns(
        kind=pl.Series(kinds, dtype=pl.String), similarity=pl.Series(similarity, nan_to_null=True)
    ).with_columns(near=pl.col("similarity") >= meaning.NEAR)


def _word_forms(cursor: Connection) -> pl.DataFrame:
    """The singular and the base form of each of `used_words`."""
    words = [word for (word,) in cursor.execute("SELECT DISTINCT word FROM used_words").fetchall()]
    rows = [(word, meaning.singular(word), forms.base_form(word)) for word in words]
    return pl.DataFrame(rows, dict.fromkeys(("word", "singular", "base"), pl.String), orient="row")


def _replayed(cursor: Connection) -> pl.DataFrame:
    """Each game's house rules and `Outcome`. Turns are most of a log, and no outcome depends on them."""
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
