"""Word families: rain and rainy, different and difference, but not corn and corner.

Two words are one family if suffixes or WordNet's derivations lead both to one root, and their meanings agree.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from meld_lab.words.table import WordTable
from tools.word_table.synonyms import Pair, listed_pairs
from tools.word_table.wordnet import WordNet

# A suffix, and what it replaces at the end of the root.
_SUFFIXES = """
    y: ly: ly:le ally: ness: ful: less: ish: like: some: ous: ious: uous: ious:ion ious:y ous:y al: ial: ual: al:y
    ical:y ic: ic:y ic:a atic:a tic:sy ical: ical:ic ical:ics er: or: ar: ist: ist:y ism: ian: ian:y ian:ics an:a n:
    ee: ment: ion: ation: ition: ation:ate ication:y sion:de sion:d ssion:t ption:be tion:ce ure: ature: age: ance:
    ence: ant: ent: ance:ant ence:ent ancy:ant ency:ent cy:te ity: ty: ility:le ety:ous ive: ative: sive:de able:
    ible: ize: ise: ify: en: ern: dom: hood: ship: ery: ry: ary: ory: th: ess: ette: let: ling: ie: ing: ed: est: ate:
    ward: wards: ese: ese:a
    man: erman: sman: ess:eed ible:or id:or ify:or
"""
_RULES = [(rule.partition(":")[0], rule.partition(":")[2]) for rule in _SUFFIXES.split()]
_DERIVATIONS = {"+", "\\", "<", "="}  # A derived form, a pertainym, a participle, and an attribute (hot, heat).
_SHORTEST_ROOT = 3
_PLAIN_SUFFIXES = ("ful", "less", "ly", "ive")
_ATTESTED_SIMILARITY = 0.2
"""Enough where WordNet, or a plain suffix, says that one word is made from the other. Look-alikes score about 0."""
_GUESSED_SIMILARITY = 0.4
_SIBLING_SIMILARITY = 0.5


def families(table: WordTable, wordnet: WordNet) -> set[Pair]:
    def alike(first: str, second: str, least: float) -> bool:
        return bool(table.vectors[table.rows[first]] @ table.vectors[table.rows[second]] >= least)

    relatives: dict[str, set[str]] = defaultdict(set)
    for word in table.words:
        by_suffix = _ATTESTED_SIMILARITY if word.endswith(_PLAIN_SUFFIXES) else _GUESSED_SIMILARITY
        for others, least in ((_derived(word, wordnet), _ATTESTED_SIMILARITY), (_roots(word), by_suffix)):
            for other in set(others):
                if other != word and other in table.rows and alike(word, other, least):
                    relatives[word].add(other)
                    relatives[other].add(word)
    pairs = {(word, other) for word, others in relatives.items() for other in others if word < other}
    for kin in relatives.values():
        pairs.update(pair for pair in combinations(sorted(kin), 2) if alike(*pair, _SIBLING_SIMILARITY))
    return pairs | listed_pairs("families")


def _roots(word: str) -> Iterator[str]:
    """What the word could be made from, allowing for a dropped e, a y turned to i, and a doubled consonant."""
    for suffix, ending in _RULES:
        if word.endswith(suffix) and len(stem := word.removesuffix(suffix)) >= _SHORTEST_ROOT - 1:
            roots = [stem + ending]
            if not ending and suffix[0] in "aeiouy":
                roots += [stem + "e", stem[:-1]] if stem[-1] == stem[-2] else [stem + "e"]
            if not ending and stem.endswith("i"):
                roots.append(stem[:-1] + "y")
            yield from (root for root in roots if len(root) >= _SHORTEST_ROOT)


def _derived(word: str, wordnet: WordNet) -> Iterator[str]:
    """WordNet also links heavy with weight, so the two must begin alike."""
    return (other for other in wordnet.related(word, _DERIVATIONS, most=len(wordnet.synsets)) if other[0] == word[0])
