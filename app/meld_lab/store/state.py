"""State that belongs to one database and is never exported, such as the open rooms or the current playtest.

Each piece is one JSON value in the table `preferences`. The module that owns it declares its key, and is the only one
to write it; others call that module.

    _AIMS = StateKey("aims", dict[str, Aim], {})
    store.put(_AIMS, store.get(_AIMS) | {"quota": Aim(high=2)})
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Generic, TypeVar, cast

import msgspec

from meld_lab.store.connection import Connection
from meld_lab.store.themes import rethemed

T = TypeVar("T")


@dataclass(frozen=True)
class StateKey(Generic[T]):
    """For `Store.get` and `Store.put`. Its own methods are for a transaction, a reader or another file."""

    name: str
    kind: type[T] | UnionType
    """Any type that msgspec can check. A change that old values would not fit needs a migration."""
    default: T
    analysed: bool = True
    """False if no analysis reads it, so that a change outdates no result."""

    def read(self, cursor: Connection) -> T:
        return self.decode(self.stored(cursor))

    def write(self, cursor: Connection, value: T, erased_themes: Mapping[str, str] = {}) -> None:
        text = rethemed(_encode(value), lambda old: erased_themes.get(old, old)) if erased_themes else _encode(value)
        cursor.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", [self.name, text])

    def delete(self, cursor: Connection) -> None:
        cursor.execute("DELETE FROM preferences WHERE name = ?", [self.name])

    def stored(self, cursor: Connection) -> str:
        rows = cursor.execute("SELECT value FROM preferences WHERE name = ?", [self.name]).fetchall()
        return str(rows[0][0]) if rows else _encode(self.default)

    def decode(self, text: str) -> T:
        return cast(T, msgspec.convert(json.loads(text), self.kind, str_keys=True))


def _encode(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value))
