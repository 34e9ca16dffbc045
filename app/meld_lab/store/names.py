"""What stands in for a player's name once it is hidden or erased, and how a name is found in free text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256

from meld_engine.words import normalise

# The stored columns where people write what they like, and so may write a name.
FREE_TEXT = {
    "notes": ("text",),
    "games": ("label", "preset", "excluded"),
    "playtests": ("name",),
    "batches": ("name",),
    "presets": ("name",),
    "experiments": ("name_a", "name_b"),
}
_LETTER = r"[^\W_]"
_SHORTEST_PART = 3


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


def name_replacer(stand_ins: Mapping[str, str]) -> Callable[[str], str]:
    """A function that swaps each name in a text for its stand-in.

    A whole name is found in any case. One word of a longer name ("Ana" of "Ana Ruiz") is found as it is spelt there.
    """
    whole = {_pattern(name, "(?i:{})"): stand_in for name, stand_in in _longest_first(stand_ins)}
    parts = {
        _pattern(part, "{}"): stand_in
        for name, stand_in in _longest_first(stand_ins)
        for part in name.split()
        if len(part) >= _SHORTEST_PART and part[0].isupper()
    }
    kept = {re.escape(stand_in): stand_in for stand_in in stand_ins.values()}
    rules = [*kept.items(), *whole.items(), *parts.items()]
    found = re.compile("|".join(f"({pattern})" for pattern, _ in rules) or "(?!)")

    def replaced(text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        result = found.sub(lambda match: rules[(match.lastindex or 1) - 1][1], composed)
        return text if result == composed else result

    return replaced


def replacements(table: str, texts: Iterable[str], hide: Callable[[str], str]) -> dict[str, str]:
    """Those of a column's texts that `hide` changes, and what they become.

    A preset's name is its key, so presets that would come to share one are numbered.
    """
    taken = set(texts)
    changed = {text: hidden for text in sorted(taken) if (hidden := hide(text)) != text}
    if table == "presets":
        for text, hidden in changed.items():
            number = 1
            while changed[text] in taken:
                number += 1
                changed[text] = f"{hidden} ({number})"
            taken.add(changed[text])
    return changed


def _longest_first(stand_ins: Mapping[str, str]) -> list[tuple[str, str]]:
    return sorted(((name, other) for name, other in stand_ins.items() if name.strip()), key=lambda pair: -len(pair[0]))


def _pattern(name: str, form: str) -> str:
    """Scripts without capitals often have no spaces either, so there a name is found inside longer runs too."""
    before, after = (edge.isdigit() or edge.lower() != edge.upper() for edge in (name[0], name[-1]))
    spelt = r"\s+".join(map(re.escape, name.split()))
    return f"(?<!{_LETTER})" * before + form.format(spelt) + f"(?!{_LETTER})" * after
