"""Replaces ids, in a database or in a file's tables. ids.py says why."""

from collections.abc import Mapping

import polars as pl
import polars.selectors as cs

from meld_lab.store.connection import Connection
from meld_lab.store.ids import HASHED, renewed, response_id
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.queries import execute_on

Tables = Mapping[str, pl.DataFrame]

_ID_OR_CODE = "[mt][0-9a-f]{11}|[0-9A-F]{6}"
_TEXT_COLUMNS = """SELECT table_name, column_name FROM duckdb_columns()
    WHERE database_name = current_database() AND data_type = 'VARCHAR' AND NOT internal"""


def with_response_ids(responses: pl.DataFrame) -> pl.DataFrame:
    """Answers or comments, under the ids that follow from their players and games."""
    subject = pl.col("question_id") if "question_id" in responses.columns else pl.repeat("comment", pl.len())
    rows = responses.select(subject, "player_id", "playtest_id", "day", "game_id").rows()
    return responses.with_columns(id=pl.Series([response_id(*row) for row in rows], dtype=pl.String))


def codes(players: Mapping[str, str]) -> dict[str, str]:
    """What becomes of the stand-ins for these players' names when their ids are replaced."""
    return {code(old): code(new) for old, new in players.items() for code in (pseudonym, erased_name)}


def replaced(tables: Tables, new: Mapping[str, str]) -> dict[str, pl.DataFrame]:
    if not new:
        return dict(tables)
    return {name: rows.with_columns(cs.string().str.replace_many(new)) for name, rows in tables.items()}


def renewed_tables(tables: Tables, secret: str) -> dict[str, pl.DataFrame]:
    return replaced(tables, _renewals(tables, secret))


def renew(cursor: Connection, secret: str) -> None:
    """In every text of a database of any format: events, open rooms and the records of imports hold ids too."""
    columns = cursor.execute(_TEXT_COLUMNS).fetchall()
    searched = {table for table, _ in columns if table != "events" and not table.startswith("fact_")}
    new = _renewals({table: pl.DataFrame(cursor.table(table).pl()) for table in searched}, secret)
    for table, column in columns if new else ():
        query = f'SELECT DISTINCT "{column}" AS old FROM {table} WHERE regexp_matches("{column}", ?)'
        texts = pl.DataFrame(cursor.sql(query, params=[_ID_OR_CODE]).pl())
        changed = texts.with_columns(new=pl.col("old").str.replace_many(new)).filter(pl.col("old") != pl.col("new"))
        if changed.height:
            update = f'UPDATE {table} SET "{column}" = given.new FROM given WHERE "{column}" = given.old'
            execute_on(cursor, update, changed)


def _renewals(tables: Tables, secret: str) -> dict[str, str]:
    """What replaces each hashed id, and each code and id that was made from one."""
    texts = pl.concat(
        column for name, rows in tables.items() if name != "events" for column in rows.select(cs.string())
    )
    new = {key: renewed(key, secret) for key in texts.str.extract_all(HASHED).explode().drop_nulls().unique()}
    for rows in (tables[name] for name in ("answers", "comments") if new and name in tables):
        now = with_response_ids(rows.with_columns(pl.col("player_id", "game_id").replace(new)))
        new |= {old: key for old, key in zip(rows["id"], now["id"], strict=True) if old != key}
    return new | codes({key: new[key] for key in tables["players"]["id"] if key in new})
