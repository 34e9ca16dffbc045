"""Chooses the words of the table, and the wider list of words that count as real."""

from collections.abc import Iterator
from importlib.resources import files

from wordfreq import top_n_list, zipf_frequency

from meld_lab.paths import DATA
from meld_lab.words.filter import WordFilter
from meld_lab.words.lists import read_lines, read_words
from meld_lab.words.seeds import general_seeds, medium_sets
from tools.word_table.wordnet import WordNet

# The least Zipf frequency (3 is once in a million words) at which each kind of word gets a row.
_ANY_WORD, _DICTIONARY_WORD, _BASE_FORM, _NOUN = 3.4, 2.9, 2.4, 1.9


def frequency(word: str) -> float:
    return float(zipf_frequency(word, "en"))


def associations() -> dict[str, list[str]]:
    """The model-labelled answers to each cue, likeliest first."""
    lines = (line.partition(":") for line in read_lines("associations.txt"))
    return {cue: answers.split() for cue, _, answers in lines}


def listed_words() -> set[str]:
    """Every word that the project's own lists offer as a Seed, a card or an answer."""
    words = {*general_seeds(), *(card for cards in medium_sets() for card in cards)}
    words.update(word for path in (DATA / "themes").glob("*.txt") for word in read_words(f"themes/{path.name}"))
    words.update(word for answers in associations().values() for word in answers)
    return {word for word in words if word.isalpha()}


def real_words(wordnet: WordNet) -> set[str]:
    words = {word for word, _ in _symspell("frequency_dictionary_en_82_765.txt")} | set(wordnet.senses)
    words.update(form for forms in wordnet.irregular.values() for form in forms)
    word_filter = WordFilter()
    return {word for word in words if word.isalpha() and frequency(word) > 0 and not word_filter.blocks(word)}


def table_words(wordnet: WordNet, real: set[str]) -> list[str]:
    """The table's words, commonest first."""

    def threshold(word: str) -> float:
        if wordnet.is_common(word):
            return _NOUN if "n" in wordnet.senses[word] else _BASE_FORM
        return _DICTIONARY_WORD if word in real else _ANY_WORD

    pool = real | {word for word in top_n_list("en", 30_000) if word.isalpha() and word.isascii()}
    words = {word for word in pool if len(word) > 1 and frequency(word) >= threshold(word)}
    words |= listed_words() | set(associations())
    word_filter = WordFilter()
    return sorted((word for word in words if not word_filter.blocks(word)), key=lambda word: (-frequency(word), word))


def bigrams() -> Iterator[tuple[str, str, int]]:
    for first, second, count in _symspell("frequency_bigramdictionary_en_243_342.txt"):
        yield first, second, int(count)


def _symspell(name: str) -> Iterator[list[str]]:
    return map(str.split, (files("symspellpy") / name).read_text(encoding="utf-8-sig").splitlines())
