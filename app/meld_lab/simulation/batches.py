"""Stores simulated games as a batch."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from pathlib import Path

import polars as pl

from meld_engine.events import Event
from meld_lab.simulation.driver import PlayedGame
from meld_lab.simulation.series import ID_PREFIX
from meld_lab.store import facts, jobs
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.database import Store
from meld_lab.store.simulated import add_players
from meld_lab.store.tables import Batch, Game, new_id, utc_now

_EVENTS_AT_A_TIME = 100_000
_PARTS = ("games", "events", "players")


def store_series(
    database: Path, name: str, series: Iterable[PlayedGame], on_stored: Callable[[int], None] = lambda games: None
) -> None:
    """Store the games part by part, whoever holds the database. `on_stored` hears how many are in so far."""
    batch_id, stored = new_id(), 0
    with tempfile.TemporaryDirectory(prefix="meld-simulation-") as folder:
        for games, player_ids in _in_parts(series, batch_id):
            players = pl.DataFrame({"id": sorted(player_ids)}).with_columns(
                name=pl.col("id").str.replace(ID_PREFIX, "Simulated ", literal=True)
            )
            for part, frame in zip(_PARTS, (*as_frames(games), players), strict=True):
                with (Path(folder) / f"{part}.parquet").open("wb") as file:
                    frame.write_parquet(file)
            jobs.run(database, add_part, folder=folder, batch_id=batch_id, name=name)
            stored += len(games)
            on_stored(stored)


def _in_parts(series: Iterable[PlayedGame], batch_id: str) -> Iterator[tuple[list[tuple[Game, list[Event]]], set[str]]]:
    began, events = utc_now(), 0
    games: list[tuple[Game, list[Event]]] = []
    players: set[str] = set()
    for number, played in enumerate(series):
        started_at = began + timedelta(milliseconds=number)
        games.append((Game(source="simulated", batch_id=batch_id, started_at=started_at), played.events))
        players.update(played.state.setup.players)
        events += len(played.events)
        if events >= _EVENTS_AT_A_TIME:
            yield games, players
            games.clear()
            players.clear()
            events = 0
    if games:
        yield games, players


def add_part(store: Store, folder: str, batch_id: str, name: str) -> None:
    """The job that takes in what `store_series` has left in `folder`."""
    games, events, players = (pl.read_parquet((Path(folder) / f"{part}.parquet").read_bytes()) for part in _PARTS)
    with store.bulk_lock, store.transaction() as tx:
        if tx.session.get(Batch, batch_id) is None:
            tx.session.add(Batch(id=batch_id, kind="simulation", name=name))
        add_players(tx, players)
        add_games(tx, games, events)
    facts.refresh(store)
