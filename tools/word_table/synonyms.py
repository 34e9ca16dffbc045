"""Which pairs of words people would say mean the same.

WordNet proposes the pairs, and a logistic regression on six signals scores them. Its weights were fitted to people's
ratings of similarity (data/README.md); no rated pair is kept.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from meld_lab.words.lists import read_sections
from meld_lab.words.table import WordTable
from tools.word_table.wordnet import WordNet

Pair = tuple[str, str]

WEIGHTS = {
    "similarity": 3.2,
    "shared sense": 1.0,
    "similar adjective": 3.0,
    "kind of action": 0.9,
    "sibling adjective": 1.1,
    "defined by": 0.8,
}
THRESHOLD = 2.2
"""A little under even odds, which are at 2.4."""
_LEAST_PART_SHARE = 0.2
"""Of a word's uses. Father and mother are one verb, and kite a way to fly, but nobody plays them as verbs."""
_LEAST_SENSE_SHARE = 0.02
_MOST_SIBLINGS = 60
"""Larger clusters of adjectives are the numbers and the colours."""
_ADJECTIVE_LINKS = {"&", "^"}
_VERB_LINKS = {"@", "$"}
_DEFINING_WORD = re.compile(
    r"(?:^|; )(?:\(.*?\) )?(?:(?:a|an|the|to|be|become|very|extremely) )*(\w+)(?: or (\w+))?(?=;|$)"
)


def synonyms(table: WordTable, wordnet: WordNet) -> set[Pair]:
    found = {pair for pair, signals in candidates(table, wordnet).items() if score(signals) >= THRESHOLD}
    return found | listed_pairs("synonyms")


def listed_pairs(section: str) -> set[Pair]:
    groups = read_sections("word_forms.txt")[section]
    return {pair for group in groups for pair in combinations(sorted(group.split("=")), 2)}


def score(signals: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in signals.items())


def candidates(table: WordTable, wordnet: WordNet) -> dict[Pair, dict[str, float]]:
    """Each pair that WordNet connects, with its signals. A link counts by how usual its senses are for both words."""
    members: dict[str, dict[str, float]] = defaultdict(dict)
    for word in table.words:
        shares = wordnet.sense_shares(word)
        for key, share in shares.items():
            as_part = sum(each for other, each in shares.items() if other[0] == key[0])
            if as_part >= _LEAST_PART_SHARE and share >= _LEAST_SENSE_SHARE:
                members[key][word] = share
    signals: dict[Pair, dict[str, float]] = defaultdict(dict)

    def note(name: str, first: str, second: str, strength: float) -> None:
        if first != second:
            own = signals[min(first, second), max(first, second)]
            own[name] = max(own.get(name, 0), strength)

    for key, words in list(members.items()):
        for name, other in _links(key, wordnet):
            for (first, one), (second, another) in product(words.items(), members.get(other, {}).items()):
                note(name, first, second, (one * another) ** 0.25)
        for defining in _DEFINING_WORD.findall(wordnet.synsets[key].definition):
            for first, second in product(words, filter(table.rows.__contains__, defining)):
                note("defined by", first, second, math.sqrt(words[first]))
    for (first, second), own in signals.items():
        own["similarity"] = float(table.vectors[table.rows[first]] @ table.vectors[table.rows[second]])
    return signals


def _links(key: str, wordnet: WordNet) -> Iterator[tuple[str, str]]:
    yield "shared sense", key
    for pointer in wordnet.synsets[key].pointers:
        if key[0] == "a" and pointer.symbol in _ADJECTIVE_LINKS:
            yield "similar adjective", pointer.synset
            siblings = [each.synset for each in wordnet.synsets[pointer.synset].pointers if each.symbol == "&"]
            if pointer.symbol == "&" and len(siblings) <= _MOST_SIBLINGS:
                yield from (("sibling adjective", sibling) for sibling in siblings)
        elif key[0] == "v" and pointer.symbol in _VERB_LINKS:
            yield "kind of action", pointer.synset


def opposites(wordnet: WordNet) -> set[Pair]:
    """WordNet's antonyms, and the listed counterparts, such as father and mother."""
    pairs = {
        (synset.words[pointer.source - 1].lower(), wordnet.synsets[pointer.synset].words[pointer.target - 1].lower())
        for synset in wordnet.synsets.values()
        for pointer in synset.pointers
        if pointer.symbol == "!"
    }
    for group in read_sections("word_forms.txt")["counterparts"]:
        for one, another in combinations(group.split("/"), 2):
            pairs.update(product(one.split("="), another.split("=")))
    return {(min(pair), max(pair)) for pair in pairs}
