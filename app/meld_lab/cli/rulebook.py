"""`meld rulebook`."""

import json
from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("rulebook")
@click.option(
    "--out", metavar="FILE", type=click.Path(path_type=Path), required=True, help="A .html, .json or .jsonl file."
)
@click.option("--name", help="Give the game this name, from now on.")
@click.option("--ship", is_flag=True, help="First record the rulebook as it stands as a new edition.")
@click.option("--edition", metavar="NUMBER", type=int, help="Write this edition, as it was shipped.")
@database_option
def command(out: Path, name: str | None, ship: bool, edition: int | None, db: Path) -> None:
    """Write the rules as decided: .html for people; .json (settings), .schema.json and .jsonl (tests) for programmers.

    It works while the app runs.
    """
    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.decisions.rulebook import editions
    from meld_lab.decisions.rulebook.files import FORMS
    from meld_lab.store import jobs
    from meld_lab.store.editions import name_the_game
    from meld_lab.store.reader import Filters

    form = out.suffix.lower().removeprefix(".")
    if form not in FORMS:
        raise MeldError(f"Name a .html file for people, or a .json or .jsonl file for programmers, not {out.name}.")
    if edition is not None and (ship or name is not None):
        raise MeldError("--edition gives a rulebook as it was, so it cannot go with --ship or --name.")
    check_not_database(out, db)
    with showing_progress("Writing the rulebook"), destination(out) as stream:
        if name is not None:
            jobs.run(db, name_the_game, name=name)
        if ship:
            jobs.run(db, editions.ship)
        with jobs.reading(db, Filters()) as reader:
            books = editions.shelf(reader.connection)
        chosen = books[-1] if edition is None else editions.edition_numbered(books, edition)
        text = chosen.file(form)
        if out.name.lower().endswith(".schema.json"):
            text = json.dumps(json.loads(text)["schema"], indent=2, ensure_ascii=False) + "\n"
        stream.write(text.encode())
    click.echo(f"Wrote {out}: {chosen.book.title.lower()}.", err=True)
