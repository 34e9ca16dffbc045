"""`meld import`."""

from pathlib import Path

import click

from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("import")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--playtest", metavar="NAME", help="Where typed-up games go, and scripts that name no playtest.")
@click.option("--preview", is_flag=True, help="Say what would change, and save nothing.")
@click.option("--undo", is_flag=True, help="Take back the latest import instead.")
@database_option
def command(file: Path | None, playtest: str | None, preview: bool, undo: bool, db: Path) -> None:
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
    with showing_progress("Importing"):
        outcome = jobs.run(db, import_file, path=str(file.resolve()), playtest=playtest, preview=preview)
    click.echo(f"{'Would import' if preview else 'Imported'}: {outcome['summary']}.")
    for conflict in outcome["conflicts"]:
        click.echo(f"Conflict: {conflict}", err=True)
    for remark in outcome["remarks"]:
        click.echo(remark, err=True)
