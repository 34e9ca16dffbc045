"""`meld referee`."""

import json
from io import BufferedIOBase

import click

from meld_lab.cli.input_lines import input_lines


@click.command("referee")
@click.argument("file", type=click.File("rb"))
def command(file: BufferedIOBase) -> None:
    """Play the game scripts in FILE (- for standard input), one a line, and print each result. Stores nothing."""
    from meld_lab.play.referee import referee_line

    failed = False
    for line in filter(str.strip, input_lines(file)):
        result = referee_line(line)
        failed |= "error" in result
        click.echo(json.dumps(result, ensure_ascii=False))
    if failed:
        raise SystemExit(1)
