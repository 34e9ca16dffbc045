"""Finds people's names in free text, for erasure and for pseudonyms.

A name, or any one word of it, is found as a whole word whatever its case, accents and apostrophes, even where it may
be an ordinary word. In a label, such as a game's id, it is also found run together with other letters.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from meld_engine.words import without_accents
from meld_lab.words.lookup import is_real

_BETWEEN_PARTS = re.compile(r"[\s_.'\u2018\u2019\u02bc`\u2010\u2011-]*")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SHORTEST_INSIDE = 3
"""Letters. A shorter name is found inside a longer run only if the run is all names, as in `jovsbo`."""
_MOST_WORDS = 5
"""In a name that `phrases` can find."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    people: frozenset[str]
    """Everyone whom it could mean."""
    extended: bool = False
    """Whether a capitalised word follows that is no known name: Ana Lopez, when only Ana Ruiz plays."""


class _Token(NamedTuple):
    start: int
    end: int
    key: str


@dataclass
class _Spelling:
    people: set[str] = field(default_factory=set)
    breaks: set[int] = field(default_factory=set)
    """After how many of its letters a space or other separator may stand."""


class NameFinder:
    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """`names` holds pairs of a name and the id of its person, who may have several."""
        wholes: dict[str, _Spelling] = {}
        parts: dict[str, _Spelling] = {}
        self._symbolic: dict[str, set[str]] = {}
        for name, person in names:
            if name.strip() and not all(_is_letter(each) or _BETWEEN_PARTS.fullmatch(each) for each in name):
                self._symbolic.setdefault(name.lower(), set()).add(person)
            for spelt in {name, name.translate(_UMLAUTS)}:
                _index(wholes, spelt, person, shortest=1)
                for word in spelt.split():
                    if word.islower() and not spelt.islower():  # A particle, such as van or de.
                        continue
                    for part in (word, *(word[token.start : token.end] for token in _tokens(word))):
                        _index(parts, part, person, shortest=2)
        self._spellings = parts | wholes  # "Ana" means Ana, if there is one, and not Ana Ruiz.
        self._longest = max(map(len, self._spellings), default=0)

    def mentions(self, text: str, label: bool = False) -> list[Mention]:
        """In order, and without overlaps. A text without spaces is always read as a label."""
        label = label or len(text.split()) == 1
        found = [*self._with_symbols(text), *self._in_words(text, label)]
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda each: (each.start, -each.end)):
            if not kept or mention.start >= kept[-1].end:
                kept.append(mention)
        return kept

    def _with_symbols(self, text: str) -> Iterator[Mention]:
        """Names such as R2-D2, which are found as they are spelt."""
        lowered = text.lower()
        for name in (name for name in self._symbolic if name in lowered):
            before, after = r"(?<![^\W_])" if name[0].isalnum() else "", r"(?![^\W_])" if name[-1].isalnum() else ""
            for found in re.finditer(before + re.escape(name) + after, text, re.IGNORECASE):
                yield Mention(*found.span(), frozenset(self._symbolic[name]))

    def _in_words(self, text: str, label: bool) -> Iterator[Mention]:
        tokens, first = _tokens(text), 0
        while first < len(tokens):
            start = tokens[first].start
            if not (run := self._longest_run(text, tokens, first)):
                yield from self._inside(text, tokens[first], label)
                first += 1
                continue
            last, key = run
            end = tokens[last].end
            several_words = any(character.isspace() for character in text[start:end])
            extended = not several_words and any(self._is_surname(text, end, each) for each in tokens[last + 1 :][:1])
            yield Mention(start, end, frozenset(self._spellings[key].people), extended)
            first = last + 1

    def _longest_run(self, text: str, tokens: list[_Token], first: int) -> tuple[int, str] | None:
        """The last token, and the key, of the longest name that begins at the `first` token."""
        key, breaks, longest = "", set[int](), None
        for last in range(first, len(tokens)):
            if key and (between := text[tokens[last - 1].end : tokens[last].start]):
                if not _BETWEEN_PARTS.fullmatch(between):
                    break
                breaks.add(len(key))
            key += tokens[last].key
            if len(key) > self._longest:
                break
            if key in self._spellings and breaks <= self._spellings[key].breaks:
                longest = last, key
        return longest

    def _inside(self, text: str, token: _Token, label: bool) -> list[Mention]:
        """Names run together with other letters: `teampriya`, or any name in a script that has no spaces."""
        places = [place for place in range(token.start, token.end) for _ in _folded(text[place])] + [token.end]
        caseless = token.key.upper() == token.key
        found, rest, start = [], "", 0
        while start < len(token.key):
            ends = range(min(len(token.key), start + self._longest), start + 1, -1)
            if end := next((end for end in ends if token.key[start:end] in self._spellings), 0):
                found.append((start, end, token.key[start:end]))
            else:
                rest += token.key[start]
            start = end or start + 1
        if not found or is_real(token.key):
            return []
        all_names = rest in ("", "s", "v", "vs", "x", "and")
        return [
            Mention(places[start], places[end], frozenset(self._spellings[key].people))
            for start, end, key in found
            if caseless or all_names or len(key) >= (_SHORTEST_INSIDE if label else _SHORTEST_INSIDE + 2)
        ]

    def _is_surname(self, text: str, after: int, token: _Token) -> bool:
        word = text[token.start : token.end]
        return text[after : token.start] == " " and word.istitle() and word != "I" and token.key not in self._spellings


def may_be_ordinary(written: str) -> bool:
    """Whether it is a word of the language with no capital, as in "we will try"."""
    return written.islower() and is_real(written)


def spellings(name: str) -> set[str]:
    """Keys that two ways of writing one whole name share. `phrases` finds those of a name that has no digits."""
    keys = {"".join(token.key for token in _tokens(spelt)) for spelt in (name, name.translate(_UMLAUTS))}
    return {key + "".join(filter(str.isdigit, name)) or name for key in keys}


def phrases(text: str) -> Iterator[tuple[str, str]]:
    """Each run of a few words, with its key: for finding a name of which only a hash is known."""
    tokens = _tokens(text)
    for first, token in enumerate(tokens):
        run = tokens[first : first + _MOST_WORDS]
        for last, key in zip(run, accumulate(each.key for each in run), strict=True):
            yield text[token.start : last.end], key


def _index(spellings: dict[str, _Spelling], name: str, person: str, shortest: int) -> None:
    keys = [token.key for token in _tokens(name)]
    if len(key := "".join(keys)) >= shortest:
        spelling = spellings.setdefault(key, _Spelling())
        spelling.people.add(person)
        spelling.breaks.update(accumulate(map(len, keys)))


def _tokens(text: str) -> list[_Token]:
    """Runs of letters, split where a capital follows a small letter."""
    tokens, start = [], None
    for place, character in enumerate(text + " "):
        letter = _is_letter(character)
        if start is not None and (not letter or (character.isupper() and text[place - 1].islower())):
            tokens.append(_Token(start, place, "".join(map(_folded, text[start:place]))))
            start = None
        if start is None and letter and character.isalpha():
            start = place
    return tokens


def _is_letter(character: str) -> bool:
    """Accents and invisible characters belong to the letter before them. U+02BC is used as an apostrophe."""
    return character != "\u02bc" and (character.isalpha() or unicodedata.category(character) in ("Mn", "Mc", "Cf"))


@lru_cache(maxsize=1 << 12)
def _folded(character: str) -> str:
    decomposed = unicodedata.normalize("NFKD", character.casefold()).translate(_UNDECOMPOSED)
    return "".join(each for each in without_accents(decomposed) if unicodedata.category(each) != "Cf")
