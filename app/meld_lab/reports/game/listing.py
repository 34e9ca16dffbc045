"""The list of games, a page at a time."""

from typing import Any

import polars as pl

from meld_lab.store.reader import Reader

LISTED: dict[str, Any] = {"ai": True, "proposals": True, "excluded": True}
"""The list shows games that statistics leave out."""
PAGE = 15
ORDERS = {"latest": 0, "longest": -1, "shortest": 1}
"""Each order's `$by_length` in sql/game/list.sql."""


def list_games(reader: Reader, search: str = "", order: str = "latest", skip: int = 0) -> pl.DataFrame:
    asked = {"search": search, "by_length": ORDERS[order], "size": PAGE, "skip": skip}
    return reader.cached(("games", asked), lambda: reader.frame("game/list", **asked))
