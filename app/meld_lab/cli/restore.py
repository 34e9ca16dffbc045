"""`meld restore`."""

from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress


@click.command("restore")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@database_option
def command(file: Path | None, db: Path) -> None:
    """Put the backup FILE in the database's place, keeping what was there. Close the app first.

    Without FILE, list the backups, newest first.
    """
    from meld_lab.store.backup_folder import backup_folder, backups
    from meld_lab.store.replacing import restore_command
    from meld_lab.store.restore import restore

    if file is None:
        if not (found := backups(db)):
            raise MeldError(f"There is no backup in {backup_folder(db)}. If you have one elsewhere: meld restore FILE")
        click.echo("\n".join(str(backup.path) for backup in found))
        click.echo("Nothing was restored. These are newest first, named by UTC time. To restore the first:", err=True)
        click.echo(restore_command(db, found[0].path), err=True)
        return
    listed = backup_folder(db) / file
    with showing_progress("Restoring"):
        kept = restore(db, file.resolve() if file.exists() or not listed.exists() else listed)
    replaced = f" The database that it replaces is now {kept}." if kept else ""
    click.echo(f"Restored {db} from {file}.{replaced}")
