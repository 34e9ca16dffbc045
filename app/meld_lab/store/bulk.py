"""Whole games in and out: imports, simulations, and their removal."""

from collections.abc import Sequence
from datetime import datetime

import polars as pl

from meld_engine.events import Event
from meld_lab.store.codec import encode
from meld_lab.store.database import LAST_KEY, Transaction
from meld_lab.store.facts import forget
from meld_lab.store.jobs import record_result
from meld_lab.store.queries import execute_on
from meld_lab.store.tables import EVENT_VERSION, Game

_TIME = pl.Datetime("us")
GAME_COLUMNS = pl.Schema(
    {name: pl.String() for name in Game.model_fields if name != "key"} | {"started_at": _TIME, "day": pl.Date()}
)
EVENT_COLUMNS = pl.Schema(
    {
        "game_id": pl.String(),
        "seq": pl.Int32(),
        "type": pl.String(),
        "version": pl.Int32(),
        "wall_time": _TIME,
        "payload": pl.String(),
    }
)
GAME_ID_COLUMNS = dict.fromkeys(("ratings", "notes", "answers", "comments"), "game_id") | {"games": "id"}
"""By stored table, the column that holds a game's id."""


def as_frames(games: Sequence[tuple[Game, Sequence[Event]]]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Games and their events, as `add_games` takes them. Every event gets its game's starting time."""
    rows = [[getattr(game, name) for name in GAME_COLUMNS] for game, _ in games]
    events: list[tuple[str, int, str, int, datetime, str]] = []
    for game, log in games:
        game_id, started = game.id, game.started_at
        for seq, (kind, payload) in enumerate(map(encode, log), 1):
            events.append((game_id, seq, kind, EVENT_VERSION, started, payload))
    return pl.DataFrame(rows, GAME_COLUMNS, orient="row"), pl.DataFrame(events, EVENT_COLUMNS, orient="row")


def add_games(tx: Transaction, games: pl.DataFrame, events: pl.DataFrame) -> None:
    """Add games whose ids are new. Call `facts.refresh` after the commit, so that no page has to wait for it."""
    keys = tx.store.take_keys(games.height)
    games = games.select(GAME_COLUMNS.names()).with_columns(key=pl.int_range(keys.start, keys.stop, dtype=pl.Int32))
    keyed = events.join(games.select(game_id="id", game_key="key"), on="game_id").sort("game_key", "seq")
    for table, frame in (("games", games), ("events", keyed.select("game_key", *EVENT_COLUMNS.names()[1:]))):
        execute_on(tx.duck, f"INSERT INTO {table} BY NAME FROM given", frame)
    record_result(tx, None)  # A job that has added games must not be done again.


def delete_games(tx: Transaction, game_ids: Sequence[str]) -> None:
    """Remove whole games, with all that was said about them. Hold `store.bulk_lock` around the transaction."""
    leaving = "CREATE OR REPLACE TEMP TABLE leaving AS SELECT key AS game_key, id FROM games JOIN given USING (id)"
    execute_on(tx.duck, leaving, pl.DataFrame({"id": game_ids}, {"id": pl.String}))
    forget(tx.duck, "leaving")
    tx.duck.execute(f"INSERT OR REPLACE INTO preferences SELECT 'last_key', ({LAST_KEY})")
    tx.duck.execute("DELETE FROM events WHERE game_key IN (SELECT game_key FROM leaving)")
    for table, column in GAME_ID_COLUMNS.items():
        tx.duck.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT id FROM leaving)")
