"""The `meld` command. Each subcommand lives in a module of its own, imported only when it is asked for."""

import gc
import io
import sys
from importlib import import_module
from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option

# Subcommand: the module in this package that defines it as `command`.
_SUBCOMMANDS = {
    "backup": "backup",
    "export": "export",
    "import": "import_",
    "plan": "plan",
    "referee": "referee",
    "restore": "restore",
    "report": "report",
    "rulebook": "rulebook",
    "simulate": "simulate",
    "words": "words",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_SUBCOMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except MeldError as error:
            raise click.ClickException(str(error)) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # DuckDB raises this in place of KeyboardInterrupt.
                raise click.Abort from error
            raise


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@database_option
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
@click.option("--lan", is_flag=True, help="Let phones on the local network join.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on. Default: 127.0.0.1, or all with --lan.")
@click.version_option(package_name="meld-lab")
@click.pass_context
def meld(ctx: click.Context, db: Path, port: int | None, no_browser: bool, lan: bool, host: str | None) -> None:
    """Start the playtest lab, or run one of the commands below."""
    if ctx.invoked_subcommand is None:
        gc.disable()  # Importing makes little garbage, and is a fifth quicker so. `launch` turns collection on again.
        from meld_lab.server.launcher import launch

        launch(db, port=port, browser=not no_browser, lan=lan, host=host)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # Windows would otherwise use its legacy code page for pipes.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    meld(prog_name="meld")
