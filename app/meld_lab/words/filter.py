"""The filter of slurs and explicit profanity (U-3). data/filter.txt holds the words and explains its sections."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from meld_engine.words import normalise, without_accents
from meld_lab.words.lists import read_sections

# Letters with their marks, and the digits and signs that stand in for letters.
_TOKEN = re.compile(r"(?:[^\W_]|[@$\u0300-\u036f\u0900-\u0dff\u00ad\u200b-\u200d]|(?<=\w)!(?=\w))+")
_LOOKALIKES = str.maketrans("013457@$!", "oieastasi")
_NOT_LETTERS = re.compile(r"[\d@$!]+")
_WORD_BREAK = re.compile(r"[\s/,;:]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d]")
_STRETCHED = re.compile(r"(.)\1{2,}")
_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")
_LONGEST_COMPOUND = 40
_UNMISTAKABLE = 8  # A harmless word this long stays harmless before a partner, as in assassinbug. Badass does not.


class WordFilter:
    """The built-in filter, with the words that a facilitator has `added` to it or `allowed` through it."""

    def __init__(self, added: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        lists = _lists()
        extra, free = _phrases(added), _phrases(allowed)
        blocked = extra | {tuple(entry.split("+")) for entry in lists["phrases"]}
        extra_forms = {form for phrase in extra for form in _inflections("".join(phrase))}
        free_forms = {form for phrase in free for form in _inflections("".join(phrase))}
        harmless = {form for word in lists["harmless"] for form in _plurals(word)}

        self._phrases = {(*phrase[:-1], last) for phrase in blocked for last in _inflections(phrase[-1])}
        self._span = max(3, *map(len, blocked | free))
        self._harmless = (harmless - extra_forms) | (free_forms - {"".join(phrase) for phrase in extra - free})
        roots = {form for word in lists["nouns"] for form in _plurals(word)}
        roots |= {form for word in lists["verbs"] for form in _inflections(word)}
        self._partners = {form for word in lists["partners"] for form in _inflections(word, agents=True)}
        self._whole = roots | extra_forms | {form for word in lists["alone"] for form in _plurals(word)}
        self._whole |= {word + ending for word in lists["nouns"] + lists["verbs"] for ending in lists["endings"]}
        self._whole |= {"".join(phrase) for phrase in self._phrases}
        self._roots = roots.union(extra_forms, lists["halves"])
        self._anywhere = re.compile("|".join(lists["anywhere"]))
        self._innocent_stems = re.compile("|".join(lists["innocent stems"]))
        self._spans = lru_cache(maxsize=1 << 16)(self._find_spans)

    def blocks(self, text: str) -> bool:
        """Whether a word, or any word of a longer text, is offensive."""
        return bool(self._spans(text))

    def mask(self, text: str) -> str:
        """The text with each offensive word replaced by asterisks."""
        for start, end in self._spans(text):
            text = text[:start] + "*" * (end - start) + text[end:]
        return text

    def _find_spans(self, text: str) -> tuple[tuple[int, int], ...]:
        matches = list(_TOKEN.finditer(text))
        tokens = [_fold(match[0]) for match in matches]
        offensive = {place for place, token in enumerate(tokens) if self._is_offensive(token)}
        excused: set[int] = set()
        for start, stop in self._runs(tokens):
            run = tuple(tokens[start:stop])
            joined = "".join(run)
            unspaced = not _WORD_BREAK.search(text, matches[start].start(), matches[stop - 1].end())
            if joined in self._harmless and (unspaced or offensive.intersection(range(start, stop))):
                excused.update(range(start, stop))
            elif run in self._phrases or self._is_broken_up(run, unspaced):
                offensive.update(range(start, stop))
        return tuple(matches[place].span() for place in sorted(offensive - excused))

    def _runs(self, tokens: list[str]) -> Iterator[tuple[int, int]]:
        """The stretches of tokens that may be one expression: a few words, or a word spelt out letter by letter."""
        for start in range(len(tokens)):
            for stop in range(start + 2, min(len(tokens), start + _LONGEST_COMPOUND) + 1):
                if stop - start > self._span and len(tokens[stop - 1]) + len(tokens[start]) > 2:
                    break
                yield start, stop

    def _is_broken_up(self, run: tuple[str, ...], unspaced: bool) -> bool:
        joined = "".join(run)
        if not unspaced and len(joined) > len(run):
            return False
        if joined == "whore":  # Spelt with an apostrophe, it is "who are".
            return run != ("who", "re")
        return joined in self._whole or (self._anywhere.match(joined) is not None and self._is_offensive(joined))

    def _is_offensive(self, token: str) -> bool:
        if token in self._harmless:
            return False
        readings = {token, *_NOT_LETTERS.split(token)}
        if sum(map(str.isalpha, token)) * 2 >= len(token):
            readings.add(token.translate(_LOOKALIKES))
        readings |= {_STRETCHED.sub(kept, reading) for reading in readings for kept in (r"\1", r"\1\1")}
        return any(self._is_listed(reading) for reading in readings - self._harmless)

    def _is_listed(self, word: str) -> bool:
        if word in self._whole or self._anywhere.search(self._innocent_stems.sub(" ", word)):
            return True
        if len(word) > _LONGEST_COMPOUND or not _is_compound(word, self._roots, self._partners):
            return False
        splits = ((word[:cut], word[cut:]) for cut in range(_UNMISTAKABLE, len(word)))
        innocent = self._partners - self._roots
        return not any(head in self._harmless and tail in innocent for head, tail in splits)


def _is_compound(word: str, roots: set[str], partners: set[str]) -> bool:
    """Whether the word is made of two or more roots and partners, at least one of them a root."""
    rooted = {0: False}  # For each length of prefix that is made of such parts: whether one can be a root.
    for start in range(len(word)):
        if start in rooted:
            for end in range(start + 2, len(word) + (start > 0)):
                part = word[start:end]
                if part in roots or part in partners:
                    rooted[end] = rooted.get(end, False) or rooted[start] or part in roots
    return rooted.get(len(word), False)


@cache
def _lists() -> dict[str, tuple[str, ...]]:
    return read_sections("filter.txt")


def _fold(token: str) -> str:
    if token.isascii():
        return token.lower()
    return without_accents(normalise(unicodedata.normalize("NFKC", _INVISIBLE.sub("", token))))


def _phrases(entries: Iterable[str]) -> set[tuple[str, ...]]:
    return {tuple(map(_fold, _TOKEN.findall(entry))) for entry in entries} - {()}


def _plurals(word: str) -> set[str]:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return {word, word + "es"}
    if word.endswith("y") and not word.endswith(("ay", "ey", "oy")):
        return {word, word + "s", word[:-1] + "ies"}
    return {word, word + "s", word + "es"} if word.endswith("o") else {word, word + "s"}


def _inflections(word: str, agents: bool = False) -> set[str]:
    """The word's plural and verb forms; with `agents`, also the forms in -er, which are too often other words."""
    stems = {word.removesuffix("e")}
    if _SHORT_SYLLABLE.search(word):
        stems = {word + word[-1]} | ({word} if len(re.findall("[aeiou]+", word)) > 1 else set())
    endings = ("ed", "ing", "in", "er", "ers", "a", "as") if agents else ("ed", "ing")
    past = {word[:-1] + "ied"} if word.endswith("y") else set()
    return _plurals(word) | past | {stem + ending for stem in stems for ending in endings}
