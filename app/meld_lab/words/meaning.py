"""How close two words are, for analysis only: the referee stays exact (U-4)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from meld_engine.words import normalise
from meld_lab.words.arrays import Flags, Floats, Rows, unit
from meld_lab.words.lookup import is_real, parts, row_of, rows_of, stems
from meld_lab.words.table import Relation, pair_key, related_pairs, word_table

NEAR = 0.7
"""The similarity from which one word lands near another."""

_KINDS = np.array([None, "form", "spelling", "meaning"], object)
_CHUNK = 1 << 11
# British spellings and their American forms. Two words that differ only so must be alike in meaning too (four, for).
_REGIONAL = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..)ou(?=r|ld|lt|stach)", "o"),
        (r"(?<=..[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=.[tbg])re(?=s?$)", "er"),
        (r"(?<=..)ence(?=s?$)", "ense"),
        (r"(?<=..og)ue(?=s?$)", ""),
        (r"(?<=...)ll", "l"),
        (r"[ao]e(?=..)", "e"),
        (r"mme(?=s?$)", "m"),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
        (r"^pyjama", "pajama"),
        (r"^plough", "plow"),
        (r"^dough(?=nut)", "do"),
        (r"^cheque", "check"),
        (r"^cos(?=y|ie)", "coz"),
        (r"^sceptic", "skeptic"),
        (r"^sulph", "sulf"),
        (r"^aeroplane|^eroplane", "airplane"),
        (r"^aluminium", "aluminum"),
        (r"^jewelery", "jewelry"),
        (r"^yoghurt", "yogurt"),
        (r"^practise|^practize", "practice"),
        (r"^whiskey", "whisky"),
        (r"^omelette", "omelet"),
        (r"^mum(?=s?$|my$)", "mom"),
    ]
]
_REGIONAL_SIMILARITY = 0.45


class _Word(NamedTuple):
    text: str
    letters: str  # Without accents, spaces, hyphens or apostrophes.
    american: str
    base: str
    known: bool
    rows: tuple[int, ...]


def compare(first: Sequence[str], second: Sequence[str]) -> tuple[list[str | None], Floats]:
    """For each pair, the kind of near-miss ("form", "spelling", "meaning" or None) and the similarity.

    Similarity runs from about 0 (unrelated) to 1 (the same), and is NaN where the table lacks a word.
    """
    if len(first) != len(second):
        raise ValueError("compare needs as many first words as second words")
    places = {text: place for place, text in enumerate({*first, *second})}
    if not places:
        return [], np.zeros(0, np.float32)
    left, right = (np.fromiter(map(places.__getitem__, side), np.intp, len(side)) for side in (first, second))
    pairs, pair_of = np.unique(left * len(places) + right, return_inverse=True)
    left, right = np.divmod(pairs, len(places))
    words = [_read(text) for text in places]
    similarity = _similarities(words, left, right)
    kinds: list[str | None] = _KINDS[_kinds(words, left, right, similarity)[pair_of]].tolist()
    return kinds, similarity[pair_of]


def known(word: str) -> bool:
    """Whether this is an English word or name, an inflection of one, or a phrase of them."""
    return _read(word).known


def singular(word: str) -> str:
    """The singular of a plural noun; any other word as it is compared (U-4)."""
    table = word_table()
    word = normalise(word)
    if (row := table.rows.get(word)) is not None:
        return table.words[table.base[row]] if table.plural[row] else word
    head, last = re.split(r"(?=[^ -]*$)", word, maxsplit=1)
    if head:
        return head + singular(last)
    if is_real(word) and word.endswith(("us", "is", "ics")):
        return word
    return next(stems(word, plural_only=True), word)


@lru_cache(maxsize=1 << 16)
def _read(text: str) -> _Word:
    table = word_table()
    pieces = parts(text)
    letters = american = "".join(pieces)
    for british, replacement in _REGIONAL:
        american = british.sub(replacement, american)
    row = row_of(letters)
    base = next(stems(letters), letters) if row is None else table.words[table.base[row]]
    real = _is_word(letters) or (len(pieces) > 1 and all(len(piece) == 1 or _is_word(piece) for piece in pieces))
    return _Word(normalise(text), letters, american, base, real, rows_of(text))


def _is_word(letters: str) -> bool:
    return is_real(letters) or any(stems(letters))


def _vectors(words: list[_Word]) -> Floats:
    table = word_table()
    vectors = table.vectors[[word.rows[0] if word.rows else 0 for word in words]]
    for place, word in enumerate(words):
        if len(word.rows) != 1:
            vectors[place] = unit(table.vectors[list(word.rows)].sum(0)) if word.rows else np.nan
    return vectors


def _similarities(words: list[_Word], left: Rows, right: Rows) -> Floats:
    vectors = _vectors([_read(""), *(word for word in words if word.rows)])  # Unknown words share row 0, of NaNs.
    present = np.array([bool(word.rows) for word in words])
    places = present.cumsum() * present
    similarity = np.empty(len(left), np.float32)
    for start in range(0, len(left), _CHUNK):
        span = slice(start, start + _CHUNK)
        similarity[span] = np.einsum("ij,ij->i", vectors[places[left[span]]], vectors[places[right[span]]])
    return similarity.clip(-1, 1)


def _kinds(words: list[_Word], left: Rows, right: Rows, similarity: Floats) -> Rows:
    """Each pair's place in `_KINDS`."""

    def same(keys: list[str]) -> Flags:
        numbers = {key: number for number, key in enumerate(keys)}
        codes = np.array([numbers[key] for key in keys])
        equal: Flags = codes[left] == codes[right]
        return equal

    def related(relation: Relation) -> Flags:
        """As they were played, or without their inflections."""
        keys = np.array([pair_key(one[left], other[right]) for one, other in product((own, bases), repeat=2)])
        listed = related_pairs(relation)
        return np.asarray((listed.take(listed.searchsorted(keys), mode="clip") == keys).any(0))

    own = np.array([word.rows[0] if len(word.rows) == 1 else -1 for word in words])
    bases = np.where(own < 0, -1, word_table().base[own])
    opposite = related("opposites")
    regional = same([word.american for word in words]) & ~(similarity < _REGIONAL_SIMILARITY)
    possessive = np.array([word.text.endswith("'s") for word in words])
    tests = [
        (same([word.text for word in words]), 0),
        (same([word.letters for word in words]) & (possessive[left] == possessive[right]), 2),
        (same([word.base for word in words]), 1),
        (regional | _typos(words, left, right), 2),
        (related("families") & ~opposite, 1),
        (related("synonyms") & ~opposite, 3),
    ]
    return np.select([test for test, _ in tests], [kind for _, kind in tests])


def _typos(words: list[_Word], left: Rows, right: Rows) -> Flags:
    """Pairs that are one slip apart, or two in a long word, and are not both real words."""
    real = np.array([word.known for word in words])
    lengths = np.array([len(word.letters) for word in words])
    longer = np.maximum(lengths[left], lengths[right])
    slips = (longer >= 4).astype(np.intp) + (longer >= 8)
    suspects = np.flatnonzero(~(real[left] & real[right]) & (np.abs(lengths[left] - lengths[right]) <= slips))
    typos = np.zeros(len(left), np.bool_)
    if len(suspects):
        firsts, seconds = ([words[place].letters for place in side[suspects].tolist()] for side in (left, right))
        typos[suspects] = process.cpdist(firsts, seconds, scorer=OSA.distance, score_cutoff=2) <= slips[suspects]
    return typos
