"""The designer's own words: their lists, the Seeds that they have retired, and the words kept under a Theme."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from meld_engine.errors import MeldError
from meld_engine.settings import Value
from meld_engine.words import MAX_LENGTH, normalise, read_phrase, read_word

KINDS = {"seeds": "Seeds", "theme": "A Theme's words", "cards": "Medium cards"}
"""The lists that a designer makes and names."""
CHOSEN_BY = {"seed_list": "seeds", "card_list": "cards"}
"""The settings whose value is a list's id, and its kind. An id, since a title may hold a name and events never do."""
MARKS = ("retired", "kept")
"""These are stored a word a row, so that merging two laptops keeps the words of both."""
# A game records its lists, each in one event, which has to fit a cell of an exported workbook.
MOST_WORDS, MOST_CHARACTERS = 2_000, 20_000
SET_SIZE = 18
"""The cards in one of Medium's sets."""
_SEPARATOR = ", "
_NAMED = 10
_FEWEST_TYPED = 3  # "Red, white and blue" is a topic.

T = TypeVar("T")
Lists = dict[str, tuple[str, ...]]
"""What one game draws on, by kind."""


class OwnList(NamedTuple):
    id: str
    kind: str
    name: str
    """For a Theme's words and a kept word, the Theme."""
    words: tuple[str, ...]


@dataclass(frozen=True)
class OwnWords:
    """All of them, at one moment."""

    rows: tuple[OwnList, ...] = ()

    def of_kind(self, kind: str) -> list[OwnList]:
        return [row for row in self.rows if row.kind == kind]

    def words(self, kind: str, theme: str = "") -> tuple[str, ...]:
        """The retired Seeds, or a Theme's listed or kept words. Two laptops' lists for one Theme count as one."""
        rows = (row for row in self.of_kind(kind) if theme_key(row.name) == theme_key(theme))
        return tuple(dict.fromkeys(word for row in rows for word in row.words))

    def titles(self, kind: str) -> dict[str, str]:
        """By id. Lists of one name, which a merge can bring, are numbered."""
        titles: dict[str, str] = {}
        for row in self.of_kind(kind):
            titles[row.id], number = row.name, 1
            while list(titles.values()).count(titles[row.id]) > 1:
                number += 1
                titles[row.id] = f"{row.name} ({number})"
        return titles

    def find(self, kind: str, wanted: str) -> OwnList:
        """The list with this id or title."""
        titles = self.titles(kind)
        for row in self.of_kind(kind):
            if normalise(wanted) in (row.id, normalise(titles[row.id])):
                return row
        raise MeldError(
            f"This lab has no list of {KINDS[kind]} “{wanted}”. Choose another, or make it on the Words page."
        )

    def titled(self, settings: Mapping[str, T]) -> dict[str, T | str]:
        """For showing: the settings with each list's title in place of its id."""
        chosen = {name: str(settings[name]) for name in CHOSEN_BY if settings.get(name)}
        titles = {
            name: self.titles(CHOSEN_BY[name]).get(key, f"deleted list {key[-4:]}") for name, key in chosen.items()
        }
        return {**settings, **titles}

    def for_game(self, settings: Mapping[str, Value], players: int) -> Lists:
        """The words that a game with these checked settings draws on, or a MeldError if they are too few."""
        lists = {}
        if chosen := settings.get("card_list"):
            cards, needed = self.find("cards", str(chosen)), SET_SIZE * (players - 1)
            if len(cards.words) < needed:
                raise MeldError(
                    f"“{cards.name}” has {len(cards.words)} cards, and {players} players need {needed}. "
                    f"Add {needed - len(cards.words)} on the Words page, or choose other cards."
                )
            lists["cards"] = cards.words
        if chosen := settings.get("seed_list"):
            lists["seeds"] = self.find("seeds", str(chosen)).words
        if "seed_list" in settings:
            lists["retired"] = self.words("retired")
        if theme := str(settings.get("theme") or ""):
            lists["theme"], lists["kept"] = self.words("theme", theme), self.words("kept", theme)
            listed = lists["theme"] or typed_list(theme)[0]
            if settings.get("theme_check") == "list" and listed and len({*listed, *lists["kept"]}) <= players:
                raise MeldError(
                    f"The Theme “{theme}” has only {named(listed)}: too few for a Seed and a word for each of "
                    f"{players} players. Add words, or choose another Theme check."
                )
        if settings.get("seed_order") == "listed" and not (
            lists.get("seeds") or lists.get("theme") or typed_list(theme)[0]
        ):
            raise MeldError("Only your own list has an order. Choose one as the Seeds, or choose another order.")
        return {kind: words for kind, words in lists.items() if words}


NO_WORDS = OwnWords()


def theme_key(name: str) -> str:
    """The same for “Ocean” and “the ocean”."""
    return " ".join(normalise(name).split()).removeprefix("the ")


def joined(words: Iterable[str]) -> str:
    """Words as they are stored and exported."""
    return _SEPARATOR.join(words)


def split(stored: str) -> tuple[str, ...]:
    return tuple(stored.split(_SEPARATOR))


def playable(kind: str, entry: str) -> str | None:
    """The entry as it is played, or None if it cannot be played whole. Only a card can have several words."""
    if len(" ".join(normalise(entry).split())) > MAX_LENGTH:
        return None
    return read_phrase(entry) if kind == "cards" else read_word(entry)


def check_size(words: tuple[str, ...]) -> None:
    characters = sum(map(len, words))
    if len(words) > MOST_WORDS or characters > MOST_CHARACTERS:
        raise MeldError(
            f"A list can have at most {MOST_WORDS:,} words and {MOST_CHARACTERS:,} letters, and this has "
            f"{len(words):,} and {characters:,}. Split it."
        )


def typed_list(theme: str) -> tuple[tuple[str, ...], list[str]]:
    """If a Theme is typed as a list, such as “kettle, spoon, oven and whisk”: its words, and what cannot be played."""
    *entries, last = [entry.strip() for entry in re.split("[,;]", theme.strip(",;. "))]
    if len(entries) + 1 < _FEWEST_TYPED:
        return (), []
    entries = [entry for entry in [*entries, *re.split(r"(?:^|\s)(?:and|or|&)\s", last)] if entry.strip()]
    words = tuple(dict.fromkeys(filter(None, (playable("theme", entry) for entry in entries))))
    others = [entry for entry in entries if not playable("theme", entry)]
    return (words, others) if len(words) >= _FEWEST_TYPED else ((), [])


def named(words: Iterable[str]) -> str:
    """For a message: the first few, and how many more."""
    words = list(words)
    shown = ", ".join(f"“{word[: 2 * MAX_LENGTH]}”" for word in words[:_NAMED])
    return f"{shown} and {len(words) - _NAMED:,} more" if len(words) > _NAMED else shown
