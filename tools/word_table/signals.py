"""The evidence that one word calls another to mind, as sparse matrices of cues by answers."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from tools.word_table import vocabulary
from tools.word_table.wordnet import WordNet

Entry = tuple[str, str, float]
_POINTERS = ({"!"}, {"@", "@i"}, {"~", "~i"}, {"%p", "#p", "%s", "#s", "%m", "#m"}, {"+", "\\", "="}, {"&", "^", ";c"})


def matrix(entries: Iterable[Entry], rows: dict[str, int]) -> csr_array:
    """The greatest value given for each pair of table words."""
    cells: dict[tuple[int, int], float] = {}
    for cue, answer, value in entries:
        if cue != answer and cue in rows and answer in rows:
            cell = rows[cue], rows[answer]
            cells[cell] = max(value, cells.get(cell, 0))
    places = np.array(list(cells), np.int32).reshape(-1, 2)
    return csr_array((np.array(list(cells.values()), np.float32), tuple(places.T)), shape=(len(rows), len(rows)))


def listed_answers(rows: dict[str, int]) -> csr_array:
    """The model-labelled associations, each with the share of people taken to give an answer of its rank."""
    lists = vocabulary.associations().items()
    return matrix(((cue, word, 0.3 / rank**1.15) for cue, words in lists for rank, word in enumerate(words, 1)), rows)


def lexical_signals(rows: dict[str, int], base: dict[str, str], wordnet: WordNet) -> list[csr_array]:
    """WordNet's relations, mentions in definitions, compounds and word pairs from books."""

    def related(symbols: set[str], senses: int) -> Iterator[Entry]:
        for word in rows:
            for other in wordnet.related(base.get(word, word), symbols, senses):
                yield word, other, 1

    def synonyms() -> Iterator[Entry]:
        for word in rows:
            for place, key in enumerate(wordnet.main_senses(base.get(word, word), 3)):
                yield from ((word, other.lower(), 1 / (1 + place)) for other in wordnet.synsets[key].words)

    def definitions() -> Iterator[Entry]:
        for word in rows:
            for place, key in enumerate(wordnet.main_senses(base.get(word, word), 3)):
                for other in re.findall("[a-z]+", wordnet.synsets[key].definition.lower()):
                    yield from ((word, form, 1 / (1 + place)) for form in (other, base.get(other, other)))

    def compounds() -> Iterator[Entry]:
        for first, second in (pair for lemma in wordnet.senses if len(pair := re.split("[_-]", lemma)) == 2):
            yield first, second, 1
        for word, first, second in _halves(rows):
            yield first, second, vocabulary.frequency(word) / 3

    halves = matrix(((word, half, 1) for word, *pair in _halves(rows) for half in pair), rows)
    counts = matrix(((first, second, count / 1e6) for first, second, count in vocabulary.bigrams()), rows)
    totals = np.sqrt(np.array([10 ** vocabulary.frequency(word) for word in rows], np.float32))
    pairs = csr_array(counts.multiply(1e3 / totals[:, None]).multiply(1 / totals[None, :])).log1p()
    two_way = [matrix(definitions(), rows), matrix(compounds(), rows), halves, pairs]
    relations = [matrix(related(symbols, 2), rows) for symbols in _POINTERS]
    return [matrix(synonyms(), rows), *relations, *two_way, *(csr_array(signal.T) for signal in two_way)]


def _halves(rows: dict[str, int]) -> Iterator[tuple[str, str, str]]:
    for word in rows:
        for cut in range(3, len(word) - 2):
            if word[:cut] in rows and word[cut:] in rows:
                yield word, word[:cut], word[cut:]
