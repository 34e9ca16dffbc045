"""Everything that the rules need from the world outside: chance, the date, and knowledge of words."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Supply(Protocol):
    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        """Seeds in the order to try them, each with whether it is a general one standing in for those chosen."""

    def shuffled(self, items: Sequence[T]) -> list[T]: ...

    def blocks(self, text: str) -> bool:
        """Whether the filter refuses the text (U-3)."""

    def mask(self, text: str) -> str:
        """The text, fit to be stored."""

    def fits(self, word: str, theme: str) -> bool:
        """Whether the word passes the Theme check (TH-4)."""

    def has_list(self, theme: str) -> bool:
        """Whether the Theme has a list of its own words."""

    def listed(self, word: str, theme: str) -> bool:
        """Whether the word, in any form, is on that list."""

    def base_form(self, word: str) -> str:
        """The same for all inflections and regional spellings of a word, and itself one of them."""

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        """The most obvious unused answers to the references."""

    def all_seeds(self) -> Sequence[str]:
        """The general Seeds, in the same order on every laptop."""

    def card_sets(self) -> Sequence[Sequence[str]]:
        """Medium's numbered sets of cards."""

    def today(self) -> str:
        """The local date, as YYYY-MM-DD."""
