"""The open questions and the games that answer them, as plain data: a plan can be redone without the board."""

from msgspec import Struct

from meld_engine import slips
from meld_engine.registry import defaults_of, house_rules_on, settings_of
from meld_engine.settings import Settings, Value
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.simulation.table_time import Pace
from meld_lab.store.connection import Connection, sql
from meld_lab.store.experiments import Assignment


class Trial(Struct, frozen=True):
    """A game to play, at any size and length."""

    mode: str
    settings: Settings = {}
    """Only those that the question needs."""
    ai: int = 0
    label: str = ""
    """The option that it tries, as the board would say it."""
    arm: Assignment | None = None

    def __hash__(self) -> int:
        return hash((self.mode, *self.settings.items(), self.label))


class OpenQuestion(Struct, frozen=True):
    card: str
    title: str
    stake: float
    """How much it matters. 0 once it is safe to ship or decided."""
    trials: tuple[Trial, ...]
    """One that is measured, two that are compared, or none if no game can be set up for it."""
    games: int
    """About how many more it takes."""
    modes: tuple[str, ...] = ()
    """Those in which it can be measured."""
    venues: tuple[str, ...] = ()
    """Where it can be answered, if not everywhere."""
    untried: bool = False
    """Whether it is a choice in the written game that nobody has played yet."""

    @property
    def name(self) -> str:
        """As it stands within a sentence."""
        return f"“{self.title}”" if self.title.endswith("?") else self.title

    def can_be_asked(self, venue: str) -> bool:
        return bool(self.trials) and venue in (self.venues or (venue,))

    def why_unasked(self, venue: str) -> str:
        if not self.trials:
            return "No game can be set up for it."
        if not self.can_be_asked(venue) or (
            venue == "slips" and any(slips.obstacle(each.mode) for each in self.trials)
        ):
            return "It needs another way to play."
        return "Others matter more, or its games do not fit. Pin it, or decide it by judgement."

    def is_measured_by(self, game: PlannedGame) -> bool:
        """Not by a game whose players have another aim or a Theme, or that has an AI seat."""
        if len(self.trials) != 1 or game.mode not in self.modes or game.ai:
            return False
        needed, values = self.trials[0].settings, defaults_of(game.mode) | game.settings
        if not all(each.applies(values) for each in settings_of(game.mode) if each.name in needed):
            return False
        other_aims = {*house_rules_on(game.mode, values), *game.settings.keys() & {"odd_one_out", "theme"}}
        return other_aims <= needed.keys() and all(values.get(name) == value for name, value in needed.items())


class Briefing(Struct, frozen=True):
    defaults: dict[str, dict[int, dict[str, Value]]]
    """By mode and room size: the settings that games start from, where those are not the written ones."""
    pace: Pace
    questions: tuple[OpenQuestion, ...] = ()
    cut: tuple[str, ...] = ()
    """The modes that the designer has decided against."""
    successors: tuple[str, ...] = ()
    """The proposed modes that ship in their place."""
    evidence: str = ""
    """The `fingerprint` of what it was made from."""


def fingerprint(cursor: Connection) -> str:
    return str(cursor.execute(sql("planning/evidence")).fetchall()[0][0])
