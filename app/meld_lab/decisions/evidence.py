"""What the games say of a card's measure under each of its values, and the kinds of evidence that cards share."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from meld_engine.settings import Settings, Value
from meld_engine.wording import count
from meld_lab.decisions.sample import as_text
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats import game_models
from meld_lab.stats.estimators import Numbers
from meld_lab.store.decisions import defaults_under
from meld_lab.store.tables import Decision

Answer = Value | tuple[Value, ...]
"""A card's value. It is a tuple if the card decides several settings together."""
Draws = Mapping[Answer, Numbers]
"""Joint posterior draws of a card's measure under each value."""
_FEWEST_RATED = 2
"""Games of each option."""
_OPTION_SD = 0.7
"""Before any game, two options are taken to be within two marks of each other, 19 times in 20."""


@dataclass(frozen=True)
class Basis:
    """What a figure rests on."""

    games: int = 0
    people: int = 0
    """Those with names. Unnamed seats could be a few people or many."""
    evenings: int = 0
    observations: int = 0
    unnamed: bool = False
    undated: int = 0
    simulated: bool = False

    @classmethod
    def of(cls, games: pl.DataFrame) -> "Basis":
        if games.is_empty():
            return cls()
        observations = round(games["count"].sum()) if "count" in games.columns else games.height
        seated, named = ({each for own in games[column].to_list() for each in own} for column in ("people", "named"))
        dated = [evening for evening in games["evening"] if evening > 0]
        people, undated = len(seated & named), games.height - len(dated)
        return cls(
            games.height, people, len(set(dated)), observations, bool(seated - named), undated, games["simulated"].any()
        )

    @property
    def text(self) -> str:
        if self.simulated:
            return count(self.games, "simulated game")
        people = [f"{self.people:,} {'person' if self.people == 1 else 'people'}"] if self.people else []
        return f"{count(self.games, 'game')} by {' and '.join(people + ['unnamed players'] * self.unnamed)}"


@dataclass(frozen=True)
class Evidence:
    draws: Draws
    games: pl.DataFrame
    """A row a game. Without any, the simulator speaks alone."""
    obstacle: str = ""
    """Why nothing can be safe to ship yet, if there is a reason besides too few games."""
    untried: Mapping[Answer, str] = field(default_factory=dict)
    """The same, for single values."""
    remarks: tuple[str, ...] = ()
    ratings: str = ""
    """For a mode's row."""


@dataclass(frozen=True)
class Context:
    """What a card may know besides its own games."""

    simulator: Predictions
    """Refitted to the games that every card may count."""
    decisions: Mapping[str, Decision]
    shipping: dict[str, Callable[[int], Settings]] = field(default_factory=dict)
    """By the name of each card that is safe to ship and not yet decided: its best guess for a room size."""
    shared: dict[str, Any] = field(default_factory=dict)
    """For what several cards have in common, so that it is worked out once."""

    def rules(self, mode: str, players: int | None, *cards: str) -> Settings:
        """As decided, or else as written; but where one of these cards is safe to ship, as it says."""
        found = defaults_under(self.decisions, mode, players)
        for card in cards:
            found |= self.shipping[card](players or 0) if card in self.shipping else {}
        return found

    def waiting_for_the_length(self) -> str:
        """The obstacle for a card whose figure hangs on Game length, while that may still change."""
        known = "game_length" in self.shipping or "game_length" in self.decisions
        return "" if known else "It depends on Game length, which is still open."

    def unlike(self, games: pl.DataFrame, mode: str, *names: str) -> Numbers:
        """1 for each game that was played with another value of one of these settings than is decided."""
        sizes = {size: self.rules(mode, size) for size in set(games["players"])}
        rows = ((json.loads(text), sizes[size]) for size, text in games.select("players", "settings").iter_rows())
        return np.array(
            [any(own.get(name, rules[name]) != rules[name] for name in names) for own, rules in rows], float
        )


def share_of(games: pl.DataFrame, written: Answer, *remarks: str, obstacle: str = "") -> Evidence | None:
    """Of `total` hits in `count` tries under the written rule."""
    return Evidence({written: game_models.share(games)}, games, obstacle, remarks=remarks) if games.height else None


def share_of_rare(games: pl.DataFrame, written: Answer, events: int, what: str, remark: str) -> Evidence | None:
    """A share that means nothing unless its occasion arose: so many `events`, each a `what`."""
    few = f"Only {count(events, what)} so far, and it takes 3." if events < 3 else ""
    return share_of(games, written, remark, obstacle=few) if events else None


def rated(games: pl.DataFrame, options: Iterable[Value], *remarks: str) -> Evidence | None:
    """Mean marks under the first option, and under each other one that was rated. See `Sample.marks`."""
    (written, *others), sides = options, games["side"].to_list()
    others = sorted((each for each in others if as_text(each) in sides), key=lambda each: -sides.count(as_text(each)))
    if not others or as_text(written) not in sides:
        return None
    names = [as_text(each) for each in (written, *others)]
    draws: Draws = dict(zip((written, *others), game_models.mean_marks(games, names, _OPTION_SD), strict=True))
    untried: dict[Answer, str] = {each: why for each in others if (why := unfair(games, (names[0], as_text(each))))}
    obstacle = untried[others[0]] if len(untried) == len(others) else ""
    return Evidence(draws, games.filter(pl.col("side").is_in(names)), obstacle, untried, remarks)


def unfair(games: pl.DataFrame, sides: Sequence[str]) -> str:
    """Why two sides cannot be compared yet, if they cannot. A good evening lifts every mark that is given on it."""
    evenings = [
        [evening for side, evening in games.select("side", "evening").iter_rows() if side == each] for each in sides
    ]
    if min(map(len, evenings)) < _FEWEST_RATED:
        return f"It takes at least {_FEWEST_RATED} games of each option."
    if set.isdisjoint(*(set(games.filter(side=each)["venue"]) for each in sides)):
        return "The options were never played the same way, so phones, slips or one keyboard could be the cause."
    one, other = ({evening for evening in each if evening > 0} for each in evenings)
    if one & other or min(len(one), len(other)) > 1:
        return ""
    return "The options are not known to have been played on the same evening, so a good night could be the cause."
