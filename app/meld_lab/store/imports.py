"""Stores an import in one transaction, and takes it back."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time
from hashlib import sha256
from typing import Any, NamedTuple

import polars as pl
from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.store import bulk, facts, formats, jobs, snapshot
from meld_lab.store.connection import Connection
from meld_lab.store.database import BulkTransaction, Store
from meld_lab.store.housekeeping import join_players
from meld_lab.store.migrations import upgraded
from meld_lab.store.names import erased_name
from meld_lab.store.queries import execute_on, with_views
from meld_lab.store.schema import BESIDE_GAMES, SHARED, is_used
from meld_lab.store.tables import Batch
from meld_lab.store.undo_records import GrownGame, UndoRecord, key_of


class Changes(NamedTuple):
    """What an import does."""

    added: Mapping[str, pl.DataFrame]
    """The new rows of each stored table but events."""
    events: pl.DataFrame
    grown: Collection[str]
    """The games that it extends or corrects."""
    dated: Mapping[str, date]
    marks: Sequence[tuple[str, str, str, int]]
    """For ratings that lack them: game, player, which mark, and its value."""
    exclusions: Mapping[str, str]
    links: Mapping[str, str]
    summary: str


def add_import(tx: BulkTransaction, name: str, changes: Changes) -> None:
    """Store an import, with a record of how to undo it. The facts must be up to date."""
    batch, games = Batch(kind="import", name=name), changes.added["games"]
    bulk.add_games(tx, games.with_columns(batch_id=pl.lit(batch.id)), changes.events)
    for table in BESIDE_GAMES:
        local = {name: pl.lit(each.local.on_import) for name, each in SHARED[table].columns.items() if each.local}
        execute_on(tx.duck, f"INSERT INTO {table} BY NAME FROM given", changes.added[table].with_columns(**local))
    longer = changes.events.filter(pl.col("game_id").is_in(list(changes.grown))).partition_by("game_id", as_dict=True)
    grown = {
        key: GrownGame(_replace_log(tx, key, log), log.height, _digest(tx.duck, key)) for (key,), log in longer.items()
    }
    if grown:
        snapshot.discard(tx.store.path)  # Its files are named by game and length, which a correction may keep.
    undated = tx.duck.execute(
        "SELECT id, day, started_at FROM games WHERE id IN ?::VARCHAR[]", [[*changes.dated]]
    ).fetchall()
    _set_days(tx.duck, [(key, day, datetime.combine(day, time(12)), day) for key, day in changes.dated.items()])
    _set_marks(tx.duck, changes.marks)
    for game_id, reason in changes.exclusions.items():
        tx.duck.execute("UPDATE games SET excluded = ? WHERE id = ?", [reason, game_id])
    before = _persons(tx.duck)
    for player_id, other_id in changes.links.items():
        join_players(tx.duck, player_id, other_id)
    facts.derive_within(tx.duck, _keys(tx.duck, [*games["id"], *grown]))
    record = UndoRecord(
        added={table: changes.added[table].select(SHARED[table].key).cast(pl.String).rows() for table in BESIDE_GAMES},
        games=games.height,
        grown=grown,
        dated={key: (day, started_at) for key, day, started_at in undated},
        marks=[each[:3] for each in changes.marks],
        excluded=list(changes.exclusions),
        links=[(key, before[key], person) for key, person in _persons(tx.duck).items() if before[key] != person],
        summary=changes.summary,
    )
    tx.session.add(batch)
    key_of(batch.id).write(tx.duck, record)


def imports(store: Store) -> list[tuple[Batch, str]]:
    """The imports that can be undone, newest first, each with what it brought."""
    batches = store.selected(select(Batch).where(Batch.kind == "import").order_by(col(Batch.created_at).desc()))
    return [(batch, store.get(key_of(batch.id)).summary) for batch in batches]


def undo_import(store: Store, batch_id: str | None = None) -> str:
    """Take back an import, by default the latest, and say so. Notes and ratings go with its games.

    A game that has been taken up in play since is no longer the import's (see `log.find_game`), and stays.
    """
    with store.bulk_transaction(first=facts.refresh) as tx:
        batch = next((batch for batch, _ in imports(store) if batch_id in (None, batch.id)), None)
        if batch is None:
            raise MeldError("There is no import to undo.")
        record = key_of(batch.id).read(tx.duck)
        added = tx.duck.execute("SELECT id FROM games WHERE batch_id = ?", [batch.id]).fetchall()
        bulk.delete_games(tx, [game_id for (game_id,) in added])
        _restore_games(tx, record)
        _remove_added(tx.duck, record.added)
        _restore_links(tx.duck, record.links)
        tx.duck.execute("DELETE FROM batches WHERE id = ?", [batch.id])
        key_of(batch.id).delete(tx.duck)
        stayed = max(record.games - len(added), 0)
        kept = f" It leaves {count(stayed, 'game')} that went on here since." if stayed else ""
        jobs.record_result(tx, f"Took back the latest import.{kept}")
        snapshot.discard(store.path)  # Its files are named by game and length, which a later import could repeat.
    return f"Took back the import of {batch.name}.{kept}"


def _restore_games(tx: BulkTransaction, record: UndoRecord) -> None:
    """Put back what it changed in earlier games, but for a log that has been replaced again since."""
    for game_id, before in record.grown.items():
        query = "SELECT 1 FROM fact_games JOIN games ON key = game_key WHERE id = ? AND event_count = ?"
        if tx.duck.execute(query, [game_id, before.length]).fetchall() and before.digest in (
            None,
            _digest(tx.duck, game_id),
        ):
            events = [
                (seq, *upgraded(kind, version, payload), formats.EVENT_VERSION, wall_time)
                for seq, kind, version, wall_time, payload in before.events
            ]
            log = pl.DataFrame(events, ["seq", "type", "payload", "version", "wall_time"], orient="row")
            _replace_log(tx, game_id, log)
            facts.derive_within(tx.duck, _keys(tx.duck, [game_id]))
    _set_days(tx.duck, [(key, day, started_at, None) for key, (day, started_at) in record.dated.items()])
    _set_marks(tx.duck, [(*each, None) for each in record.marks])
    for game_id in record.excluded:
        tx.duck.execute("UPDATE games SET excluded = NULL WHERE id = ?", [game_id])


def _set_days(duck: Connection, games: list[tuple[str, date, datetime, date | None]]) -> None:
    columns = pl.Schema({"id": pl.String(), "day": pl.Date(), "started_at": pl.Datetime("us"), "evening": pl.Date()})
    changed = "day = given.day, started_at = given.started_at, evening = given.evening"
    given = pl.DataFrame(games, columns, orient="row")
    execute_on(duck, f"UPDATE games SET {changed} FROM given WHERE games.id = given.id", given)


def _set_marks(duck: Connection, marks: Sequence[tuple[str, str, str, int | None]]) -> None:
    for game_id, player_id, mark, value in marks:
        duck.execute(
            f'UPDATE ratings SET "{mark}" = ? WHERE game_id = ? AND player_id = ?', [value, game_id, player_id]
        )


def _digest(duck: Connection, game_id: str) -> str:
    """Without the first event, in which an erasure may change the Theme."""
    query = "SELECT payload FROM events JOIN games ON key = game_key WHERE id = ? AND seq > 1 ORDER BY seq"
    return sha256(repr(duck.execute(query, [game_id]).fetchall()).encode()).hexdigest()


def _remove_added(duck: Connection, added: Mapping[str, list[tuple[str, ...]]]) -> None:
    """A row stays if something has come to need it. So does an erased player, or the file would bring the name back."""
    erased = {key for key, name in duck.execute("SELECT id, name FROM players").fetchall() if name == erased_name(key)}
    for name in BESIDE_GAMES:
        table = SHARED[name]
        assert table.shared
        keys = [key for key in added.get(name, []) if name != "players" or key[0] not in erased]
        given = pl.DataFrame(keys, dict.fromkeys(table.key, pl.String), orient="row")
        same = " AND ".join(f"given.{column} = {name}.{column}::VARCHAR" for column in table.key)
        needed = f"{is_used(name)} OR {table.shared.needed_if}"
        statement = f"DELETE FROM {name} WHERE EXISTS (FROM given WHERE {same}) AND ({needed}) IS NOT TRUE"
        execute_on(duck, statement, given)


def _persons(duck: Connection) -> dict[str, str]:
    return dict(duck.execute(with_views("SELECT player_id, person_id FROM people ORDER BY player_id")).fetchall())


def _restore_links(duck: Connection, links: list[tuple[str, str | None, str]]) -> None:
    """Undo the import's links, and keep all others, even those made through a player who is now removed."""
    stored = _persons(duck)
    heirs: dict[str, str] = {}  # For a removed player: whom those who were linked to them count under now.
    for player, before, after in links:
        if player in stored and stored[player] == after:
            restored = before or player
            if after not in stored and restored in stored:
                heirs.setdefault(after, restored)
            stored[player] = restored
    duck.execute("UPDATE players SET same_as = NULL WHERE same_as NOTNULL")
    for player, person in stored.items():
        if (person := person if person in stored else heirs.setdefault(person, player)) != player:
            join_players(duck, player, person)


def _replace_log(tx: BulkTransaction, game_id: str, log: pl.DataFrame) -> list[tuple[Any, ...]]:
    """Replace a game's events whole, keeping its place, ratings and notes. Returns the events that it had."""
    (key,) = _keys(tx.duck, [game_id])
    columns = ", ".join(list(bulk.EVENT_COLUMNS)[1:])
    before = tx.duck.execute(f"DELETE FROM events WHERE game_key = ? RETURNING {columns}", [key]).fetchall()
    execute_on(tx.duck, f"INSERT INTO events BY NAME SELECT {key} AS game_key, {columns} FROM given", log)
    return before


def _keys(duck: Connection, game_ids: list[str]) -> list[int]:
    given = pl.DataFrame({"id": game_ids}, {"id": pl.String})
    return [key for (key,) in execute_on(duck, "SELECT key FROM games SEMI JOIN given USING (id) ORDER BY key", given)]
