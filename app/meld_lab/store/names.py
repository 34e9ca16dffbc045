"""How players' names are cleaned and compared, and what stands in for one that is hidden or erased."""

import re
import unicodedata
from hashlib import sha256

from meld_engine.words import normalise

# Direction marks and overrides, and characters that only take no room. Joiners stay: emoji and Persian need them.
_NEVER_SHOWN = re.compile("[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")


def clean_name(text: str) -> str:
    """The text on one line, without control characters or any that would turn the text around it."""
    if not (text.isascii() and text.isprintable()):
        spaced = (" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)
        text = unicodedata.normalize("NFC", _NEVER_SHOWN.sub("", "".join(spaced)))
    return " ".join(text.split())


def name_key(name: str) -> str:
    """Equal for names that look the same, letter case aside."""
    return " ".join(normalise(clean_name(name)).split())


def pseudonym(player_id: str) -> str:
    """The same in every export, from every laptop."""
    return f"Player {_code(player_id)}"


def erased_name(player_id: str) -> str:
    return f"Erased {_code(player_id)}"


def _code(player_id: str) -> str:
    return sha256(player_id.encode()).hexdigest()[:6].upper()
