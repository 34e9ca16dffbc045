"""How fast Points and Duos are scored, from their Rounds, for any length, Target or scoring."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import polars as pl

from meld_engine.registry import MODES, USUAL_ROOM_SIZE
from meld_engine.settings import Settings
from meld_lab.decisions.contests import hazards
from meld_lab.decisions.evidence import Context, Evidence
from meld_lab.decisions.sample import in_modes, setting
from meld_lab.simulation.rounds import Scoring, SimulatedRace, Sizes, simulated_race
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.game_models import log_rate_ratios
from meld_lab.stats.posterior import normal
from meld_lab.stats.renewal import still_short

_FEWEST_SECONDS = 60
"""The shortest Game length. Less is someone trying the app, and a point in a second would pass for people's pace."""
_LEVEL_SD, _SIZE_TREND_SD, _SIZE_SD, _SMALL_ROOM_SD, _UNLIKE_SD = 0.45, 0.15, 0.04, 0.35, 0.3
"""In logarithms: how wrong the simulator may be overall, in its trend with room size, at any one size, in rooms of two
or three, and about games with another Theme, timer or matching."""
_UNLIKE = ("theme", "round_seconds", "matching")
_SHAPE_SD = 0.07
"""Of turning one measure into another along a model's curve. No number of games removes it."""
_MATCHES_TOGETHER = 3
"""Matches come in groups, so a count of them varies about three times as much as a Poisson count."""
_PACE_SD, _ROUND_SD, _SIMULATED_ROUNDS = 0.05, 0.45, 5
"""In logarithms: the error of a Duos Round's mean length however many were played, and the spread of one. The
simulator's length counts as so many."""
_TEAM_SD, _TEAM_SD_SD = 0.3, 0.12
"""In logarithms: how much teams differ in how often they match, and how unsure that is."""
_TEAMS, _TEAM_WEIGHTS = np.array([-1, 0, 1]) * math.sqrt(3), np.array([1, 4, 1]) / 6
"""Gauss-Hermite quadrature."""


@dataclass(frozen=True)
class Rounds:
    """One game's."""

    mode: str
    players: int
    sizes: Sizes
    """As simulation/rounds.py has them: those that every side played. A team that matched counts as a group of two."""
    seconds: Numbers
    """Of each Round that was timed, or NaN."""
    legs: list[tuple[int, bool]]
    """For teams: each Leg's Rounds, and whether a match ended it."""

    def cycle(self, rules: Settings, context: Context) -> float:
        """Seconds from one Round to the next under these rules."""
        timer, timed = number_in(rules, "round_seconds"), self.seconds[~np.isnan(self.seconds)]
        if len(timed):
            return float(np.minimum(timed, timer).mean()) + number_in(rules, "reveal_seconds")
        return _simulated_cycle(2 if self.legs else self.players, rules, context)


