"""The `meld` command. Each subcommand has a module of its own, and imports what is slow to load only when it runs."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli import backup, export, import_, plan, referee, report, restore, rulebook, simulate, words
from meld_lab.cli.options import database_option
from meld_lab.processor import advice_on_old_processors

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
"""At Python's 700, looking for the little cyclic garbage that there is takes a fifth of a command's time."""


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            with advice_on_old_processors():
                return super().invoke(ctx)
        except MeldError as error:
            raise click.ClickException(str(error)) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # DuckDB raises this in place of KeyboardInterrupt.
                raise click.Abort from error
            raise


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@database_option
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
@click.option("--lan", is_flag=True, help="Open the whole app to the local network, behind a key.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on. Default: 127.0.0.1, or all with --lan.")
@click.version_option(package_name="meld-lab")
@click.pass_context
def meld(ctx: click.Context, db: Path, port: int | None, no_browser: bool, lan: bool, host: str | None) -> None:
    """Start the playtest lab, or run one of the commands below."""
    if ctx.invoked_subcommand is None:
        gc.disable()  # Importing makes little garbage, and is a fifth quicker so. `launch` turns collection on again.
        from meld_lab.server.launcher import launch

        launch(db, port=port, browser=not no_browser, lan=lan, host=host)


for _module in (backup, export, import_, plan, referee, report, restore, rulebook, simulate, words):
    meld.add_command(_module.command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # Windows would otherwise use its legacy code page for pipes.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nor is it worth looking on the way out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The arrays are small, and its idle threads spin.
    meld(prog_name="meld")
