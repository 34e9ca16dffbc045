"""Stores simulated games as a batch."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path

import polars as pl

from meld_lab import progress
from meld_lab.simulation.series import ID_PREFIX, LoggedGame
from meld_lab.store import facts, jobs
from meld_lab.store.bulk import GAME_COLUMNS, add_games, event_frame
from meld_lab.store.database import Store
from meld_lab.store.simulated import add_players
from meld_lab.store.tables import Batch, new_id, utc_now

_EVENTS_AT_A_TIME = 145_000
"""Just under the two batches that `facts` derives at a time."""
_PARTS = ("games", "events", "players")


def store_series(
    database: Path, name: str, series: Iterable[LoggedGame], on_stored: Callable[[int], None] = lambda games: None
) -> None:
    """Store the games part by part, whoever holds the database. `on_stored` hears how many are in so far."""
    batch_id, began, stored = new_id(), utc_now(), 0
    with tempfile.TemporaryDirectory(prefix="meld-simulation-") as folder:
        for played in _in_parts(series):
            games = pl.from_dicts([{"id": new_id()} for _ in played], GAME_COLUMNS).with_columns(
                source=pl.lit("simulated"),
                batch_id=pl.lit(batch_id),
                started_at=began + pl.duration(milliseconds=stored + pl.int_range(pl.len())),
                day=date.today(),
                evening=date.today(),
            )
            players = pl.DataFrame({"id": sorted({each for game in played for each in game.players})}).with_columns(
                name=pl.col("id").str.replace(ID_PREFIX, "Simulated ", literal=True)
            )
            frames = games, event_frame(games, [game.log for game in played]), players
            for part, frame in zip(_PARTS, frames, strict=True):
                with (Path(folder) / f"{part}.parquet").open("wb") as file:
                    frame.write_parquet(file, compression="uncompressed")
            with progress.listening(None):
                jobs.run(database, add_part, folder=folder, batch_id=batch_id, name=name)
            stored += len(played)
            on_stored(stored)


def _in_parts(series: Iterable[LoggedGame]) -> Iterator[list[LoggedGame]]:
    part: list[LoggedGame] = []
    events = 0
    for game in series:
        part.append(game)
        events += len(game.log.types)
        if events >= _EVENTS_AT_A_TIME:
            yield part
            part, events = [], 0
    if part:
        yield part


def add_part(store: Store, folder: str, batch_id: str, name: str) -> None:
    """The job that takes in what `store_series` has left in `folder`."""
    games, events, players = (pl.read_parquet((Path(folder) / f"{part}.parquet").read_bytes()) for part in _PARTS)
    with store.bulk_transaction() as tx:
        if tx.session.get(Batch, batch_id) is None:
            tx.session.add(Batch(id=batch_id, kind="simulation", name=name))
        add_players(tx, players)
        add_games(tx, games, events)
    facts.refresh(store)
