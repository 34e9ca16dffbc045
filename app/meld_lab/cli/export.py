"""`meld export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.store.files import atomic_write

_FORMS_BY_ENDING = {".zip": "csv", ".xlsx": "xlsx"}


@click.command("export")
@click.argument("table")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: standard output.")
@click.option("--parquet", is_flag=True, help="With all: put Parquet files in the zip, not CSV.")
@click.option("--pseudonyms", is_flag=True, help="Replace people's names, in notes too.")
@database_option
def command(table: str, out: Path | None, parquet: bool, pseudonyms: bool, db: Path) -> None:
    """Write TABLE as CSV, with every game included.

    TABLE is games, rounds, submissions, results, events, seats, points, players, playtests, ratings, notes, presets,
    experiments or word_lists. `all` writes every table to the .zip or .xlsx named by --out, which `meld import` takes
    back.
    """
    from meld_lab.exchange.archive import write_archive
    from meld_lab.exchange.tables import TABLES, Export
    from meld_lab.store import jobs
    from meld_lab.store.connection import wal_path
    from meld_lab.store.reader import EVERYTHING

    ending = out.suffix.lower() if out else ""
    if table not in (*TABLES, "all"):
        raise MeldError(f"There is no table {table!r}. Choose all, or one of: {', '.join(TABLES)}.")
    if table == "all" and ending not in _FORMS_BY_ENDING:
        raise MeldError("Name the file for all tables with --out FILE.zip, or --out FILE.xlsx for a workbook.")
    if table != "all" and ending in (*_FORMS_BY_ENDING, ".parquet"):
        raise MeldError(f"One table is written as CSV. Name a .csv file, or export all for {ending}.")
    if parquet and ending != ".zip":
        raise MeldError("--parquet goes with: meld export all --out FILE.zip")
    if out and any(_same_file(out, file) for file in (db, wal_path(db))):
        raise MeldError(f"{out} is the database itself. Choose another name for the export.")
    with jobs.reading(db, EVERYTHING) as reader, _destination(out) as stream:
        if table == "all":
            write_archive(reader, stream, "parquet" if parquet else _FORMS_BY_ENDING[ending], pseudonyms)
        else:
            Export(reader, pseudonyms).write_csv(table, stream, bom=out is not None)


def _same_file(one: Path, other: Path) -> bool:
    """On macOS, paths that differ in case or in how an accent is composed name one file, even once resolved."""
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other


@contextmanager
def _destination(out: Path | None) -> Iterator[BinaryIO]:
    """A file appears whole or not at all, so a failed export never spoils an earlier one."""
    from meld_lab.store.connection import storage_errors

    if out is None:
        with storage_errors(Path("the output")):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif out.exists() and not out.is_file():  # A pipe or a device is written to, never replaced.
        with storage_errors(out), out.open("wb") as stream:
            yield stream
    else:
        with storage_errors(out), atomic_write(out.resolve()) as partial, partial.open("wb") as stream:
            yield stream
