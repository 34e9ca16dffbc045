"""One rulebook: a ruleset, with its place among the editions."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from meld_lab.decisions.rulebook.changes import Change, changes
from meld_lab.decisions.rulebook.ruleset import Ruleset


@dataclass(frozen=True)
class Book:
    ruleset: Ruleset
    number: int = 1
    day: date = field(default_factory=date.today)
    draft: bool = True
    last: "Book | None" = None
    """The edition before it."""
    simulated: bool = False

    @property
    def title(self) -> str:
        return f"Draft of edition {self.number}" if self.draft else f"Edition {self.number}"

    @cached_property
    def from_written(self) -> list[Change]:
        return changes(Ruleset(), self.ruleset)

    @cached_property
    def since_last(self) -> list[Change] | None:
        return changes(self.last.ruleset, self.ruleset) if self.last else None