def rounds_of(games: pl.DataFrame, context: Context) -> list[Rounds]:
    """From rows of sql/decisions/rounds.sql."""
    known: dict[int, Rounds] = context.shared.setdefault("rounds", {})
    new = games.filter(~pl.col("game_key").is_in(list(known)))
    for key, mode, players, lanes, seconds, sizes in new.select(
        "game_key", "mode", "players", "lanes", "seconds", "sizes"
    ).iter_rows():
        times = np.array(seconds, float)
        if MODES[mode].secret_lanes:
            by_team = [
                [max(max(each), 1) for lane, each in zip(lanes, sizes, strict=True) if lane == team]
                for team in range(players // 2)
            ]
            shared = np.array(list(zip(*by_team, strict=False)), int).reshape(-1, len(by_team))
            known[key] = Rounds(mode, players, shared, times, [leg for team in by_team for leg in _legs(team)])
        else:
            whole = [len(each) == players for each in sizes]
            rows = np.array([each for each in sizes if len(each) == players], int).reshape(-1, players)
            known[key] = Rounds(mode, players, rows, times[whole], [])
    return [known[key] for key in games["game_key"]]


def _legs(sizes: Sequence[int]) -> list[tuple[int, bool]]:
    ends = [number for number, size in enumerate(sizes, 1) if size > 1 or number == len(sizes)]
    return [(end - start, sizes[end - 1] > 1) for start, end in zip([0, *ends], ends, strict=False)]


def played_for(games: pl.DataFrame, context: Context, odd_one_out: Callable[[str, int], object]) -> pl.DataFrame:
    """The games in which people aimed as they would under the Odd One Out that a mode and size ships with.

    There are none until together they have lasted long enough to tell anything.
    """
    games = games.filter(in_modes(lambda rules: rules.secret_lanes or not rules.teams))
    rows = games.select("mode", "players", setting("odd_one_out").fill_null("off")).iter_rows()
    games = games.filter(pl.Series([own == odd_one_out(mode, size) for mode, size, own in rows], dtype=pl.Boolean))
    found = rounds_of(games, context)
    games = games.filter(pl.Series([bool(len(each.sizes) or each.legs) for each in found], dtype=pl.Boolean))
    seconds = sum(len(each.seconds) * each.cycle(context.rules(each.mode, each.players), context) for each in found)
    return games if seconds >= _FEWEST_SECONDS else games.clear()


def as_decided(games: pl.DataFrame, context: Context) -> pl.DataFrame:
    decided = cache(lambda mode, players: context.rules(mode, players).get("odd_one_out", "off"))
    return played_for(games, context, decided)


Curve = Callable[[int, Sequence[int]], Numbers]
"""From a room size and a list of Targets or Game lengths, to a row of draws for each."""


@dataclass(frozen=True)
class Forecast:
    minutes: Curve
    """Until the leader reaches the Target."""
    matches: Curve
    """That the average side gets."""
    games: pl.DataFrame

    def evidence(self, sizes: Sequence[int], values: Sequence[int], measure: Curve) -> dict[int, Evidence]:
        played = set(self.games["players"])
        found = {}
        for size in sizes:
            near = size in played or (size > 3 and any(3 < each < size for each in played) and size < max(played))
            draws = measure(size, values) * np.exp(_SHAPE_SD * normal("shape"))
            obstacle = "" if near or not played else f"Nobody has played it with {size}: the simulator carries it over."
            found[size] = Evidence(dict(zip(values, draws, strict=True)), self.games, obstacle)
        return found


def forecast(mode: str, games: pl.DataFrame, context: Context) -> Forecast:
    """Under the rules as decided. A mode's Target and Game length share it."""
    key = f"forecast {mode} {games['game_key'].to_list()}"
    if key not in context.shared:
        context.shared[key] = (_duos if MODES[mode].secret_lanes else _points)(
            mode, as_decided(games, context), context
        )
    found: Forecast = context.shared[key]
    return found


def by_size(
    games: pl.DataFrame, total: Sequence[float], expected: Sequence[float], unlike: Numbers, sizes: Sequence[int]
) -> dict[int, Numbers]:
    """Draws of how many times what was expected a rate is, at each room size."""

    def row(players: int, other: float = 0) -> list[float]:
        return [1, math.log(players / USUAL_ROOM_SIZE), other, *(players == size for size in sizes)]

    design = np.array([row(*each) for each in zip(games["players"], unlike, strict=True)], float)
    sds = np.array(
        [_LEVEL_SD, _SIZE_TREND_SD, _UNLIKE_SD, *(_SMALL_ROOM_SD if size < 4 else _SIZE_SD for size in sizes)]
    )
    counts = games.with_columns(total=pl.Series(total, dtype=pl.Float64), count=pl.Series(expected, dtype=pl.Float64))
    draws = log_rate_ratios(counts, design, sds, np.array([row(size) for size in sizes], float), "rate")
    return dict(zip(sizes, np.exp(draws), strict=True))


def _points(mode: str, games: pl.DataFrame, context: Context) -> Forecast:
    """The simulator gives the curve of the leader's score, and the games how fast people move along it."""
    sizes, simulator = MODES[mode].players, context.simulator
    rules = {size: context.rules(mode, size) for size in sizes}
    cycles = {size: _simulated_cycle(size, rules[size], context) for size in sizes}

    @cache
    def race(size: int) -> SimulatedRace:
        scoring = Scoring.of(rules[size])
        at_levels = [partial(_race_figure, size, scoring, field) for field in SimulatedRace._fields]
        return SimulatedRace(*map(simulator.blend, at_levels))

    leads, matches = [], []
    for each in rounds_of(games, context):
        own, curve = rules[each.players], race(each.players)
        expected = len(each.sizes) * each.cycle(own, context) / cycles[each.players]
        top = Scoring.of(own).points(each.sizes).sum(axis=0).max()
        reached = np.interp(top, curve.top_score, np.arange(len(curve.top_score))) * max(top / curve.top_score[-1], 1)
        leads.append(curve.precision[0] * np.array([reached, expected]))
        matches.append(
            np.array([(each.sizes > 1).sum(), expected * each.players * curve.matches[0]]) / _MATCHES_TOGETHER
        )
    unlike = context.unlike(games, mode, *_UNLIKE)
    lead, match = (
        by_size(games, [a for a, _ in each], [b for _, b in each], unlike, sizes) for each in (leads, matches)
    )

    def minutes(size: int, targets: Sequence[int]) -> Numbers:
        return np.outer(race(size).rounds_to[np.array(targets) - 1] * cycles[size] / 60, 1 / lead[size])

    def matches_in(size: int, lengths: Sequence[int]) -> Numbers:
        return np.outer(np.array(lengths) * 60 / cycles[size] * race(size).matches, match[size])

    return Forecast(minutes, matches_in, games)


def _race_figure(players: int, scoring: Scoring, name: str, level: int) -> Numbers:
    return np.asarray(getattr(simulated_race(players, level, scoring), name))


def _duos(mode: str, games: pl.DataFrame, context: Context) -> Forecast:
    """Teams race through Legs, and a Leg that stalls holds a team up. Short games hardly show that in their scores."""
    rules, played = context.rules(mode, None), rounds_of(games, context)
    lasted, ended = ([[leg[part] for leg in each.legs] for each in played] for part in (0, 1))
    legs = games.with_columns(
        lasted=pl.Series(lasted, dtype=pl.List(pl.Int64)), ended=pl.Series(ended, dtype=pl.List(pl.Boolean))
    )
    unlike = context.unlike(games, mode, *_UNLIKE)
    found = hazards(legs, context.simulator.figure("survival", "classic_pair"), unlike)

    cycles = [each.cycle(rules, context) for each in played] + [_simulated_cycle(2, rules, context)]
    counts = [len(each.seconds) for each in played] + [_SIMULATED_ROUNDS]
    usual = float(np.average(cycles, weights=counts))
    cycle = usual * np.exp(math.hypot(_PACE_SD, _ROUND_SD / math.sqrt(sum(counts))) * normal("pace"))

    # The races are worked out at the centre of the draws and one step along each axis, and are log-linear between.
    draws = np.vstack([found.log_ratios, _TEAM_SD + _TEAM_SD_SD * normal("teams")])
    centre, step = draws.mean(axis=1), 0.1
    points = centre[:, None] + step * np.eye(len(centre), len(centre) + 1, 1)
    teams = [found.chances(points[:-1] + points[-1] * each - points[-1] ** 2 / 2).T for each in _TEAMS]
    short = np.tensordot(_TEAM_WEIGHTS, still_short(np.array(teams), 60), 1)

    def spread(values: Numbers) -> Numbers:
        logs = np.log(np.maximum(values, 1e-3))
        return np.asarray(np.exp(logs[0][:, None] + (logs[1:] - logs[0]).T @ (draws - centre[:, None]) / step))

    def minutes(size: int, targets: Sequence[int]) -> Numbers:
        return spread((short[:, np.array(targets) - 1] ** (size // 2)).sum(axis=2)) * cycle / 60

    def matches_in(size: int, lengths: Sequence[int]) -> Numbers:
        rounds, legs = 60 * np.array(lengths) / usual, (1 - short).sum(axis=1)
        return spread(np.array([np.interp(rounds, np.arange(len(each)), each) for each in legs])) * usual / cycle

    return Forecast(minutes, matches_in, games)


def _simulated_cycle(players: int, rules: Settings, context: Context) -> float:
    return context.simulator.slowest(players, number_in(rules, "round_seconds")) + number_in(rules, "reveal_seconds")


def number_in(rules: Settings, name: str) -> int:
    return int(rules[name] or 0)
