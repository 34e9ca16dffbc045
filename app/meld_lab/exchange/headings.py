"""Finds the header of a sheet of typed-up games, and what each column holds."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_engine.settings import Setting
from meld_lab.exchange.cells import squeezed
from meld_lab.exchange.sheets import Row
from meld_lab.store.exported_rows import every_setting

LAYOUTS = "game_id, round, word1, word2 (and word3), or game_id, round, player, word"
IGNORED = "ignore"
MARKS = ("fun", "fairness", "pace")
SEATS = tuple(f"word{place}" for place in range(1, 11))
_OF_A_PLAYER = ("player", "word", "seconds", "milliseconds", "order", "team", "ai", *MARKS)
_SPELLINGS = {
    **dict.fromkeys(("game", "gameno", "gamenumber"), "game_id"),
    **dict.fromkeys(("roundno", "roundnumber"), "round"),
    "playername": "player",
    "secs": "seconds",
    "milliseconds": "",  # Only when the user says so: it may stand beside seconds.
}
_BY_ROUND, _BY_WORD = {"game_id", "round", "word1", "word2"}, {"game_id", "round", "player", "word"}
_OWN_LOG = {"gameid", "roundid", "roomsize", "nearmiss", "source", "outcome", "place"}
_EXPORTED = ({"gameid", "roundid"}, {"gameid", "eventcount"}, {"gameid", "payload"}, {"gameid", "side", "place"})
_HEADER_WITHIN = 100


class Header(NamedTuple):
    row: int
    cells: list[str]
    meanings: list[str]
    """Of each cell: one of `meanings()`."""

    @property
    def columns(self) -> dict[str, int]:
        return {meaning: place for place, meaning in enumerate(self.meanings) if meaning != IGNORED}

    @property
    def known(self) -> int:
        """How many of a layout's columns it has."""
        return max(len(layout.intersection(self.meanings)) for layout in (_BY_ROUND, _BY_WORD))

    @property
    def is_own_log(self) -> bool:
        return _OWN_LOG.issubset(map(squeezed, self.cells))


def settings() -> dict[str, Setting]:
    """Those that a sheet can give. It gives its own Seeds."""
    return {name: each for name, each in every_setting().items() if not (each.chooses_words and each.default is None)}


def meanings() -> list[str]:
    return [IGNORED, "game_id", "round", *_OF_A_PLAYER, *SEATS, "mode", "date", "seed", *settings()]


def spellings(chosen: Mapping[str, str]) -> dict[str, str]:
    """Each meaning, by the squeezed headings that have it. `chosen` is the user's, by heading."""
    if odd := set(chosen.values()).difference(meanings()):
        raise MeldError(f"A column cannot hold {odd.pop()!r}. It can hold: {', '.join(meanings())}.")
    labels = {squeezed(each.label): name for name, each in settings().items()}
    return (
        labels
        | {squeezed(name): name for name in meanings()}
        | _SPELLINGS
        | {heading_key(k): v for k, v in chosen.items()}
    )


def heading_key(heading: str) -> str:
    """Two headings that differ only in brackets are one to the lab, but the user can tell them apart."""
    return "=" + " ".join(heading.lower().split())


def meaning_of(heading: str, known: Mapping[str, str]) -> str:
    usual = known.get(squeezed(heading[:100]))
    if usual == "seconds" and re.search(r"\(\W*(?:in )?(?:m|day)", heading.lower()):  # Another unit.
        usual = None
    return known.get(heading_key(heading[:100])) or usual or IGNORED


def find_header(rows: Iterator[Row], known: Mapping[str, str]) -> Header:
    """The first row with a layout's columns, and `rows` goes on below it. Failing that, the one that comes closest."""
    found = [Header(0, [], [])]
    for number, cells in islice(rows, _HEADER_WITHIN):
        found.append(header := Header(number, cells, [meaning_of(cell, known) for cell in cells]))
        if header.known == len(_BY_WORD):
            break
    header = max(found, key=lambda each: (each.known > 1 and each.known, sum(map(bool, each.cells))))
    if _BY_ROUND.issubset(header.meanings) and not _BY_WORD.issubset(header.meanings):
        unread: tuple[str, ...] = _OF_A_PLAYER
    else:
        unread = SEATS[2:] if "word" in header.meanings else ()
    return header._replace(meanings=[IGNORED if each in unread else each for each in header.meanings])


def check(header: Header) -> None:
    found, spelt = set(header.meanings) - {IGNORED}, set(map(squeezed, header.cells))
    if any(signs <= spelt for signs in _EXPORTED):
        raise MeldError(
            "This is one table of an export, which cannot bring its games back. "
            "Import the file that `meld export all --out FILE.zip` or the Data page writes."
        )
    if header.known < 2:
        raise MeldError(
            f"No header row was found. Above typed-up games, put a row with the columns {LAYOUTS}. "
            "A file of game scripts has one JSON object on each line."
        )
    if lacking := min((layout - found for layout in (_BY_ROUND, _BY_WORD)), key=len):
        raise MeldError(
            f"The header in row {header.row} has no column {' or '.join(sorted(lacking))}. The columns are {LAYOUTS}."
        )
    if found >= {"word", "word1"} or found >= {"word", "word2"}:
        raise MeldError(
            f"Row {header.row} has both word1 and word, so a row could be a Round or a word. Delete one set."
        )
    timed = [{"milliseconds": "seconds"}.get(each, each) for each in header.meanings]
    if doubled := next((name for name in sorted(found) if timed.count(name) > 1), None):
        raise MeldError(f"Row {header.row} has two columns for {doubled}. Rename or delete one.")
