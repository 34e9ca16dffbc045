"""`meld backup`."""

from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("backup")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: the folder beside the database.")
@database_option
def command(out: Path | None, db: Path) -> None:
    """Copy the database, even while the app runs, and print where the copy is.

    It is the whole lab, with every name and comment, even of people who refused consent.
    """
    from meld_lab.store import jobs
    from meld_lab.store.backups import back_up

    if not db.exists():
        raise MeldError(f"There is no database at {db}, and so nothing to back up. Name another with --db.")
    with showing_progress("Backing up"):
        copy = jobs.run(db, back_up, out=str(out.resolve()) if out else None)
    click.echo(copy)
    click.echo("A backup is whole: no name in it is masked. To share games, use meld export.", err=True)
