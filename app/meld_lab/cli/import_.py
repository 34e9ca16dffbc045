"""`meld import`."""

from datetime import datetime
from pathlib import Path

import click

from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("import")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--playtest", metavar="NAME", help="Where typed-up games go, and scripts that name no playtest.")
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Of games that give none.")
@click.option(
    "--column", "columns", multiple=True, metavar="HEADING=MEANING", help="Such as Name=player, or Date=ignore."
)
@click.option("--encoding", metavar="NAME", help="Of a text file that is not UTF-8, such as cp1250.")
@click.option(
    "--replace/--as-new", default=None, help="Whether unnamed games with mostly the same words correct those here."
)
@click.option("--erased", multiple=True, metavar="NAME", help="This is the person who was erased here: store no name.")
@click.option("--not-erased", multiple=True, metavar="NAME", help="This is someone else of an erased person's name.")
@click.option("--preview", is_flag=True, help="Say what would change, and save nothing.")
@click.option("--undo", is_flag=True, help="Take back the latest import instead.")
@database_option
def command(
    file: Path | None,
    day: datetime | None,
    columns: tuple[str, ...],
    erased: tuple[str, ...],
    not_erased: tuple[str, ...],
    preview: bool,
    undo: bool,
    db: Path,
    **others: object,
) -> None:
    """Add the games in FILE: typed-up games, game scripts, or another laptop's export, database or backup."""
    from meld_lab.exchange.importing import import_file
    from meld_lab.store import jobs
    from meld_lab.store.imports import undo_import

    if undo == (file is not None) or (undo and preview):
        raise click.UsageError("Give either a FILE to import, or --undo alone.")
    if file is None:
        with showing_progress("Taking it back"):
            said = jobs.run(db, undo_import)
        click.echo(said)
        return
    if not all("=" in each for each in columns):
        raise click.UsageError('Give --column a heading and what it holds, such as --column "Answer time=seconds".')
    others |= {"day": day and day.date().isoformat(), "columns": dict(each.rsplit("=", 1) for each in columns)}
    others["erased"] = [(name, name in erased) for name in (*not_erased, *erased)]
    with showing_progress("Importing"):
        outcome = jobs.run(db, import_file, path=str(file.resolve()), preview=preview, **others)
    click.echo(f"{'Would import' if preview else 'Imported'}: {outcome['summary']}.")
    for conflict in outcome["conflicts"]:
        click.echo(f"Conflict: {conflict}", err=True)
    for remark in outcome["remarks"]:
        click.echo(remark, err=True)
