"""An evening: a day of one playtest, with any games that ran on past midnight (sql/views/evenings.sql)."""

from dataclasses import dataclass
from datetime import date

from meld_lab.store.reader import Reader


@dataclass(frozen=True)
class Evening:
    day: date
    """On which it began."""
    playtest_id: str | None
    playtest: str | None
    games: int
    past_midnight: bool = False

    @property
    def id(self) -> str:
        return f"{self.day}-{self.playtest_id or ''}"

    @property
    def title(self) -> str:
        written = f"{self.day:%A} {self.day.day} {self.day:%B %Y}"
        return f"{self.playtest}, {written}" if self.playtest else written


def evenings(reader: Reader) -> list[Evening]:
    """Those with a game that the reader picks, the latest first."""
    return [Evening(*row) for row in reader.frame("evenings/list").rows()]
