"""`meld export`."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress

_FORMS_BY_ENDING = {".zip": "csv", ".xlsx": "xlsx"}


@click.command("export")
@click.argument("table")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: standard output.")
@click.option("--parquet", is_flag=True, help="With all: put Parquet files in the zip, not CSV.")
@click.option("--pseudonyms", is_flag=True, help="Replace every name, and leave out notes, comments and reasons.")
@click.option("--with-text", is_flag=True, help="With --pseudonyms: keep those texts, which may hold nicknames.")
@database_option
def command(table: str, out: Path | None, parquet: bool, pseudonyms: bool, with_text: bool, db: Path) -> None:
    """Write TABLE as CSV, with every game included.

    TABLE is log, for a row a turn with all that a pivot table needs; or games, rounds, submissions, results, events,
    seats, points, players, playtests, ratings, notes, presets, experiments, word_lists, questions, answers, comments,
    roster_records or decisions. `all` writes every table to the .zip or .xlsx named by --out, which `meld import`
    takes back.
    """
    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.exchange.archive import write_archive
    from meld_lab.exchange.dictionary import TABLES
    from meld_lab.exchange.export import Export
    from meld_lab.store import jobs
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
    if with_text and not pseudonyms:
        raise MeldError("--with-text goes with --pseudonyms. Without that, an export holds the texts anyway.")
    if pseudonyms and not with_text:
        click.echo("Notes, comments and reasons are left out. --with-text keeps them.", err=True)
    check_not_database(out, db)
    waiting = nullcontext() if out is None and sys.stdout.isatty() else showing_progress("Exporting")
    with waiting, jobs.reading(db, EVERYTHING) as reader, destination(out) as stream:
        if table == "all":
            write_archive(db, reader, stream, "parquet" if parquet else _FORMS_BY_ENDING[ending], pseudonyms, with_text)
        else:
            Export(reader, pseudonyms, with_text).write_csv(table, stream, bom=out is not None)
