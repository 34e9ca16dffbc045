"""What the user has said about a file, and the questions that an import cannot answer for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from meld_engine.errors import MeldError


@dataclass(frozen=True)
class Choices:
    playtest: str | None = None
    """For games that name none."""
    day: date | None = None
    """Likewise."""
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """What a sheet's columns hold, by heading, where that is not what the heading says."""
    replace: bool | None = None
    """Whether games without named players correct those here that have mostly the same words."""
    erased: tuple[tuple[str, bool], ...] = ()
    """For each name that was erased here, whether the file means that same person."""


class Unsettled(MeldError):
    """The page asks the question, and the command prints it with the flags that answer it."""

    def __init__(self, choice: str, question: str, options: Mapping[object, str], flags: str) -> None:
        super().__init__(f"{question} {flags}")
        self.choice = choice
        """The field of Choices that settles it."""
        self.question = question
        self.options = options
        """Each value of that field, in words."""
