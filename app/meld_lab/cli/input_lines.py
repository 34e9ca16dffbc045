"""Input for the commands that answer a line with a line."""

from collections.abc import Iterator
from io import BufferedIOBase

import click

from meld_engine.errors import MeldError
from meld_lab import text_files

MOST_BYTES = 100_000_000


def input_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as text. A person or program that waits for the answer to one line gets it before sending the next."""
    remarks: set[str] = set()
    for block in _blocks(stream):
        text, remark, _ = text_files.decode(block)
        if remark and remark not in remarks:
            remarks.add(remark)
            click.echo(remark, err=True)
        yield from text_files.lines(text)


def _blocks(stream: BufferedIOBase) -> Iterator[bytes]:
    """A file comes whole, and a pipe as far as it has been written whenever that is to the end of a line."""
    pending = bytearray()
    while part := stream.read1(MOST_BYTES + 1):
        pending += part
        if len(pending) > MOST_BYTES:
            raise MeldError(f"The input is larger than the limit of {MOST_BYTES // 10**6} MB. Split it into parts.")
        if part.endswith(b"\n"):
            yield bytes(pending)
            pending.clear()
    yield bytes(pending)
