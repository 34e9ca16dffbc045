"""Which words are forms of one word: inflections (goose, geese) and regional spellings (flavour, flavor).

Each word has one base form, so "same word" is transitive. A form of two words goes with the commoner reading: leaves is
leaf, not leave. Words of other languages are their own base.
"""

import re
from functools import cache, lru_cache

from breame.spelling import get_american_spelling
from lemminflect import getAllLemmas

from meld_engine.words import without_accents
from meld_lab.words.lists import read_sections
from meld_lab.words.lookup import stems
from meld_lab.words.table import word_table

_PLURAL_SIMILARITY = 0.6
"""A word that only the table knows is a plural if it is this close to its stem: apps is, Evans is not."""
_LONGEST_CHAIN = 4  # As in neighbourings, neighbouring, neighbour, neighbor.


@lru_cache(maxsize=1 << 16)
def base_form(word: str) -> str:
    """The uninflected American spelling of a word as `read_word` gives it."""
    word = word.removesuffix("'s") if word not in ("it's", "let's") else word
    head, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{head}-{base_form(last)}"
    plain = without_accents(word)
    if plain != word:  # Accents still count: cafés is café, not cafe.
        base = base_form(plain)
        return word[: len(base)] if plain.startswith(base) and len(plain) == len(word) else word
    same, own = _corrections()
    for _ in range(_LONGEST_CHAIN):
        if word in same:
            word = same[word]
        elif word not in own:
            lemma = _lemma(word)
            word = lemma if lemma != word else get_american_spelling(word).replace("isation", "ization")
    return word


def playable_forms(word: str) -> tuple[str, ...]:
    """The forms of a word that an AI seat or a simulated player might think of."""
    return _playable_by_base().get(base_form(word), ())


def _lemma(word: str) -> str:
    """The word without its inflection. The table has weighed meanings, so it is asked first."""
    table = word_table()
    row = table.rows.get(word)
    if row is not None and table.base[row] != row:
        return table.words[int(table.base[row])]
    by_part: dict[str, tuple[str, ...]] = getAllLemmas(word)
    lemmas = [lemma for each in by_part.values() for lemma in each]
    if word in lemmas:  # A word in its own right, like corner. Closed is a participle all the same.
        return by_part.get("VERB", (word,))[0] if re.search("(ing|[^e]ed)$", word) else word
    if lemmas:
        return lemmas[0]
    if row is None:
        return next(stems(word), word)
    singulars = (stem for stem in stems(word, plural_only=True) if stem in table.rows)
    close = (stem for stem in singulars if table.vectors[row] @ table.vectors[table.rows[stem]] >= _PLURAL_SIMILARITY)
    return next(close, word)


@cache
def _corrections() -> tuple[dict[str, str], frozenset[str]]:
    lists = read_sections("same_words.txt")
    own = frozenset(lists["own"] + read_sections("word_forms.txt")["uninflected"])
    return dict(pair.split(":") for pair in lists["same"]), own


@cache
def _playable_by_base() -> dict[str, tuple[str, ...]]:
    table = word_table()
    forms: dict[str, tuple[str, ...]] = {}
    for word in table.words[: table.playable]:
        base = base_form(word)
        forms[base] = (*forms.get(base, ()), word)
    return forms
