"""The free text in a file's tables."""

import json
from collections.abc import Mapping

import polars as pl

from meld_lab.store.free_text import Hide, holds_stand_in, replacements
from meld_lab.store.renewal import Tables
from meld_lab.store.schema import FREE_TEXT, SHARED, StoredColumn
from meld_lab.store.themes import rethemed

TEXT_COLUMNS = [column for column in FREE_TEXT if column.table in SHARED]
_PAYLOAD = SHARED["events"].columns["payload"]


def texts_of(tables: Tables, column: StoredColumn) -> set[str]:
    rows = tables[column.table]
    return set((_themes(rows, column)["theme"] if column.theme_at else rows[column.name]).drop_nulls())


def without_names(tables: Tables, hide: Hide) -> dict[str, pl.DataFrame]:
    tables = dict(tables)
    for column in TEXT_COLUMNS:
        rows, changes = tables[column.table], replacements(column, texts_of(tables, column), hide)
        if column.theme_at:
            new = _themes(rows, column).with_columns(new=pl.col("theme").replace(changes))
            tables[column.table] = _with_themes(rows, column, new)
        else:
            tables[column.table] = rows.with_columns(pl.col(column.name).replace(changes))
    return tables


def with_themes_here(events: pl.DataFrame, here: Mapping[str, str]) -> pl.DataFrame:
    """A game that is here keeps its Theme, if a name in that is masked or erased on one side. `here` is by game id."""
    themes = _themes(events, _PAYLOAD)
    pairs = [(theirs, here.get(game_id, theirs)) for game_id, theirs in themes.select("game_id", "theme").rows()]
    new = [ours if holds_stand_in(f"{ours} {theirs}") else theirs for theirs, ours in pairs]
    return _with_themes(events, _PAYLOAD, themes.with_columns(new=pl.Series(new, dtype=pl.String)))


def _themes(rows: pl.DataFrame, column: StoredColumn) -> pl.DataFrame:
    """The rows that have one, with their `index` and `theme`."""
    assert column.free_text
    theme = pl.col(column.name).str.json_path_match(column.theme_at)
    return (
        rows.with_row_index()
        .filter(pl.sql_expr(column.free_text.only_where))
        .with_columns(theme=theme)
        .drop_nulls("theme")
    )


def _with_themes(rows: pl.DataFrame, column: StoredColumn, themes: pl.DataFrame) -> pl.DataFrame:
    changed = themes.filter(pl.col("new") != pl.col("theme"))
    texts = [
        json.dumps(new) if column.theme_at == "$" else rethemed(text, {old: new}.__getitem__)
        for text, old, new in changed.select(column.name, "theme", "new").rows()
    ]
    return rows.with_columns(rows[column.name].clone().scatter(changed["index"], texts)) if texts else rows
