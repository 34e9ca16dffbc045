"""What it takes to undo each import, kept until it is undone."""

import json
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from msgspec import Struct

from meld_lab.store.connection import Connection
from meld_lab.store.state import StateKey


class GrownGame(Struct):
    events: list[tuple[int, str, int, Any, str]]
    """Before the import: seq, type, version, time and payload."""
    length: int
    """How many it had afterwards."""
    digest: str | None = None
    """Of the events that it had afterwards, which a later correction may replace with as many."""


class UndoRecord(Struct):
    added: dict[str, list[tuple[str, ...]]] = {}
    """By table, the keys of its new rows."""
    games: int = 0
    grown: dict[str, GrownGame] = {}
    dated: dict[str, tuple[date, datetime]] = {}
    """The day and time that each had, with no evening."""
    marks: list[tuple[str, str, str]] = []
    """The game, the player, and a mark that their rating lacked."""
    excluded: list[str] = []
    links: list[tuple[str, str | None, str]] = []
    """A player, and whom they counted under before and after."""
    summary: str = ""


def key_of(batch_id: str) -> StateKey[UndoRecord]:
    return StateKey(f"import {batch_id}", UndoRecord, UndoRecord())


def retitle_presets(cursor: Connection, new_title: Callable[[str], str | None]) -> None:
    """A preset's title is its key. One with no new title is dropped. All else stays: this may be an older backup."""
    for (batch_id,) in cursor.execute("SELECT id FROM batches WHERE kind = 'import'").fetchall():
        key = key_of(batch_id)
        presets = [(mode, new) for mode, old in key.read(cursor).added.get("presets", []) if (new := new_title(old))]
        patch = json.dumps({"added": {"presets": presets}})
        cursor.execute("UPDATE preferences SET value = json_merge_patch(value, ?) WHERE name = ?", [patch, key.name])
