"""`meld rulebook`."""

from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("rulebook")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), required=True, help="A .html or .json file.")
@database_option
def command(out: Path, db: Path) -> None:
    """Write the settings and decisions: .html for people, .json for programmers. It works while the app runs."""
    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.decisions import render, rulebook
    from meld_lab.decisions.board import board
    from meld_lab.store import decisions, jobs
    from meld_lab.store.reader import Filters

    form = out.suffix.lower()
    if form not in (".html", ".json"):
        raise MeldError(f"Name a .html file for people or a .json file for programmers, not {out.name}.")
    check_not_database(out, db)
    with showing_progress("Reading the games"), jobs.reading(db, Filters()) as reader:
        decided = decisions.standing_in(decisions.history(reader.connection))
        text = render.rulebook_file(board(reader)) if form == ".html" else rulebook.as_json(decided)
    with destination(out) as stream:
        stream.write(text.encode())
    click.echo(f"Wrote {out}.", err=True)
