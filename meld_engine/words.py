"""What counts as a word, and when two words are the same (U-2, U-4)."""

import re
import unicodedata

MAX_LENGTH = 24
MAX_PHRASE_LENGTH = 60
_JOINERS = "'\u00b7\u05f3-"  # With the Catalan middle dot and the Hebrew geresh.
_PLAIN_JOINERS = str.maketrans({"\u2018": "'", "\u2019": "'", "\u02bc": "'", "\u2010": "-", "\u2011": "-"})
# Only the accents of alphabets. The vowel signs of Indic scripts and the like spell other words.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode's Default_Ignorable_Code_Point: joiners, direction marks, variation selectors and the like.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def normalise(text: str) -> str:
    """The form in which texts are compared: visible, NFC, trimmed, lower case, with plain apostrophes and hyphens."""
    if text.isascii():
        return text.strip().lower()
    lower = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip().lower()
    # Python lowers the Turkish İ to an i with a second dot.
    return unicodedata.normalize("NFC", lower.replace("i\u0307", "i")).translate(_PLAIN_JOINERS)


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
    """A card or a filter's entry as compared: one or more words, with single spaces between them."""
    phrase = " ".join(normalise(text).split())
    if len(phrase) > MAX_PHRASE_LENGTH or not all(map(_is_letters, re.split(f"[ {_JOINERS}]", phrase))):
        return None
    return phrase


def read_answer(text: str) -> str | None:
    """A Medium answer as compared. Whatever can be said will do, digits and signs too, and "&" is "and"."""
    answer = " ".join(normalise(text).replace("&", " and ").split())
    sayable = answer.isprintable() and any(character.isalnum() for character in text)
    return answer if sayable and len(answer) <= MAX_PHRASE_LENGTH else None


def without_signs(answer: str) -> str:
    """Its words alone, with single spaces between them. Apostrophes and hyphens stay inside a word."""
    kept = (each if each in _JOINERS or unicodedata.category(each)[0] in "LMN" else " " for each in answer)
    return " ".join(filter(None, (word.strip(_JOINERS) for word in "".join(kept).split())))


def _is_letters(part: str) -> bool:
    return part[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in part)
