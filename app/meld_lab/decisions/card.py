"""The two kinds of card: a number to tune, and a choice between the written rule and an alternative."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl

from meld_engine.registry import MODES, defaults_of, settings_of, written_modes
from meld_engine.rules import Rules
from meld_engine.settings import Settings, Value
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.evidence import Curve, Evidence, rated_against
from meld_lab.decisions.sample import Sample, in_modes, setting
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.measure import Measure
from meld_lab.stats.sequential import AlphaSpending

_RISK = 0.14
"""A verdict is wrong only if the range misses the truth on one side, so its risk is at most half of this."""
MARGIN = Aim(low=-0.5)
"""The one burden of proof on ratings: the written rule stands unless its alternative is half a mark better."""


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
    needs: Settings = field(default_factory=dict)
    """What else a game must set for the setting to have an effect."""
    usual_games: int = 9
    """How many games tell about it in three evenings of mixed play. Half of its risk is spent by then."""
    games_for_a_plan: int | None = None
    """The games for an even chance of settling it, until it has a forecast. None: as is usual for its measure."""
    planned_with: Settings = field(default_factory=dict)
    """What a planned game must also set to count for it."""
    on_phones: float = 1
    on_one_keyboard: float = 1
    """What a game there is worth to it, from 0 to 1."""
    page: str = "decisions"
    counts_ai: bool = False
    """Whether games with AI seats count whatever the filters say. Likewise for proposals."""
    counts_proposals: bool = False

    @property
    def modes(self) -> list[str]:
        """The written modes that it is about."""
        return [name for name, rules in written_modes().items() if self.about(rules)]

    @property
    def spending(self) -> AlphaSpending:
        return AlphaSpending(_RISK, self.usual_games, power=1.5)

    @property
    def rated(self) -> bool:
        """Whether the measure is the written rule's marks minus the alternative's."""
        return self.measure.scale == "marks"

    @property
    def written(self) -> Value:
        """The rulebook's value."""
        raise NotImplementedError

    def label(self, value: Value) -> str:
        """A value in a word or two."""
        raise NotImplementedError

    def say(self, value: Value) -> str:
        """A value as an instruction, in plain words."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise ValueError if it could only recommend what cannot be played."""
        if not self.modes:
            raise ValueError("Its `about` fits no written mode.")
        for mode in self.modes:
            if unknown := {*self.settings(None), *self.planned_with} - defaults_of(mode).keys():
                raise ValueError(f"{MODES[mode].title} has no setting {min(unknown)!r}. Correct it, or `about`.")

    def settings(self, value: Value) -> Settings:
        """What a game sets to play this value."""
        return {**self.needs, self.setting: value} if self.setting else {}


@dataclass(frozen=True, kw_only=True)
class NumberCard(Card):
    """A number to tune."""

    setting: str
    values: tuple[int, ...]
    """Those worth recommending."""
    unit: str
    """As in "20 seconds"."""
    sentence: str
    """With a place for the value and its unit."""
    estimate: Callable[[Any, pl.DataFrame, Predictions], Curve]
    """From the card, its observations (which may be none) and the refitted simulator, to the evidence on any value."""
    by_size: bool = False
    """Whether each room size gets a value of its own."""
    fewest_players: int = 2
    """In a smaller room the setting makes no difference."""

    @property
    def written(self) -> int:
        return int(defaults_of(self.modes[0])[self.setting] or 0)

    @property
    def limits(self) -> tuple[int, int]:
        return next(each.limits for each in settings_of(self.modes[0]) if each.name == self.setting and each.limits)

    def label(self, value: Value) -> str:
        return f"{value} {self.unit.removesuffix('s') if value == 1 else self.unit}"

    def say(self, value: Value) -> str:
        return self.sentence.format(self.label(value))


class Option(NamedTuple):
    label: str
    sentence: str
    mode: str | None = None
    """The mode that plays it, if no setting does."""
    ai_seats: int = 0


def marks_by_setting(question: str, *related: str) -> Callable[["QuestionCard", Sample], pl.DataFrame]:
    """Observes the marks for a question, by the value of the card's setting. `related` settings go with that one."""

    def observe(card: QuestionCard, sample: Sample) -> pl.DataFrame:
        assert card.setting
        return sample.marks(question, pl.when(in_modes(card.about)).then(setting(card.setting)), card.setting, *related)

    return observe


def by_ratings(card: "QuestionCard", games: pl.DataFrame, _: Predictions) -> Evidence | None:
    return rated_against(games, card.written, card.alternatives)


@dataclass(frozen=True, kw_only=True)
class QuestionCard(Card):
    """A rule as it is written, or else an alternative."""

    options: Mapping[Value, Option]
    """By the setting's value, with the written rule first."""
    estimate: Callable[[Any, pl.DataFrame, Predictions], Evidence | None] = by_ratings
    """From the card, its observations and the refitted simulator, to the evidence on the written rule, if any."""
    can_be_planned: bool = True
    """False if its evidence is something that happens, not something to set up."""
    only_when: str = ""
    """Where the question arises, if the written rule is not the setting's default."""
    listed: Callable[[Any, Sample], str | None] | None = None
    """For a card that is not always on the board: None to leave it off, or else a remark on why it is there."""

    @property
    def written(self) -> Value:
        return next(iter(self.options))

    @property
    def alternatives(self) -> list[Value]:
        return list(self.options)[1:]

    def label(self, value: Value) -> str:
        return self.options[value].label

    def say(self, value: Value) -> str:
        return self.options[value].sentence


def marks_for(question: str, written: str, alternative: str) -> Measure:
    return Measure(f"{question.capitalize()} {written}, minus {question} {alternative}", "marks", "player", "rating")
