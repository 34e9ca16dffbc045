"""Whole games in and out: imports, simulations, and their removal."""

from collections.abc import Sequence

import polars as pl

from meld_engine.events import Event
from meld_lab.store.codec import EncodedLog, encode_log
from meld_lab.store.database import BulkTransaction
from meld_lab.store.facts import forget
from meld_lab.store.formats import EVENT_VERSION
from meld_lab.store.jobs import record_result
from meld_lab.store.queries import append_rows, execute_on
from meld_lab.store.schema import STORED, references_to
from meld_lab.store.tables import Game

_ROW_GROUP = 122_880
"""DuckDB compresses this many rows at a time. Each insert copies its rows, so a larger one only takes memory."""
GAME_COLUMNS = pl.Schema({name: column.dtype for name, column in STORED["games"].columns.items() if name != "key"})
EVENT_COLUMNS = pl.Schema(
    {"game_id": pl.String()} | {column.name: column.dtype for column in STORED["events"].exported}
)


def as_frames(games: Sequence[tuple[Game, Sequence[Event]]]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Games and their events, as `add_games` takes them."""
    rows = [[getattr(game, name) for name in GAME_COLUMNS] for game, _ in games]
    frame = pl.DataFrame(rows, GAME_COLUMNS, orient="row")
    return frame, event_frame(frame, [encode_log(log) for _, log in games])


def event_frame(games: pl.DataFrame, logs: Sequence[EncodedLog]) -> pl.DataFrame:
    """The rows of `logs`, which are those of `games` (id, started_at). Every event gets its game's starting time."""
    lengths = pl.Series([len(log.types) for log in logs], dtype=pl.Int32)
    seq = pl.int_ranges(1, pl.lit(lengths) + 1, dtype=pl.Int32)
    numbered = games.select(game_id="id", seq=seq, wall_time="started_at").explode("seq", empty_as_null=False)
    return numbered.with_columns(
        type=pl.Series([kind for log in logs for kind in log.types], dtype=pl.String),
        version=pl.lit(EVENT_VERSION, pl.Int32),
        payload=pl.Series([payload for log in logs for payload in log.payloads], dtype=pl.String),
    ).select(EVENT_COLUMNS.names())


def add_games(tx: BulkTransaction, games: pl.DataFrame, events: pl.DataFrame) -> None:
    """Add games whose ids are new. Call `facts.refresh` after the commit, so that no page has to wait for it."""
    keys = tx.store.take_keys(games.height)
    games = games.select(GAME_COLUMNS.names()).with_columns(key=pl.int_range(keys.start, keys.stop, dtype=pl.Int32))
    execute_on(tx.duck, "INSERT INTO games BY NAME FROM given", games)
    for rows in events.select(EVENT_COLUMNS.names()).iter_slices(_ROW_GROUP):
        keyed = rows.join(games.select(game_id="id", game_key="key"), on="game_id", maintain_order="left")
        append_rows(tx.duck, "events", keyed.select(tx.duck.table("events").columns))
    record_result(tx, None)  # A job that has added games must not be done again.


def delete_games(tx: BulkTransaction, game_ids: Sequence[str]) -> None:
    """Remove whole games, with all that was said about them."""
    leaving = "CREATE OR REPLACE TEMP TABLE leaving AS SELECT key AS game_key, id FROM games JOIN given USING (id)"
    execute_on(tx.duck, leaving, pl.DataFrame({"id": game_ids}, {"id": pl.String}))
    forget(tx.duck, "leaving")
    tx.retire_keys()
    tx.duck.execute("DELETE FROM events WHERE game_key IN (SELECT game_key FROM leaving)")
    for table, column in [*references_to("games"), ("games", "id")]:
        tx.duck.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT id FROM leaving)")
