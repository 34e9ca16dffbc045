"""The two kinds of card on the Decision board, and what the evidence says about one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from meld_engine.registry import MODES, settings_of
from meld_engine.rules import Rules
from meld_engine.settings import Setting, Settings
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.evidence import FEWEST_TO_PROJECT, Evidence
from meld_lab.reports.observations import Source
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure

__all__ = ["Aim", "Card", "Default", "Finding", "Measure", "Proposal", "Question", "Source"]


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    title: str
    about: Callable[[Rules], bool]
    """Whether the card is about a mode, from its traits."""
    judge: Callable[[Any, Aim, Source], "Finding"]
    """Given the card itself, its aim and the games."""
    measure: Measure
    aim: Aim
    explanation: str
    to_play: str
    """How to get evidence."""
    page: str = "decisions"
    counts_ai: bool = False
    """Whether games with AI seats count whatever the filters say. Likewise for proposals."""
    counts_proposals: bool = False

    @property
    def modes(self) -> list[str]:
        return [name for name, rules in MODES.items() if self.about(rules) and self.counts_proposals >= rules.proposal]

    @property
    def signed(self) -> bool:
        """Whether the measure is a difference between two marks."""
        return self.measure.scale == "marks"

    @property
    def rulebook(self) -> str | None:
        """The written default, if the card is about a number."""
        return None

    def shown(self, value: float) -> str:
        return self.measure.number(value, self.signed) + self.measure.suffix

    def aim_text(self, aim: Aim) -> str:
        scale = 100 if self.measure.scale == "share" else 1
        edges = [f"{edge * scale:{'+' * self.signed}.4g}".replace("-", "−") for edge in aim.edges]
        start = "at most " if aim.low is None else "at least " if aim.high is None else ""
        return start + " to ".join(edges) + self.measure.suffix


@dataclass(frozen=True, kw_only=True)
class Default(Card):
    """A number to tune. Its observations have `value`, the value they speak of, and `played`, the game's own."""

    setting_name: str
    pattern: str
    """How a value is written."""
    ladder: tuple[int, ...]
    """The values to consider, besides those that were played."""
    response: Literal["tail", "proportional", "inverse"]
    """How the measure answers a higher value: it thins out, grows in proportion, or falls."""
    needs: Settings = field(default_factory=dict)
    """What else a preset must set for the value to have an effect."""

    @property
    def setting(self) -> Setting:
        return next(setting for setting in settings_of(self.modes[0]) if setting.name == self.setting_name)

    @property
    def limits(self) -> tuple[int, int]:
        assert self.setting.limits
        return self.setting.limits

    @property
    def rulebook(self) -> str:
        return self.label(int(self.setting.default or 0))

    def values(self, aim: Aim) -> list[int]:
        return sorted({*self.ladder, aim.judged or self.ladder[0]})

    def label(self, value: int) -> str:
        text = self.pattern.format(value)
        return text.removesuffix("s") if value == 1 else text


@dataclass(frozen=True, kw_only=True)
class Question(Card):
    """An open rule: as it stands, or else its alternative."""

    current: str
    alternative: str
    settings: Settings | None = None
    """The alternative as a preset; None if the app has no such rule to switch on."""
    sides: tuple[str, str] | None = None
    """Where it is judged by a difference in ratings: what is compared with what."""
    aside: str = ""
    """A remark on the column `aside`, with a place for its count."""


@dataclass(frozen=True)
class Proposal:
    label: str
    settings: Settings | None
    basis: str
    """What it rests on."""


@dataclass(frozen=True)
class Finding:
    card: Card
    aim: Aim
    current: str
    evidence: Evidence | None
    verdict: Literal["change", "keep", "not enough data"]
    proposal: Proposal | None = None
    """With a verdict of change, the recommendation. With any other, something worth trying."""
    more_games: int | None = None
    """Without enough data: about how many more games; None if the measure is too near the aim's edge to say."""
    remarks: tuple[str, ...] = ()
    others: tuple[tuple[str, Evidence], ...] = ()
    """The evidence on this value and on those worth comparing with it, in order."""

    @property
    def rulebook_note(self) -> str:
        """So that a value that was merely played is not taken for the default."""
        written = self.card.rulebook
        return f" (rulebook: {written})" if written and written != self.current else ""

    @property
    def headline(self) -> str:
        if self.verdict == "keep":
            return f"Keep {self.current}"
        if self.verdict == "change":
            return (
                f"Change to {self.proposal.label}"
                if self.proposal
                else "Misses the aim, and this setting cannot mend it"
            )
        if self.more_games is None:
            return "Not enough data: too near the aim to call"
        sure = self.evidence and self.evidence.estimate.units >= FEWEST_TO_PROJECT
        games = count(self.more_games, "more game")
        by = " by new groups" if self.evidence and self.card.measure.unit == "group" and self.more_games > 1 else ""
        return f"Not enough data: {'about' if sure else 'at least'} {games}{by}"

    @property
    def next_step(self) -> str:
        """Without enough data: what to play."""
        if self.evidence is None:
            return self.card.to_play
        if self.more_games is None:
            return "Either choice is defensible. If that will not do, reconsider the aim."
        unit, units = self.card.measure.unit, self.evidence.estimate.units
        if units < MIN_UNITS:
            return (
                f"Only {count(units, unit)} so far, and no verdict rests on fewer than {MIN_UNITS}. {self.card.to_play}"
            )
        return f"New {unit}s help far more than the same ones again."
