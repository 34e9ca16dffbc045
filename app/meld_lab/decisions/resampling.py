"""How often something happens at the end of a game, from games that are put together out of recorded Rounds.

A whole game gives one yes or no, at its own length and scoring. Its twenty Rounds tell about any length and scoring.
"""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import polars as pl
import scipy

from meld_engine.registry import USUAL_ROOM_SIZE
from meld_engine.settings import Settings
from meld_lab.decisions.evidence import Answer, Context, Draws
from meld_lab.decisions.races import Rounds, number_in, rounds_of
from meld_lab.simulation.rounds import Sizes, pooled, resampled, simulated_rounds
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.posterior import normal

_RESAMPLED, _SOURCES, _MOST_ROUNDS = 1500, 12, 80
"""Games that are put together, the latest games whose tables they copy, and the Rounds that one may have."""
_RESAMPLING_SD, _SIMULATED_SD = 0.2, 0.7
"""In log-odds: the error of a resampled share however many Rounds there are, and of the simulator's."""
_EVENING_SD, _ROUND_VARIANCE = 0.12, 2
"""In log-odds too: what one evening adds to it, and one Round with a match."""
_TOGETHER = 0.9
"""The correlation between the errors for two values, which score the same Rounds."""

Happens = Callable[[Sizes, Settings, Sizes], Mapping[Answer, Numbers]]
"""From games with one Round more than their length allows, their rules, and the sides that are in that Round at the
buzzer: whether something happens in each game, for each value."""


def resampled_shares(
    games: pl.DataFrame, mode: str, rules_for: Callable[[str, int], Settings], happens: Happens, context: Context
) -> tuple[Draws, Settings]:
    """Draws of how often something happens in games under these rules, from the Rounds that people played.

    The simulator's Rounds, put together in the same way, are the prior. The rules for the usual size come too.
    """
    played = [each for each in rounds_of(games, context) if len(each.sizes)]
    own = [each.players for each in played if not each.legs] or [USUAL_ROOM_SIZE]
    size = max(sorted(own), key=own.count)
    tables = simulated_rounds(size, 1, rules_for(mode, size).get("odd_one_out") == "replace")[:_SOURCES]
    simulated = [Rounds(mode, size, each, np.array([]), []) for each in tables]
    prior = _log_odds(simulated, rules_for, happens, context)
    seen = _log_odds(played, rules_for, happens, context) if played else prior
    telling = sum(int((each.sizes.max(axis=1) > 1).sum()) for each in played)
    evenings = games.filter(pl.col("evening") > 0)["evening"].n_unique() or 1
    weight = 1 / (_RESAMPLING_SD**2 + _EVENING_SD**2 / evenings + _ROUND_VARIANCE / telling) if telling else 0
    precision = weight + _SIMULATED_SD**-2
    found = {}
    for value, log_odds in prior.items():
        noise = _TOGETHER * normal("resampled") + math.sqrt(1 - _TOGETHER**2) * normal(f"resampled {value}")
        found[value] = scipy.special.expit(
            log_odds + (seen[value] - log_odds) * weight / precision + noise / math.sqrt(precision)
        )
    return found, rules_for(mode, size)


def _log_odds(
    played: Sequence[Rounds], rules_for: Callable[[str, int], Settings], happens: Happens, context: Context
) -> dict[Answer, float]:
    chance, sources = np.random.default_rng(0), played[-_SOURCES:]
    pools = {teams: pooled([each.sizes for each in played if bool(each.legs) == teams]) for teams in (False, True)}
    outcomes: dict[Answer, list[Numbers]] = {}
    for each in sources:
        rules = rules_for(each.mode, each.players)
        seconds = 60 * number_in(rules, "game_minutes") + number_in(rules, "reveal_seconds")
        rounds = (
            _MOST_ROUNDS
            if rules["ending"] == "target"
            else int(np.clip(seconds / each.cycle(rules, context), 1, _MOST_ROUNDS))
        )
        pool = pools[bool(each.legs)][each.sizes.shape[1]]
        sizes = resampled(each.sizes, pool, rounds + 1, _RESAMPLED // len(sources), chance)
        in_the_pause = number_in(rules, "reveal_seconds") / each.cycle(rules, context) if each.legs else 0
        under_way = (chance.random(sizes[:, 0].shape) >= in_the_pause).astype(np.intp)  # Teams have their own clocks.
        for value, found in happens(sizes, rules, under_way).items():
            outcomes.setdefault(value, []).append(found)
    totals = {value: np.concatenate(found) for value, found in outcomes.items()}
    return {value: math.log((found.sum() + 5) / (len(found) - found.sum() + 5)) for value, found in totals.items()}


def final_scores(points: Sizes, rules: Settings) -> Sizes:
    """Of games with a row of points for each Round, which a Target may end early."""
    scores = points.cumsum(axis=1)
    over = (scores.max(axis=2) >= number_in(rules, "target")) & (rules["ending"] != "timer")
    over[:, -1] = True
    return np.asarray(scores[np.arange(len(scores)), over.argmax(axis=1)])
