"""What WordNet says of each word: its base form, and whether an AI seat may play it."""

from meld_lab.words.arrays import Floats
from meld_lab.words.lists import read_sections, read_words
from tools.word_table.vocabulary import frequency
from tools.word_table.wordnet import WordNet

_FORM_SIMILARITY = 0.45  # Less alike, they only look related: number and numb, evening and even.
_PLURAL_SIMILARITY = 0.3
_PLAYABLE_BASE, _PLAYABLE_FORM = 3.1, 3.7  # Least Zipf frequencies.
_OFFENSIVE_USAGE = {"obscenity", "ethnic_slur", "disparagement"}


def base_forms(words: list[str], vectors: Floats, wordnet: WordNet) -> tuple[dict[str, str], set[str]]:
    """The base form of every inflected word, and which of those words are plurals."""
    rows = {word: row for row, word in enumerate(words)}
    exceptions = read_sections("word_forms.txt")
    base = dict(pair.split(":") for pair in exceptions["plurals"])
    plurals = set(base)
    for word in sorted(set(words) - set(base) - set(exceptions["uninflected"])):
        options = [
            (part == "n", float(vectors[rows[word]] @ vectors[rows[stem]]), frequency(stem), stem)
            for stem, part in wordnet.bases(word)
            if stem in rows and not ("n" in wordnet.senses.get(word, ()) and frequency(word) > frequency(stem) + 1.3)
        ]
        if word not in wordnet.senses and not options and word.endswith("s") and word[:-1] in rows and len(word) > 4:
            options = [(True, float(vectors[rows[word]] @ vectors[rows[word[:-1]]]) - 0.4, 0.0, word[:-1])]
        options = [option for option in options if option[1] >= (_PLURAL_SIMILARITY if option[0] else _FORM_SIMILARITY)]
        if options:
            is_noun, _, _, base[word] = max(options)
            if is_noun:
                plurals.add(word)
    return base, plurals


def crude_words(words: list[str], wordnet: WordNet) -> set[str]:
    """The words of data/crude.txt and their inflections."""
    crude = set(read_words("crude.txt"))
    return crude | {word for word in words if any(stem in crude for stem, _ in wordnet.bases(word))}


def _is_marked_offensive(word: str, wordnet: WordNet) -> bool:
    pointers = (pointer for key in wordnet.main_senses(word, 1) for pointer in wordnet.synsets[key].pointers)
    usages = (wordnet.synsets[pointer.synset].words for pointer in pointers if pointer.symbol == ";u")
    return any(map(_OFFENSIVE_USAGE.intersection, usages))


def is_everyday(word: str, base: str, wordnet: WordNet) -> bool:
    """Whether a word is common enough for an AI seat to play, and no name, abbreviation, adverb or insult."""
    if len(word) <= 2 or frequency(word) < (_PLAYABLE_BASE if word == base else _PLAYABLE_FORM):
        return False
    return wordnet.is_common(base) and set(wordnet.senses[base]) != {"r"} and not _is_marked_offensive(base, wordnet)


def is_noun(word: str, wordnet: WordNet) -> bool:
    """Whether the word is mostly used as a noun."""
    senses = wordnet.senses.get(word, {})
    return "n" in senses and wordnet.uses[word, "n"] * 2 >= sum(wordnet.uses[word, part] for part in senses)


def is_plain_noun(word: str, wordnet: WordNet) -> bool:
    """Whether the word is a noun that nobody would take for a name or an abbreviation."""
    if not is_noun(word, wordnet):
        return False
    always_lower_case = all(word in wordnet.synsets[key].words for key in wordnet.senses[word]["n"])
    first_lower_case = word in wordnet.synsets[wordnet.senses[word]["n"][0]].words
    return (first_lower_case and wordnet.uses[word, "n"] > 0) or (always_lower_case and len(word) > 5)
