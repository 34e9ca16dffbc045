"""Bytes into text, and a table's separator, for every file that a user brings.

Both libraries are imported only when they are called, since together they take a quarter of a second.
"""

import re
from typing import NamedTuple

from meld_engine.errors import MeldError

# What spreadsheets, editors and shells save. Given every encoding to choose from, chardet misreads short files.
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "cp1252",
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
)
_LINE_END = re.compile(r"\r\n?|\n")


class Text(NamedTuple):
    text: str
    remark: str | None
    """What to tell the user, if the encoding was one that may have been mistaken."""


def decode(content: bytes) -> Text:
    import chardet

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1, compat_names=False)
    if not (encoding := found["encoding"]):
        raise MeldError("It is not a text file, or is damaged. Save it again as UTF-8 text.")
    remark = "The file is not UTF-8, so it was read as Windows-1252. If accents look wrong, save it as UTF-8."
    text = content.decode(encoding, errors="replace").replace("\ufeff", "")  # Joined files have several such marks.
    return Text(text, remark if encoding == "cp1252" else None)


def separator(sample: str) -> str | None:
    """Comma, semicolon, tab or bar; None if the sample does not tell. Keep it short: the cost is quadratic."""
    import clevercsv

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=",;\t|")
    return (dialect.delimiter or None) if dialect else None


def lines(text: str, most: int = 0) -> list[str]:
    """The lines, or the first `most` of them. Unlike `str.splitlines`, only CR and LF end one."""
    found = _LINE_END.split(text, most)[: most or None]
    return found if found[-1] else found[:-1]
