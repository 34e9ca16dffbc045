"""The event log of games in play: one command, one transaction."""

from collections.abc import Sequence
from datetime import UTC

from sqlmodel import select

from meld_engine.errors import MeldError
from meld_engine.events import Event, GameEnded
from meld_lab.store.codec import decode, encode
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.evenings import evening_at
from meld_lab.store.formats import EVENT_VERSION
from meld_lab.store.tables import Game, utc_now


def begin_game(store: Store, game: Game, events: Sequence[Event]) -> None:
    """Store a new game with its first events. Gives `game` its key and its evening."""
    game.key, game.laptop = store.take_keys(1)[0], store.laptop
    game.evening = evening_at(store, game.day, game.started_at)
    with store.transaction() as tx:
        tx.session.add(game)
        _insert(tx.duck, game.key, 0, events)
    store.checkpoints.note_move(game.key, ended=False)


def append(store: Store, game_key: int, logged: int, events: Sequence[Event]) -> None:
    """Commit events after the `logged` that the game has. One caller a game at a time."""
    with store.writing(), store.cursor() as cursor:
        _insert(cursor, game_key, logged, events)
    store.changed()
    store.checkpoints.note_move(game_key, ended=any(isinstance(event, GameEnded) for event in events))


def _insert(cursor: Connection, game_key: int, logged: int, events: Sequence[Event]) -> None:
    now = utc_now()
    values: list[object] = []
    for seq, event in enumerate(events, logged + 1):
        kind, payload = encode(event)
        values += [game_key, seq, kind, EVENT_VERSION, now, payload]
    cursor.execute("INSERT INTO events VALUES " + ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(events)), values)


def find_game(store: Store, game_id: str) -> Game:
    """A game to show or go on with. One that came back in an import leaves that import, so no undo can remove it."""
    with store.session() as session:
        game = session.exec(select(Game).where(Game.id == game_id)).first()
    if game is None:
        raise MeldError("That game is not in this database. It may have been removed.")
    if game.batch_id and game.laptop == store.laptop:
        with store.bulk_transaction() as tx:
            tx.duck.execute("UPDATE games SET batch_id = NULL WHERE id = ?", [game_id])
        return find_game(store, game_id)  # An undo may have come first.
    return game


def games_stored(store: Store) -> int:
    return int(store.fetch("SELECT count(*) FROM games")[0][0])


def read_log(store: Store, game_key: int) -> list[Event]:
    """A game's whole log, secrets included. Analysis reads `visible_events` instead."""
    rows = store.fetch("SELECT type, version, payload FROM events WHERE game_key = ? ORDER BY seq", [game_key])
    return [decode(*row) for row in rows]


def last_move(store: Store, game_ids: list[str]) -> float:
    """When any of these games last had an event, in seconds since 1970; 0 if none has."""
    query = "SELECT max(wall_time) FROM events WHERE game_key IN (SELECT key FROM games WHERE id IN ?::VARCHAR[])"
    latest = store.fetch(query, [game_ids])[0][0]
    return latest.replace(tzinfo=UTC).timestamp() if latest else 0
