"""Simulated and demo games: which are stored, and their removal without a trace."""

from typing import NamedTuple

import polars as pl

from meld_lab.store import facts
from meld_lab.store.bulk import delete_games
from meld_lab.store.database import Store, Transaction
from meld_lab.store.queries import execute_on
from meld_lab.store.schema import is_used

SIMULATED = {"simulated", "demo"}
_OF_A_REMOVED_DEMO = (
    "playtest_id ^@ 'demo-' AND playtest_id NOT IN (SELECT playtest_id FROM games WHERE playtest_id NOTNULL)"
)
_UNUSED = {
    "answers": _OF_A_REMOVED_DEMO,
    "comments": _OF_A_REMOVED_DEMO,
    "questions": "id ^@ 'demo-'",
    "decisions": "source = 'demo' AND NOT EXISTS (FROM games WHERE source = 'demo')",
    "players": "kind = 'simulated' AND id NOT IN (SELECT player_id FROM fact_seats)",
    "batches": "kind IN ('simulation', 'demo')",
    "playtests": "id ^@ 'demo-' AND NOT EXISTS (FROM preferences WHERE name = 'playtest' AND value = to_json(id))",
    "experiments": "id ^@ 'demo-'",
}
"""The rows that go once no other row refers to them."""


class StoredBatch(NamedTuple):
    id: str
    name: str
    games: int


def sources(store: Store) -> set[str]:
    """Where the stored games came from. Those that are not people's are in SIMULATED."""
    return {source for (source,) in store.fetch("SELECT DISTINCT source FROM games")}


def add_players(tx: Transaction, players: pl.DataFrame) -> None:
    """Add those of the simulated `players` (id, name) that are new."""
    statement = "INSERT OR IGNORE INTO players (id, name, kind) SELECT id, name, 'simulated' FROM given"
    execute_on(tx.duck, statement, players)


def stored_simulations(store: Store) -> list[StoredBatch]:
    """Newest first."""
    query = """
        SELECT batches.id, batches.name, count(*) FROM batches JOIN games ON batch_id = batches.id
        WHERE batches.kind = 'simulation' GROUP BY batches.id, batches.name, created_at ORDER BY created_at DESC
    """
    return [StoredBatch(*row) for row in store.fetch(query)]


def remove_games(store: Store, source: str, batch_id: str | None = None) -> int:
    """Remove the demo games or one simulation, with all that only they used. Returns how many games went."""
    query = "SELECT id FROM games WHERE source = $1 AND ($2::VARCHAR ISNULL OR batch_id = $2)"
    with store.bulk_transaction(first=facts.refresh) as tx:  # They say who still has a seat.
        ids = [game_id for (game_id,) in tx.duck.execute(query, [source, batch_id]).fetchall()]
        delete_games(tx, ids)
        for table, unused in _UNUSED.items():
            tx.duck.execute(f"DELETE FROM {table} WHERE {unused} AND NOT {is_used(table)}")
    return len(ids)
