"""Bytes into text, and a table's separator, for every file that a user brings."""

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

from meld_engine.errors import MeldError

# What spreadsheets, editors and shells save. Given every encoding to choose from, chardet misreads short files.
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
)
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "mac-roman": "Mac",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_GARBLED = re.compile(r"[ðþýÐÞÝ\ufffd]|[‚ƒ„†‡ˆ‰‹˜›¢¤-¨¯±-´¶¸-¾]\w|\w[‚ƒ„†‡ˆ‰‹˜›¢¤-¨¯±³¶¸¹¼-¾]")
"""What other alphabets look like as Windows-1252, and Western words seldom do. chardet misses it in short files."""
_SEPARATORS = ",;\t|"
_SAMPLED_LINES, _SAMPLED_LENGTH = 100, 2000
_LINE_END = re.compile(r"\r\n?|\n")


class Text(NamedTuple):
    text: str
    remark: str | None
    """What to tell the user, if the encoding was one that may have been mistaken."""
    rather: str | None = None
    """Another of CODE_PAGES that it seems to be in, though it was read as Windows-1252."""


def decode(content: bytes, encoding: str | None = None) -> Text:
    import chardet  # It is slow to load, and most commands read no file.

    if encoding:
        try:
            return Text(codecs.decode(content, encoding).replace("\ufeff", ""), None)
        except (LookupError, ValueError, TypeError) as error:
            raise MeldError(f"It cannot be read as {encoding!r}. Name another encoding, such as cp1250.") from error
    among = (*_ENCODINGS, *(name for name in CODE_PAGES if name != "cp1257"))  # It would take Zoë for Baltic.
    found = chardet.detect(content, include_encodings=among, max_bytes=len(content) + 1, compat_names=False)["encoding"]
    if not found:
        raise MeldError("It is not a text file, or is damaged. Save it again as UTF-8 text.")
    text = content.decode(found, errors="replace").replace("\ufeff", "")  # Joined files have several such marks.
    if found not in CODE_PAGES:
        return Text(text, None)
    western = content.decode("cp1252", errors="replace")
    remark = "The file is not UTF-8, so it was read as Windows-1252. If accents look wrong, save it as UTF-8."
    if western == text and _GARBLED.search(western):
        others = [name for name in CODE_PAGES if content.decode(name, errors="replace") != western]
        likeliest = chardet.detect(content, include_encodings=others, compat_names=False)["encoding"]
        return Text(western, remark, likeliest if likeliest in others else others[0])
    return Text(western, remark, found if western != text else None)


def separator(text: str, is_heading: Callable[[str], bool]) -> str:
    """Comma, semicolon, tab or bar: the one under which a line has the most known headings, or else the commonest."""
    top = [line[:_SAMPLED_LENGTH] for line in lines(text, _SAMPLED_LINES)]

    def fit(each: str) -> tuple[int, int]:
        headings = (sum(is_heading(cell.strip('" ')) for cell in line.split(each)) for line in top if each in line)
        return max(headings, default=0), sum(line.count(each) for line in top)

    return max(_SEPARATORS, key=fit)


def lines(text: str, most: int = 0) -> list[str]:
    """The lines, or the first `most` of them. Unlike `str.splitlines`, only CR and LF end one."""
    found = _LINE_END.split(text, most)[: most or None]
    return found if found[-1] else found[:-1]
