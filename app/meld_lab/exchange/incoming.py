"""What a file holds, in the shape of the stored tables. Every reader gives this, and the merge takes it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

import polars as pl

from meld_lab.exchange.choices import Choices
from meld_lab.store.bulk import EVENT_COLUMNS
from meld_lab.store.schema import SHARED

COLUMNS: dict[str, Mapping[str, pl.DataType]] = {
    name: {column.name: column.dtype for column in table.exported} for name, table in SHARED.items()
} | {"events": EVENT_COLUMNS}
"""The tables that an import brings, with their stored columns."""
KEYS = {name: table.key for name, table in SHARED.items()} | {"games": ["id"], "events": ["game_id", "seq"]}

Log = Sequence[tuple[str, str]]
"""The type and payload of each of a game's events."""


@dataclass
class Incoming:
    tables: dict[str, pl.DataFrame]
    """Those of COLUMNS. One that is left out is empty."""
    by_name: bool = False
    """Typed-up games and scripts know players by name alone, where exports and databases have their ids."""
    default_playtest: str | None = None
    """If some games name no playtest: the one that they join unless the user chooses another."""
    undated: bool = False
    """Whether some games name no date."""
    pseudonyms: bool = False
    remarks: list[str] = field(default_factory=list)
    """What the person importing should know about how the file was read."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What each column of its sheets was taken to hold, by heading."""
    known: Set[str] = frozenset()
    """Stored games that it only names."""
    former_names: Sequence[tuple[str, str]] = ()
    """Of a database's players, with their ids. Its texts may hold them."""
    choices: Choices = field(default_factory=Choices)

    def __post_init__(self) -> None:
        self.tables = {name: self.tables.get(name, pl.DataFrame(schema=columns)) for name, columns in COLUMNS.items()}


def spans(events: pl.DataFrame) -> Iterator[tuple[str, slice]]:
    """Each game's id, and where its rows are. They must already stand together."""
    start = 0
    for length, game_id in events["game_id"].rle().struct.unnest().iter_rows():
        yield game_id, slice(start, start + length)
        start += length


def by_game(events: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each game's id and rows."""
    return ((game_id, events[span]) for game_id, span in spans(events))
