"""`meld referee`."""

import codecs
import json
from typing import BinaryIO

import click

from meld_lab.play.referee import referee_line


@click.command("referee")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Play the game scripts in FILE (- for standard input), one a line, and print each result. Stores nothing."""
    content = file.read()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As PowerShell redirects text.
        content = content.decode("utf-16", errors="replace").encode()
    failed = False
    for line in content.removeprefix(codecs.BOM_UTF8).splitlines():
        if line.strip():
            result = referee_line(line)
            failed |= "error" in result
            click.echo(json.dumps(result, ensure_ascii=False))
    if failed:
        raise SystemExit(1)
