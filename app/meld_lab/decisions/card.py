"""The two kinds of card: a number to tune, and a choice between the written rule and its alternatives."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from meld_engine.registry import MODES, defaults_of, settings_of, written_modes
from meld_engine.rules import Rules
from meld_engine.settings import Setting, Settings, Value
from meld_lab.decisions.aims import MARK, Aim
from meld_lab.decisions.evidence import Answer, Context, Draws, Evidence, rated
from meld_lab.decisions.sample import Sample, in_modes, setting
from meld_lab.stats.measure import Measure
from meld_lab.store.tables import Decision

MARGIN = Aim(low=0)
"""Where ratings decide, the aim is for the written rule's marks minus the alternative's: at first, no head start."""


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    title: str
    about: Callable[[Rules], bool]
    """Whether the card is about a mode, from its traits."""
    setting: str | None
    """None if no setting decides the matter."""
    measure: Measure
    aim: Aim
    """A starting value, for the designer to set."""
    explanation: str
    to_play: str
    """How to get evidence."""
    observe: Callable[[Any, Sample], pl.DataFrame]
    """From the card and the games that it may count, to a frame of observations."""
    estimate: Callable[[Any, pl.DataFrame, Context], Evidence | Mapping[int, Evidence] | None]
    """From the card and its observations, which may be none, to the evidence if there is any, or that by room size."""
    also_sets: tuple[str, ...] = ()
    """Further settings that it decides together with `setting`. Its values are then tuples."""
    needs: Settings = field(default_factory=dict)
    """What else a game must set for the setting to have an effect."""
    venues: tuple[str, ...] = ()
    """Where a game can tell about it, if not everywhere."""
    counts_ai: bool = False
    """Whether games with AI seats count whatever the filters say. Likewise for proposals and house rules."""
    counts_proposals: bool = False
    counts_house_rules: bool = False
    listed: Callable[[Any, Sample], bool] | None = None
    """For a card that is on the board only when this says so, or once it has been decided."""
    section: str = "questions"
    """Or modes, or comparisons."""

    @property
    def modes(self) -> list[str]:
        """The written modes that it is about."""
        return [name for name, rules in written_modes().items() if self.about(rules)]

    @property
    def sets(self) -> dict[str, Setting]:
        """The settings whose defaults it decides, by the name that each one's decisions are stored under."""
        known = {each.name: each for mode in self.modes[:1] for each in settings_of(mode)}
        names = {self.name: self.setting} | {f"{self.name}.{name}": name for name in self.also_sets}
        return {stored: known[name] for stored, name in names.items() if name in known and name}

    @property
    def sizes(self) -> list[int]:
        """The room sizes that each have a value of their own, if any do."""
        return []

    @property
    def rated(self) -> bool:
        """Whether it sets the written rule's marks against an alternative's."""
        return False

    @property
    def compares(self) -> bool:
        """Whether its figure is a difference between options."""
        return self.rated or self.section == "comparisons"

    @property
    def written(self) -> Answer:
        """The rulebook's value."""
        raise NotImplementedError

    def current(self, decisions: Mapping[str, Decision], players: int | None = None) -> Answer:
        """As decided, or else as written."""
        if self.name not in decisions:
            return self.written
        if not self.also_sets:
            return decisions[self.name].value_for(players)
        own = self.sets.items()
        return tuple(decisions[name].value_for(players) if name in decisions else each.default for name, each in own)

    def label(self, value: Answer) -> str:
        """A value in a word or two."""
        raise NotImplementedError

    def say(self, value: Answer) -> str:
        """A value as an instruction, in plain words."""
        raise NotImplementedError

    def losses(self, aim: Aim, draws: Draws) -> Draws:
        """For each value that could be shipped: what that would lose, were each of the draws the truth."""
        return {value: aim.miss(each, self.measure.scale == "share") for value, each in draws.items()}

    def cost(self, value: Answer) -> float:
        """What a value loses besides, which the measure does not show."""
        return 0

    def check(self) -> None:
        """Raise ValueError if it could only recommend what cannot be played."""
        if not self.modes and self.section == "questions":
            raise ValueError("Its `about` fits no written mode.")
        for mode in self.modes:
            if unknown := {*self.needs, *self.also_sets, *filter(None, [self.setting])} - defaults_of(mode).keys():
                raise ValueError(f"{MODES[mode].title} has no setting {min(unknown)!r}. Correct it, or `about`.")

    def assigned(self, value: Answer) -> Settings:
        """The value of each of its own settings."""
        values = value if isinstance(value, tuple) else (value,)
        return dict(zip((self.setting, *self.also_sets), values, strict=True)) if self.setting else {}

    def settings(self, value: Answer) -> Settings:
        """What a game sets to play this value."""
        return {**self.needs, **self.assigned(value)}

    def to_try(self, guess: Answer) -> Settings:
        """What a game sets to tell whether this guess is right."""
        return self.settings(self.written)


