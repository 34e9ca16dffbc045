"""Publishes the database as Parquet files, for readers in other processes while the app holds it.

A file's name follows from its contents and is never rewritten, so publishing again writes only what has changed and
cannot disturb a reader. Secrets are withheld before they reach a file.
"""

import glob
import shutil
import time
from pathlib import Path

from meld_lab.store import facts
from meld_lab.store.connection import Connection, connect, literal, snapshot_folder, sql
from meld_lab.store.database import Store
from meld_lab.store.derivation import fingerprint
from meld_lab.store.files import atomic_write, delete_quietly

_WHOLE_TABLES = """
    SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()
    AND table_name NOT IN ('events', 'roster') AND NOT table_name ^@ 'fact_'
"""
_GAMES_A_FILE = 5000
_KEPT_SECONDS = 600
# DuckDB joins the last column to a row's hash by XOR. Unless that is hashed again, a like change to two rows cancels.
_DIGEST = "coalesce(bit_xor(hash(hash({}))), 0)"
_PARTS = f"""
    SELECT game_key - game_key % {_GAMES_A_FILE}, {_DIGEST.format("game_key, id, event_count")}
    FROM fact_games JOIN games ON key = game_key GROUP BY ALL ORDER BY ALL
"""


def publish(store: Store) -> dict[str, list[str]]:
    """Bring the snapshot up to date, and return each table's files."""
    folder = snapshot_folder(store.path)
    folder.mkdir(exist_ok=True)
    by_game = {table: f"SELECT * FROM {table}" for table in facts.FACT_TABLES} | {"events": sql("views/visible_events")}
    origin = f"{store.laptop}-{fingerprint()}"  # The folder can outlive its database, and this release.
    with store.bulk_cursor() as cursor:
        facts.refresh(store)
        cursor.begin()
        parts = cursor.execute(_PARTS).fetchall() or [(0, 0)]
        files = {
            table: [
                _write_once(
                    cursor,
                    folder / f"{table}-{first}-{origin}-{contents:x}.parquet",
                    f"FROM ({query}) WHERE game_key BETWEEN {first} AND {first + _GAMES_A_FILE - 1}",
                )
                for first, contents in parts
            ]
            for table, query in by_game.items()
        }
        for (table,) in cursor.execute(_WHOLE_TABLES).fetchall():
            contents = digest(cursor, table)
            files[table] = [_write_once(cursor, folder / f"{table}-{origin}-{contents:x}.parquet", f"FROM {table}")]
        cursor.commit()
        unused = set(folder.iterdir()) - {Path(file) for paths in files.values() for file in paths}
        delete_quietly(*(file for file in unused if abs(time.time() - file.stat().st_mtime) > _KEPT_SECONDS))
    return files


def digest(cursor: Connection, table: str) -> int:
    """A hash of a table's rows, whatever their order."""
    return int(cursor.execute(f"SELECT {_DIGEST.format('t')} FROM {table} t").fetchall()[0][0])


def _write_once(cursor: Connection, file: Path, query: str) -> str:
    if not file.exists():
        with atomic_write(file) as partial:
            cursor.execute(f"COPY ({query}) TO {literal(partial)} (FORMAT parquet)")
    file.touch()
    return str(file)


def discard(database: Path) -> list[Path]:
    """Delete every published file, and return those that could not be."""
    shutil.rmtree(snapshot_folder(database), ignore_errors=True)
    return list(snapshot_folder(database).glob("*"))


def open_snapshot(files: dict[str, list[str]]) -> Connection:
    """A database in memory with a view for each published table."""
    connection = connect()
    for table, paths in files.items():
        listed = ", ".join(literal(glob.escape(path)) for path in paths)  # DuckDB takes paths as globs.
        connection.execute(f"CREATE VIEW {table} AS FROM read_parquet([{listed}], hive_partitioning = false)")
    return connection
