"""A measure's estimate with the games behind it, and the kinds of evidence that several cards share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meld_engine.settings import Value
from meld_engine.wording import count
from meld_lab.stats import game_models
from meld_lab.stats.posterior import PROBIT, Posterior
from meld_lab.stats.sequential import FEWEST_GAMES

NO_GAMES = pl.DataFrame()
_FEWEST_EVENTS = 3
_SIMULATOR_ERROR = 0.45
"""Of a simulated share, in probits: one of 10% could be anything from 2% to 34%."""
_EXTRAPOLATION_ERROR = 0.25
"""Of a step along the simulator's curve, as a part of that step."""
DATED = pl.col("evening") >= 0
"""A playtest's undated games have a negative number: they are grouped like an evening, but are none."""


@dataclass(frozen=True)
class Basis:
    """What a figure rests on."""

    games: int = 0
    people: int = 0
    evenings: int = 0
    observations: int = 0
    simulated: bool = False
    """Whether those games are simulated ones."""

    @classmethod
    def of(cls, games: pl.DataFrame) -> "Basis":
        if games.is_empty():
            return cls()
        observations = round(games["count"].sum()) if "count" in games.columns else games.height
        people, evenings = games["people"].explode().n_unique(), games.filter(DATED)["evening"].n_unique()
        return cls(games.height, people, evenings, observations, games["simulated"].any())

    @property
    def text(self) -> str:
        if self.simulated:
            return count(self.games, "simulated game")
        return f"{count(self.games, 'game')} by {self.people:,} {'person' if self.people == 1 else 'people'}"


@dataclass(frozen=True)
class Evidence:
    posterior: Posterior
    games: pl.DataFrame
    """A row a game. Without any, the simulator speaks alone."""
    provisional: str = ""
    """Why it can settle nothing yet, if there is a reason besides too few games."""
    alternative: Value = None
    """For a question: the alternative that it speaks of. None if that would be no cure."""
    remarks: tuple[str, ...] = ()
    stand_in: str = ""
    """What the written rule was compared with, if that was not the alternative itself."""

    @cached_property
    def basis(self) -> Basis:
        return Basis.of(self.games)

    @property
    def can_settle(self) -> bool:
        return self.games.height >= FEWEST_GAMES and not self.provisional and not self.games["simulated"][0]


Curve = Callable[[int, int], Evidence]
"""The evidence on a setting's value, in a room of a size."""


def share_of(games: pl.DataFrame, alternative: Value = None, *remarks: str) -> Evidence | None:
    """Of `total` hits in `count` tries."""
    return Evidence(game_models.share(games), games, "", alternative, remarks) if games.height else None


def share_of_rare(games: pl.DataFrame, events: int, what: str, alternative: Value, *remarks: str) -> Evidence | None:
    """A share that means nothing unless its occasion arose: so many `events`, each a `what`."""
    if not events:
        return None
    few = f"Only {count(events, what)} so far, and it takes {_FEWEST_EVENTS}." if events < _FEWEST_EVENTS else ""
    return Evidence(game_models.share(games), games, few, alternative, remarks)


def simulated_share(share: float) -> Evidence:
    return Evidence(Posterior(PROBIT.forward(share), _SIMULATOR_ERROR, link=PROBIT), NO_GAMES)


def extrapolated(last: Evidence, step: float, label: str) -> Evidence:
    """A share beyond the highest limit that was played, which is `step` probits further along the simulator's curve."""
    known = last.posterior
    centre = PROBIT.forward(known.link.inverse(known.centre))
    error = math.hypot(
        PROBIT.forward(known.link.inverse(known.centre + known.error)) - centre, _EXTRAPOLATION_ERROR * step
    )
    posterior = Posterior(centre + step, error, known.df, PROBIT, known.games)
    return replace(
        last, posterior=posterior, provisional=f"Nobody has played {label}: it is projected from lower values."
    )


def survival_share(games: pl.DataFrame, rounds: int, simulated: NDArray[np.float64]) -> Evidence | None:
    """The share of contests with no match after so many Rounds, in the games whose `cap` lets them get that far.

    Each game has lists: the Rounds that its contests `lasted`, and whether a match `ended` them. One that was broken
    off counts as its Kaplan-Meier chance of going on, and adds nothing to the sample's size. `simulated` is the
    simulator's share for each number of Rounds from 1: it is worth one contest in each Round's chance of a match.
    """
    games = games.filter(pl.col("cap") >= rounds)
    if games.is_empty():
        return None
    lasted, ended = (games[name].explode().to_numpy() for name in ("lasted", "ended"))
    known = ended | (lasted >= rounds)
    if not known.any():
        return None
    each = np.arange(1, rounds + 1)[:, None]
    curve = np.interp(np.arange(rounds + 1), np.arange(len(simulated) + 1), np.append(1, simulated))
    hazard = ((ended & (lasted == each)).sum(axis=1) + 1 - curve[1:] / curve[:-1]) / ((lasted >= each).sum(axis=1) + 1)
    going = np.where(ended, lasted > rounds, np.where(each > lasted, 1 - hazard[:, None], 1).prod(axis=0))
    game = np.repeat(np.arange(games.height), games["lasted"].list.len().to_numpy())
    counts = {"total": np.bincount(game, going) * known.mean(), "count": np.bincount(game) * known.mean()}
    return share_of(games.with_columns(**counts))


def rated_against(games: pl.DataFrame, written: Value, alternatives: Sequence[Value]) -> Evidence | None:
    """Marks under the written rule, minus marks under the alternative that was played most. See `Sample.marks`."""
    sides = games["side"].to_list()
    alternative = max(alternatives, key=lambda value: sides.count(as_text(value)), default=None)
    fewer = min(sides.count(as_text(written)), sides.count(as_text(alternative)))
    if not fewer:
        return None
    treated = pl.Series(
        "treated", [{as_text(written): True, as_text(alternative): False}.get(side) for side in sides], pl.Boolean
    )
    posterior = game_models.difference_in_marks(games.with_columns(treated))
    few = "One side has been rated in a single game, and it takes two." if fewer < 2 else ""
    return Evidence(posterior, games.filter(treated.is_not_null()), few, alternative)


def as_text(value: Value) -> str:
    """A setting's value as a frame holds it, and as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
