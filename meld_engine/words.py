"""What counts as a word, and when two words are the same (U-2, U-4)."""

import re
import unicodedata

MAX_LENGTH = 24
MAX_PHRASE_LENGTH = 60
_JOINERS = "'-"
_PLAIN_JOINERS = str.maketrans({"\u2018": "'", "\u2019": "'", "\u02bc": "'", "\u2010": "-", "\u2011": "-"})
# Only the accents of alphabets. The vowel signs of Indic scripts and the like spell other words.
_ACCENTS = re.compile("[\u0300-\u036f]")


def normalise(text: str) -> str:
    """The form in which texts are compared: NFC, trimmed, lower case, with plain apostrophes and hyphens."""
    if text.isascii():
        return text.strip().lower()
    return unicodedata.normalize("NFC", text).strip().lower().translate(_PLAIN_JOINERS)


def without_accents(word: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))


def read_word(text: str) -> str | None:
    """The word that `text` plays, as compared, or None if U-2 refuses it."""
    word = normalise(text)
    if not word.isalpha():
        parts = re.split(f"[{_JOINERS}]", word)
        if len(parts) > 2 or not all(map(_is_letters, parts)):
            return None
    return word[:MAX_LENGTH].rstrip(_JOINERS)


def read_phrase(text: str) -> str | None:
    """A Medium answer as compared: one or more words, with single spaces between them."""
    phrase = " ".join(normalise(text).split())
    if len(phrase) > MAX_PHRASE_LENGTH or not all(map(_is_letters, re.split(f"[ {_JOINERS}]", phrase))):
        return None
    return phrase


def _is_letters(part: str) -> bool:
    return part[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in part)
