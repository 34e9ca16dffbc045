"""Fits the simulated players to people's games. It is only arithmetic on counts, so it is always current."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
import scipy
from msgspec.structs import replace

from meld_lab.simulation import player
from meld_lab.simulation.model import Model, shipped_model
from meld_lab.simulation.predictions import Predictions, focus_for, pair_rate_at, shipped_predictions
from meld_lab.store.reader import Reader

_PRIOR_MATCHES, _PRIOR_TURNS = 10, 20
"""The shipped players count as so many matches and timed turns, so that one short game moves them only a little."""
_FEWEST_ROUNDS = 10
"""In all games together. Fewer may be someone trying the app: one Round of ten equal words is 45 matched pairs."""


@dataclass(frozen=True)
class Pairs:
    """Pairs of words of one kind: how many people played and matched, and the simulator's rate in such Rounds."""

    pairs: int
    matched: int
    shipped_rate: float
    refitted_rate: float


@dataclass(frozen=True)
class Refit(Predictions):
    games: int
    people: int
    opening: Pairs
    bridging: Pairs
    timed_turns: int


def refit(reader: Reader) -> Refit:
    """The players who match as often, and answer as fast, as the people in the reader's games."""
    with reader.among(reader.frame("simulator/refit_games")["game_key"].to_list()) as own:
        return refit_to(own.frame("simulator/pair_counts"), own.frame("simulator/refit_times"))


def refit_to(games: pl.DataFrame, times: pl.DataFrame) -> Refit:
    """From the rows of sql/simulator/pair_counts.sql and refit_times.sql."""
    if games["rounds"].sum() < _FEWEST_ROUNDS:
        games, times = games.clear(), times.clear()
    counted = games.select(pl.col("^(opening|bridging).*$").sum(), pl.max("people").fill_null(0)).row(0, named=True)
    times = times.group_by("seconds", "answered", "bridging", maintain_order=True).agg(pl.sum("turns"))
    shipped, kinds = shipped_model(), ("opening", "bridging")
    usual = {kind: pair_rate_at(kind, getattr(shipped, f"{kind}_focus")) for kind in kinds}
    matched, expected = (
        {kind: counted[f"{kind}_matched"] for kind in kinds},
        {kind: counted[kind] * usual[kind] for kind in kinds},
    )
    matching = (sum(matched.values()) + _PRIOR_MATCHES) / (sum(expected.values()) + _PRIOR_MATCHES)
    model, pairs = _with_answer_times(shipped, times), []
    for kind in kinds:  # A kind of Round that was seldom played follows the other.
        rate = usual[kind] * (matched[kind] + _PRIOR_MATCHES * matching) / (expected[kind] + _PRIOR_MATCHES)
        focus = (
            focus_for(shipped_predictions().pair_rates[kind], rate)
            if games.height
            else getattr(shipped, f"{kind}_focus")
        )
        model = replace(model, **{f"{kind}_focus": focus})
        pairs.append(Pairs(counted[kind], matched[kind], usual[kind], pair_rate_at(kind, focus)))
    return Refit(model, matching, games.height, counted["people"], pairs[0], pairs[1], int(times["turns"].sum()))


def _with_answer_times(model: Model, times: pl.DataFrame) -> Model:
    """A log-normal curve through people's answer times, with misses censored: a Tobit model, fitted by EM."""
    if times.is_empty():
        return model
    turns, missed = times["turns"].to_numpy(), ~times["answered"].to_numpy()
    logs = np.log(times["seconds"].to_numpy()) - math.log(player.BRIDGING_TIME) * (times["bridging"].to_numpy() - 0.5)
    centre, variance = usual = math.log(model.seconds), model.seconds_spread**2 + player.PACE_VARIANCE
    for _ in range(60):
        z = (logs - centre) / math.sqrt(variance)
        hazard = np.exp(-(z**2) / 2 - scipy.special.log_ndtr(-z)) / math.sqrt(2 * math.pi)
        filled = np.where(missed, centre + math.sqrt(variance) * hazard, logs)
        unknown = np.where(missed, variance * (1 + z * hazard - hazard**2), 0)
        centre = (turns @ filled + _PRIOR_TURNS * usual[0]) / (turns.sum() + _PRIOR_TURNS)
        variance = (turns @ ((filled - centre) ** 2 + unknown) + _PRIOR_TURNS * usual[1]) / (turns.sum() + _PRIOR_TURNS)
    spread = math.sqrt(max(variance - player.PACE_VARIANCE, 0.01))
    return replace(model, seconds=round(math.exp(centre), 2), seconds_spread=round(spread, 3))
