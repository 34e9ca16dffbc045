"""The stored texts in which people may write a name, and how names are taken out of them."""

import glob
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec import ValidationError

from meld_engine.settings import MAX_TEXT
from meld_lab.store.connection import Connection
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.state import StateKey
from meld_lab.store.themes import theme_sql
from meld_lab.words.mentions import Mention, NameFinder, may_be_ordinary

if TYPE_CHECKING:
    from meld_lab.store.schema import StoredColumn

_FORMER_NAMES = StateKey("former_names", list[tuple[str, str]], [])
"""The names given up in a rename, each with its player id, since old notes still hold them."""
_SOMEONE = "[a name]"
LEFT_OUT = "[left out]"
_STAND_IN = re.compile(r"\b(?:Player|Erased) [0-9A-F]{6}\b|\[a name]|\[left out]")

Hide = Callable[[str, bool], str]
"""A text without certain names, given the text and whether it is a label."""


def names_in(cursor: Connection) -> list[tuple[str, str]]:
    """Every name that a person has or has had, with their player id. A code is no name."""
    rows = cursor.execute("SELECT name, id FROM players WHERE kind = 'person'").fetchall()
    return [(name, key) for name, key in [*former_names(cursor), *rows] if not holds_stand_in(name)]


def former_names(cursor: Connection) -> list[tuple[str, str]]:
    return _FORMER_NAMES.read(cursor)


def former_names_among(preferences: Iterable[tuple[str, ...]]) -> list[tuple[str, str]]:
    """In the rows of another laptop's table."""
    with suppress(KeyError, ValueError, ValidationError):
        return _FORMER_NAMES.decode({row[0]: row[1] for row in preferences}[_FORMER_NAMES.name])
    return []


def keep_former_names(cursor: Connection, names: Iterable[tuple[str, str]]) -> None:
    _FORMER_NAMES.write(cursor, sorted(set(names)))


def holds_stand_in(text: str) -> bool:
    """Whether a name in it has been erased or hidden."""
    return _STAND_IN.search(text) is not None


def may_be_masked(text: str, original: str) -> bool:
    """Whether masking could have made this text of that one, with `kept_distinct`'s number perhaps."""
    parts = _STAND_IN.split(re.sub(r" \(\d+\)$", "", text))
    return len(parts) > 1 and fnmatchcase(original, "*".join(glob.escape(part.strip()) for part in parts) + "*")


def with_pseudonyms(names: Iterable[tuple[str, str]], only: Collection[str] | None = None) -> Hide:
    """Hides every name, or `only` those of some people. One that could mean several becomes no one's pseudonym."""

    def stand_in(mention: Mention, _: str) -> str | None:
        if only is not None and mention.people.isdisjoint(only):
            return None
        return pseudonym(*mention.people) if len(mention.people) == 1 else _SOMEONE

    return _replacer(NameFinder(names), stand_in)


def with_erased(names: Iterable[tuple[str, str]], erased: Collection[str], doubtful: bool = False) -> Hide:
    """Hides the names of the `erased` players where they are plainly meant; if `doubtful`, wherever they may be.

    `names` holds everyone else's too, so that a namesake is left alone.
    """

    def stand_in(mention: Mention, written: str) -> str | None:
        meant = mention.people.intersection(erased)
        sure = meant == mention.people and not mention.extended and not may_be_ordinary(written)
        return erased_name(min(meant)) if meant and (sure or doubtful) else None

    return _replacer(NameFinder(names), stand_in)


def _replacer(finder: NameFinder, stand_in: Callable[[Mention, str], str | None]) -> Hide:
    def hide(text: str, label: bool) -> str:
        codes = [found.span() for found in _STAND_IN.finditer(text)]
        for mention in reversed(finder.mentions(text, label)):
            new = stand_in(mention, text[mention.start : mention.end])
            if new and not any(start <= mention.start < end for start, end in codes):
                before, after = text[: mention.start], text[mention.end :]
                # Without a space, the 2 of Priya2 would read as part of the code.
                text = before + new + (" " if after[:1].isascii() and after[:1].isalnum() else "") + after
        return text

    return hide


def texts_in(cursor: Connection, column: "StoredColumn") -> set[str]:
    assert column.free_text
    text = theme_sql(column.name, column.free_text.theme_at) if column.free_text.theme_at else column.name
    rows = cursor.execute(f"SELECT DISTINCT {text} FROM {column.table} WHERE {column.free_text.only_where}").fetchall()
    return {text for (text,) in rows if text}


def replacements(column: "StoredColumn", texts: Iterable[str], hide: Hide) -> dict[str, str]:
    """Those of a column's texts that `hide` changes, and what they become."""
    texts, label = set(texts), bool(column.free_text and column.free_text.label)
    return kept_distinct(column, texts, {text: hide(text, label) for text in texts})


def kept_distinct(column: "StoredColumn", texts: Collection[str], changes: Mapping[str, str]) -> dict[str, str]:
    """The changes that apply to these texts. In a table's key, those that would become the same are numbered."""
    taken = set(texts)
    changed = {text: changes[text] for text in sorted(taken) if changes.get(text, text) != text}
    if column.names_a_theme:
        return {text: new[:MAX_TEXT] for text, new in changed.items()}  # A longer Theme could not be played.
    if column.in_key:
        for text, new in changed.items():
            number = 1
            while changed[text] in taken:
                number += 1
                changed[text] = f"{new} ({number})"
            taken.add(changed[text])
    return changed
