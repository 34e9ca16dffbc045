"""Brings older databases and events up to this release's formats. docs/extending.md says how to add one."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import formats, ids
from meld_lab.store.connection import Connection, DatabaseDamaged, DatabaseNewer, sql, sql_files, storage_errors
from meld_lab.store.state import StateKey

DATABASE_STEPS: dict[int, list[str]] = {
    new - 1: [sql(f"migrations/{new}/{name}") for name in sql_files(f"migrations/{new}")]
    for new in range(2, formats.FORMAT_VERSION + 1)
}
"""By format: the SQL that takes the stored tables from it to the next. sql/migrations/N leads to N, in name order."""
EVENT_STEPS: dict[int, Callable[[str, dict[str, Any]], tuple[str, dict[str, Any]]]] = {}
"""By format: what takes an event's type and fields from it to the next.

A format that only adds events, or fields with defaults, needs no step: older events are then read as they are.
"""
_FORMAT, _EVENT_FORMAT = StateKey("format_version", int, 0), StateKey("event_version", int, 1)
_EVENTS_AT_A_TIME = 100_000


def versions(cursor: Connection, path: Path) -> tuple[int, int]:
    """The formats of a database and of its events. Raises MeldError unless this release can read both."""
    try:
        found = _FORMAT.read(cursor), _EVENT_FORMAT.read(cursor)
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        raise DatabaseDamaged(path) from error
    if min(found) < 1:
        raise DatabaseDamaged(path)
    if found[0] > formats.FORMAT_VERSION or found[1] > formats.EVENT_VERSION:
        raise DatabaseNewer(path)
    return found


def is_behind(cursor: Connection, path: Path) -> bool:
    return versions(cursor, path) != (formats.FORMAT_VERSION, formats.EVENT_VERSION)


def mark_current(cursor: Connection) -> None:
    """The facts' fingerprint covers both numbers, so a migrated database derives everything again."""
    _FORMAT.write(cursor, formats.FORMAT_VERSION)
    _EVENT_FORMAT.write(cursor, formats.EVENT_VERSION)


def migrate(cursor: Connection, path: Path, secret: str = "") -> None:
    """Take every step that the database lacks, all in one transaction. `secret` is that of a lab that imports it."""
    database_format, event_format = versions(cursor, path)
    cursor.begin()
    try:
        with storage_errors(path):
            for version in range(database_format, formats.FORMAT_VERSION):
                if version == 2:
                    from meld_lab.store.renewal import renew  # The app starts without Polars.

                    renew(cursor, secret or ids.secret_of(cursor))
                for statement in DATABASE_STEPS[version]:
                    cursor.execute(statement)
            if any(step >= event_format for step in EVENT_STEPS):
                _upgrade_events(cursor)
            mark_current(cursor)
            cursor.commit()
    except Exception as error:
        with suppress(duckdb.Error):
            cursor.rollback()
        raise MeldError(
            f"{path} could not be brought up to this release's format and was left as it is, so the release that "
            f"wrote it still opens it. The cause: {error}"
        ) from error


def upgraded(kind: str, version: int, payload: str) -> tuple[str, str]:
    """An event's type and payload in the present format."""
    steps = [EVENT_STEPS[step] for step in sorted(EVENT_STEPS) if step >= version]
    if not steps:
        return kind, payload
    fields = json.loads(payload)
    for step in steps:
        kind, fields = step(kind, fields)
    return kind, json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def _upgrade_events(cursor: Connection) -> None:
    """SQL reads payloads as they are stored, so old events are rewritten and not merely upgraded as they are read."""
    import polars as pl

    present = formats.EVENT_VERSION
    query = f"SELECT game_key, seq, type, version, payload FROM events WHERE version < ? LIMIT {_EVENTS_AT_A_TIME}"
    while old := cursor.execute(query, [present]).fetchall():
        rows = [(key, seq, *upgraded(*event)) for key, seq, *event in old]
        cursor.register("upgraded", pl.DataFrame(rows, ["game_key", "seq", "type", "payload"], orient="row"))
        cursor.execute(
            """UPDATE events SET type = upgraded.type, payload = upgraded.payload, version = ? FROM upgraded
            WHERE events.game_key = upgraded.game_key AND events.seq = upgraded.seq""",
            [present],
        )
        cursor.unregister("upgraded")
