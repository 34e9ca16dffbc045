"""What a file holds, in the shape of the stored tables. Every reader gives this, and the merge takes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl
from sqlmodel import SQLModel

from meld_lab.store.bulk import EVENT_COLUMNS, GAME_COLUMNS

_TIME = pl.Datetime("us")
_TEXT = pl.String()
_NUMBER = pl.Int32()
_RESPONSE = {"id": _TEXT, "playtest_id": _TEXT, "day": pl.Date(), "game_id": _TEXT, "player_id": _TEXT}

COLUMNS: dict[str, Mapping[str, pl.DataType]] = {
    "games": GAME_COLUMNS,
    "events": EVENT_COLUMNS,
    "playtests": {"id": _TEXT, "name": _TEXT, "created_at": _TIME},
    "players": {"id": _TEXT, "name": _TEXT, "kind": _TEXT, "same_as": _TEXT},
    "experiments": {
        **dict.fromkeys(("id", "mode", "name_a", "name_b", "settings_a", "settings_b", "measure"), _TEXT),
        "created_at": _TIME,
    },
    "decisions": {
        **dict.fromkeys(("id", "card", "action", "source", "modes", "setting", "value", "by_players"), _TEXT),
        **dict.fromkeys(("statement", "basis", "reason", "evidence", "support"), _TEXT),
        "games": _NUMBER,
        "day": pl.Date(),
        "created_at": _TIME,
    },
    "presets": {"mode": _TEXT, "name": _TEXT, "settings": _TEXT},
    "ratings": {"game_id": _TEXT, "player_id": _TEXT, "fun": _NUMBER, "fairness": _NUMBER, "pace": _NUMBER},
    "notes": {
        **dict.fromkeys(("id", "playtest_id", "game_id", "text", "tag"), _TEXT),
        "round_id": _NUMBER,
        "created_at": _TIME,
    },
    "questions": {
        **dict.fromkeys(("id", "text", "kind", "choices", "asked_after", "mode"), _TEXT),
        "created_at": _TIME,
    },
    "answers": {**_RESPONSE, "question_id": _TEXT, "value": _NUMBER},
    "comments": {**_RESPONSE, "text": _TEXT, "created_at": _TIME},
    "roster_records": {"id": _TEXT, "player_id": _TEXT, "kind": _TEXT, "value": pl.Boolean(), "created_at": _TIME},
    "word_lists": {"id": _TEXT, "kind": _TEXT, "name": _TEXT, "words": _TEXT, "created_at": _TIME},
}
"""The tables that an import brings, with their stored columns."""
KEYS = {name: SQLModel.metadata.tables[name].primary_key.columns.keys() for name in COLUMNS} | {
    "games": ["id"],
    "events": ["game_id", "seq"],
}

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
    pseudonyms: bool = False
    remarks: list[str] = field(default_factory=list)
    """What the person importing should know about how the file was read."""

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
