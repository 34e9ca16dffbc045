"""Options that several commands share."""

from pathlib import Path

import click

from meld_lab.paths import database_path


def _database(ctx: click.Context, _: click.Parameter, chosen: str | None) -> Path:
    """`--db` may stand before or after the subcommand."""
    return database_path(chosen or ctx.find_root().params.get("db"))


database_option = click.option(
    "--db", metavar="FILE", callback=_database, help="The database. Default: MELD_DB, else one in your data folder."
)
