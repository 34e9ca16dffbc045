"""Finds the header of a sheet of typed-up games, and what each column holds."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_lab import text_files
from meld_lab.exchange.sheets import Row

LAYOUTS = "game_id, round, word1, word2 (and word3), or game_id, round, player, word (and seconds)"
_HEADINGS = {
    spelling: column
    for column, spellings in {
        "game_id": ("gameid", "game", "gameno", "gamenumber"),
        "round": ("round", "roundno", "roundnumber"),
        "player": ("player", "playername"),
        "word": ("word",),
        "seconds": ("seconds", "secs"),
        **{f"word{place}": (f"word{place}",) for place in range(1, 11)},
    }.items()
    for spelling in spellings
}
_BY_ROUND, _BY_WORD = {"game_id", "round", "word1", "word2"}, {"game_id", "round", "player", "word"}
_EXPORTED = ({"gameid", "roundid"}, {"gameid", "eventcount"}, {"gameid", "payload"}, {"gameid", "side", "place"})
_HEADING_WORD = re.compile(r"game[\W_]?(?:id|n)|game|round|player|word[\W_]?[12]|word")
# A heading for each word's time, once squeezed. "Time" alone may be the time of day, and "Round time" the Round's.
_TIME = re.compile(
    r"(?P<kind>(?:answer|response|reaction|thinking|think)(?:time)?|time(?:taken|toanswer)|(?P<vague>time|duration|))"
    r"(?:in)?(?P<unit>s|secs?|seconds?|ms|msecs?|milliseconds?)?(?:taken|toanswer)?"
)
_HEADER_WITHIN = 100
_LONGEST_SAMPLE = 2000


class NoHeader(MeldError):
    def __init__(self) -> None:
        super().__init__(
            f"No header row was found. Above typed-up games, put a row with the columns {LAYOUTS}. "
            "A file of game scripts has one JSON object on each line."
        )


class Header(NamedTuple):
    cells: list[str]
    columns: dict[str, int]
    """The index of each column that is read."""
    other_time: tuple[int, int] | None
    """Where there is no column `seconds`: one that seems to hold the times, and its unit in milliseconds."""


def separator(text: str) -> str:
    """The one between the headings. Titles, notes and decimal commas elsewhere would only mislead."""
    top = [_plain(line[:_LONGEST_SAMPLE]) for line in text_files.lines(text, _HEADER_WITHIN)]
    header = max(reversed(top), key=lambda line: len(set(_HEADING_WORD.findall(line))), default="")
    if words := list(_HEADING_WORD.finditer(header)):
        header = re.sub("[\"' ]", "", header[words[0].start() : words[-1].end()])
    if not (found := text_files.separator(header)):
        raise NoHeader
    return found


def find_header(rows: Iterator[Row]) -> Header:
    """`rows` goes on below it."""
    nearest: tuple[int, int, set[str]] = (0, 0, set())
    for number, cells in rows:
        spelt = [_squeezed(cell[:100]) for cell in cells]
        if any(signs <= set(spelt) for signs in _EXPORTED):
            raise MeldError(
                "This is one table of an export, which cannot bring its games back. "
                "Import the file that `meld export all --out FILE.zip` or the Data page writes."
            )
        found = [_HEADINGS.get(heading, "") for heading in spelt]
        for needed in (_BY_ROUND, _BY_WORD):
            if needed.issubset(found):
                return _header(number, cells, found)
            if len(needed.intersection(found)) > nearest[0]:
                nearest = len(needed.intersection(found)), number, needed.difference(found)
        if number >= _HEADER_WITHIN:
            break
    if nearest[0] > 1:
        lacking = " or ".join(sorted(nearest[2]))
        raise MeldError(f"The header in row {nearest[1]} has no column {lacking}. The columns are {LAYOUTS}.")
    raise NoHeader


def _header(number: int, cells: list[str], found: list[str]) -> Header:
    known = set(found) - {""}
    if known >= _BY_ROUND | _BY_WORD:
        raise MeldError(f"Row {number} has both word1 and word, so a row could be a Round or a word. Delete one set.")
    wanted = known - {"player", "word", "seconds"} if known >= _BY_ROUND else known & {*_BY_WORD, "seconds"}
    if doubled := next((name for name in sorted(wanted) if found.count(name) > 1), None):
        raise MeldError(f"Row {number} has two columns for {doubled}. Rename or delete one.")
    times = [(place, unit) for place, cell in enumerate(cells) if cell and (unit := _time_unit(cell))]
    other_time = times[0] if wanted == _BY_WORD and len(times) == 1 else None
    return Header(cells, {name: place for place, name in enumerate(found) if name in wanted}, other_time)


def _time_unit(heading: str) -> int | None:
    """In milliseconds, if the heading plainly stands for each word's time."""
    text = _plain(heading[:100]).strip()
    match = _TIME.fullmatch(re.sub(r"[\W_]", "", text))
    if match and match["unit"] and not re.search(r"(?:^|answer|response|reaction|time|duration)s$", text):  # Plurals.
        return 1 if match["unit"].startswith("m") else 1000
    return 1000 if match and match["vague"] is None and "time" in match["kind"] else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@lru_cache(maxsize=1024)
def _squeezed(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", _plain(heading))
