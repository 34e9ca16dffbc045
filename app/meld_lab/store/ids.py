"""Replacing ids, in a database or in a file's tables.

Formats 1 and 2 made the ids of imported games and their players by hashing names, so a guessed name could be
confirmed. Such an id is renewed under the database's secret: its old backups and exports then get the same new ids
as it did, and nobody who holds an export can work them out.
"""

import hmac
import re
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from secrets import token_hex

import polars as pl
import polars.selectors as cs

from meld_lab.store.connection import Connection
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.queries import execute_on
from meld_lab.store.state import StateKey

Tables = Mapping[str, pl.DataFrame]

_SECRET = StateKey("secret", str, "")
_HASHED = r"\bt[0-9a-f]{11}(?:[0-9a-f]{4}|t[0-9a-f]{7})\b"
_ID_OR_CODE = "[mt][0-9a-f]{11}|[0-9A-F]{6}"
_TEXT_COLUMNS = """SELECT table_name, column_name FROM duckdb_columns()
    WHERE database_name = current_database() AND data_type = 'VARCHAR' AND NOT internal"""


def secret_of(cursor: Connection) -> str:
    """Random, made when it is first asked for, and never exported."""
    if not _SECRET.read(cursor):
        _SECRET.write(cursor, token_hex(16))
    return _SECRET.read(cursor)


def response_id(subject: str, player_id: str, playtest_id: str | None, day: date, game_id: str | None) -> str:
    """Of an answer or a comment. It is the same every time, so that a second one replaces the first."""
    return "m" + sha256(f"{subject} {game_id or f'{playtest_id} {day}'} {player_id}".encode()).hexdigest()[:15]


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


def renewed(key: str, secret: str) -> str:
    return "m" + hmac.digest(secret.encode(), key.encode(), "sha256").hex()[:15] if re.match(_HASHED, key) else key


def renewed_for(name_key: str, secret: str) -> str:
    """The id of whoever was imported under this name before format 3, whatever they have been called since."""
    return renewed("t" + sha256(ascii(name_key).encode()).hexdigest()[:15], secret)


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
    new = {key: renewed(key, secret) for key in texts.str.extract_all(_HASHED).explode().drop_nulls().unique()}
    for rows in (tables[name] for name in ("answers", "comments") if new and name in tables):
        now = with_response_ids(rows.with_columns(pl.col("player_id", "game_id").replace(new)))
        new |= {old: key for old, key in zip(rows["id"], now["id"], strict=True) if old != key}
    return new | codes({key: new[key] for key in tables["players"]["id"] if key in new})
