"""Finds the table's rows for what people type: rare inflections, hyphens, accents, phrases and typos."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from meld_engine.words import normalise, without_accents
from meld_lab.words.table import word_table

_PLURAL_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_VERB_ENDINGS = (("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
_LITTLE_WORDS = "a an the of in on at to for from with and or by about that which is are you your my our can"
_FILLER = frozenset(_LITTLE_WORDS.split())
_SEPARATORS = re.compile(r"'s\b|[\W_]")
_SHORTEST_PART = 3
_SHORTEST_TYPO = 5


def parts(text: str) -> list[str]:
    """The words of a text, without capitals, accents, punctuation or possessive endings."""
    return [part for part in _SEPARATORS.split(without_accents(normalise(text))) if part]


def is_real(word: str) -> bool:
    table = word_table()
    return word in table.rows or word in table.rare_words


def stems(word: str, plural_only: bool = False) -> Iterator[str]:
    """The real words of which this would be a regular inflection."""
    if word.endswith("ss"):
        return
    for ending, replacement in _PLURAL_ENDINGS if plural_only else _PLURAL_ENDINGS + _VERB_ENDINGS:
        stem = word.removesuffix(ending)
        if stem == word or len(stem + replacement) < _SHORTEST_PART:
            continue
        if ending == "es" and not stem.endswith(("s", "x", "z", "ch", "sh", "o")):
            continue
        if is_real(stem + replacement):
            yield stem + replacement
        elif ending in ("ed", "ing") and stem[-1] == stem[-2] and is_real(stem[:-1]):
            yield stem[:-1]


def row_of(word: str) -> int | None:
    """The row of one word as `parts` gives it, or else of the word that it is an inflection of."""
    rows = word_table().rows
    if word in rows:
        return rows[word]
    return next((rows[stem] for stem in stems(word) if stem in rows), None)


def rows_of(text: str) -> tuple[int, ...]:
    """The rows that carry a word's or phrase's meaning; none unless all of its words are in the table."""
    if (row := word_table().rows.get(text)) is not None:
        return (row,)
    words = parts(text)
    if (row := row_of("".join(words))) is not None:
        return (row,)
    found = [row_of(word) for word in content_words(words)]
    return () if None in found else tuple(row for row in found if row is not None)


@lru_cache(maxsize=1 << 12)
def guess_rows(text: str) -> tuple[int, ...]:
    """As `rows_of`, but reads an unknown word as a typo or as two words run together, or else skips it."""
    return rows_of(text) or tuple(row for word in content_words(parts(text)) for row in _guess(word))


def content_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLER and len(word) > 1 and not word.isdigit()]


def _guess(word: str) -> tuple[int, ...]:
    table = word_table()
    if (row := row_of(word)) is not None:
        return (row,)
    if len(word) >= _SHORTEST_TYPO and not is_real(word):
        nearest = process.extractOne(word, table.words[: table.playable], scorer=OSA.distance, score_cutoff=1)
        if nearest:
            return (nearest[2],)
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    halves = [tuple(table.rows.get(half, table.playable) for half in (word[:cut], word[cut:])) for cut in cuts]
    return min((pair for pair in halves if max(pair) < table.playable), key=max, default=())
