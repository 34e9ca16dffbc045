"""Reads the parts of WordNet 3.0 that the table needs from its database files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "v": "s: ies:y es: ed:e ed: ing:e ing:",
    "a": "er:e est:e er: est:",
    "r": "",
}


@dataclass(frozen=True)
class Pointer:
    symbol: str
    synset: str
    source: int  # The places, from 1, of the two words it joins; 0 when it joins whole synsets.
    target: int


@dataclass(frozen=True)
class Synset:
    words: tuple[str, ...]  # With WordNet's capitals, and underscores for spaces.
    pointers: tuple[Pointer, ...]
    definition: str


class WordNet:
    """Synsets are keyed by part of speech and offset, such as "n02084071"."""

    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self.senses: dict[str, dict[str, list[str]]] = {}  # Word, then part of speech; commonest sense first.
        self.irregular: dict[str, dict[str, list[str]]] = {}
        self.uses: dict[tuple[str, str], int] = defaultdict(int)  # Tagged uses of a word as a part of speech.
        self._sense_uses: dict[tuple[str, str, int], int] = {}
        for part, name in _PARTS.items():
            self.synsets |= {part + line[:8]: _synset(line) for line in _lines(folder / f"data.{name}")}
            for fields in map(str.split, _lines(folder / f"index.{name}")):
                self.senses.setdefault(fields[0], {})[part] = [part + key for key in fields[-int(fields[2]) :]]
            self.irregular[part] = {form: bases for form, *bases in map(str.split, _lines(folder / f"{name}.exc"))}
        for key, number, count in map(str.split, _lines(folder / "cntlist.rev")):
            word, _, sense = key.partition("%")
            self.uses[word, "nvara"[int(sense[0]) - 1]] += int(count)
            self._sense_uses[word, "nvara"[int(sense[0]) - 1], int(number)] = int(count)

    def bases(self, word: str) -> Iterator[tuple[str, str]]:
        """Each word that this could be an inflection of, with its part of speech."""
        for part, endings in _ENDINGS.items():
            rules = (rule.split(":") for rule in endings.split())
            regular = [word.removesuffix(old) + new for old, new in rules if word.endswith(old) and word[-2:] != "ss"]
            for base in self.irregular[part].get(word, regular):
                if base != word and len(base) > 1 and part in self.senses.get(base, ()):
                    yield base, part

    def main_senses(self, word: str, most: int) -> list[str]:
        """The word's commonest synsets in each part of speech that it is often used as."""
        senses = self.senses.get(word, {})
        total = sum(self.uses[word, part] for part in senses)
        return [key for part in senses if self.uses[word, part] * 6 >= total for key in senses[part][:most]]

    def sense_shares(self, word: str) -> dict[str, float]:
        """How much of the word's use each of its synsets has. A sense that was never tagged counts by its rank."""
        uses = {
            key: self._sense_uses.get((word, part, number), 0) + 1 / number
            for part, keys in self.senses.get(word, {}).items()
            for number, key in enumerate(keys, 1)
            if word in self.synsets[key].words
        }
        total = sum(uses.values())
        return {key: count / total for key, count in uses.items()}

    def is_common(self, word: str) -> bool:
        """Whether the word has a sense that is not a name or an abbreviation."""
        return any(word in self.synsets[key].words for keys in self.senses.get(word, {}).values() for key in keys)

    def related(self, word: str, symbols: set[str], most: int) -> Iterator[str]:
        """The words that the given kinds of pointer lead to from the word's main senses."""
        for key in self.main_senses(word, most):
            synset = self.synsets[key]
            for pointer in synset.pointers:
                own = not pointer.source or synset.words[pointer.source - 1].lower() == word
                if pointer.symbol in symbols and own:
                    words = self.synsets[pointer.synset].words
                    yield from map(str.lower, [words[pointer.target - 1]] if pointer.target else words)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = (fields[start : start + 4] for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
    return Synset(
        words=tuple(re.sub(r"\(.*", "", word) for word in fields[4:end:2]),
        pointers=tuple(
            Pointer(symbol, part.replace("s", "a") + offset, int(ends[:2], 16), int(ends[2:], 16))
            for symbol, offset, part, ends in pointers
        ),
        definition=gloss.partition('"')[0].strip(),
    )