@dataclass(frozen=True, kw_only=True)
class NumberCard(Card):
    """A number to tune."""

    setting: str
    values: tuple[int, ...]
    """Those worth recommending. Any legal one can be decided."""
    unit: str
    """As in "20 seconds"."""
    sentence: str
    """With a place for the value and its unit."""
    by_size: bool = False
    fewest_players: int = 2
    """In a smaller room the setting makes no difference."""
    doubling_costs: float = 0
    """For a limit, which is the safer the higher it is: what twice the written value loses in waiting."""

    @property
    def written(self) -> int:
        return int(defaults_of(self.modes[0])[self.setting] or 0)

    @property
    def sizes(self) -> list[int]:
        return [size for size in MODES[self.modes[0]].players if self.by_size and size >= self.fewest_players]

    def candidates(self, context: Context) -> list[int]:
        """Its values, with the written one and any that is decided."""
        decided = (self.current(context.decisions, size) for size in self.sizes or [0])
        return sorted({*self.values, self.written, *(each for each in decided if isinstance(each, int))})

    def label(self, value: Answer) -> str:
        return f"{value} {self.unit.removesuffix('s') if value == 1 else self.unit}"

    def say(self, value: Answer) -> str:
        return self.sentence.format(self.label(value))

    def to_try(self, guess: Answer) -> Settings:
        return self.settings(guess)

    def cost(self, value: Answer) -> float:
        return (
            self.doubling_costs * max(math.log2(value / self.written), 0)
            if self.doubling_costs and isinstance(value, int)
            else 0
        )


class Option(NamedTuple):
    label: str
    sentence: str
    mode: str | None = None
    """The mode that plays it, if no setting does."""
    ai_seats: int = 0
    cost: float = 0
    rated_as: str = ""
    """The games whose marks stand for it, if it cannot be played itself."""


def marks_by_setting(question: str, *related: str) -> Callable[["QuestionCard", Sample], pl.DataFrame]:
    """Observes the marks for a question, by the value of the card's setting. `related` settings go with that one."""

    def observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
        assert card.setting
        side = pl.when(in_modes(card.about)).then(setting(card.setting).fill_null("none"))
        return sample.marks(question, side, card.setting, *related)

    return observe


def by_ratings(card: "QuestionCard", games: pl.DataFrame, _: Context) -> Evidence | None:
    return rated(games, card.options)


@dataclass(frozen=True, kw_only=True)
class QuestionCard(Card):
    """A rule as it is written, or else an alternative."""

    options: Mapping[Value, Option]
    """By the setting's value, with the written rule first."""
    estimate: Callable[[Any, pl.DataFrame, Context], Evidence | None] = by_ratings
    can_be_planned: bool = True
    """False if its evidence is something that happens, not something to set up."""
    only_when: str = ""
    """Where the question arises, if the written rule is not the setting's default. It then sets no default."""

    @property
    def sets(self) -> dict[str, Setting]:
        return {} if self.only_when else super().sets

    @property
    def rated(self) -> bool:
        return self.measure.scale == "marks"

    @property
    def written(self) -> Value:
        return next(iter(self.options))

    def option(self, value: Answer) -> Option:
        """A legal value that the card does not weigh, such as a Theme, is named as its setting names it."""
        if isinstance(value, tuple) or value in self.options:
            return self.options[value]  # type: ignore[index]
        [own] = self.sets.values()
        return Option(own.shown(value), f"{own.label}: {own.shown(value)}")

    def label(self, value: Answer) -> str:
        return self.option(value).label

    def say(self, value: Answer) -> str:
        return self.option(value).sentence

    def cost(self, value: Answer) -> float:
        return self.option(value).cost

    def losses(self, aim: Aim, draws: Draws) -> Draws:
        """An alternative that has no measure of its own is a remedy: it loses where the written rule meets the aim."""
        written = draws[self.written]
        if not self.rated:
            return dict.fromkeys(self.options, aim.slack(written)) | dict(super().losses(aim, draws))
        behind = {value: (written - each - (aim.low or 0)) / MARK for value, each in draws.items()}
        return behind | {self.written: np.zeros_like(written)}


def marks_for(question: str, written: str, alternative: str) -> Measure:
    return Measure(f"{question.capitalize()} {written}, minus {question} {alternative}", "marks", "player", "rating")
