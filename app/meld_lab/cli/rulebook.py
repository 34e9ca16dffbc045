"""`meld rulebook`."""

from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option


@click.command("rulebook")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), required=True, help="A .html or .json file.")
@database_option
def command(out: Path, db: Path) -> None:
    """Write the settings and decisions: .html for people, .json for programmers. It works while the app runs."""
    from meld_lab.decisions import render, rulebook
    from meld_lab.decisions.board import board
    from meld_lab.store import decisions, jobs
    from meld_lab.store.files import atomic_write
    from meld_lab.store.reader import Filters

    form = out.suffix.lower()
    if form not in (".html", ".json"):
        raise MeldError(f"Name a .html file for people or a .json file for programmers, not {out.name}.")
    if out.resolve() == db.resolve():
        raise MeldError(f"{out} is the database. Choose another name.")
    with jobs.reading(db, Filters()) as reader:
        decided = decisions.standing_in(decisions.history(reader.connection))
        text = render.rulebook_file(board(reader)) if form == ".html" else rulebook.as_json(decided)
    try:
        with atomic_write(out) as partial:
            partial.write_text(text, encoding="utf-8")
    except OSError as error:
        raise MeldError(f"Cannot write {out}: {error.strerror}. Choose another place.") from error
    click.echo(f"Wrote {out}.", err=True)
