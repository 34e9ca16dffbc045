"""How long a game will keep the table: on phones about its game clock, and on one keyboard several times that."""

import math
from functools import lru_cache
from statistics import NormalDist, fmean, quantiles

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from meld_engine.registry import defaults_of, mode_named, rules_of, settings_of
from meld_engine.settings import Settings, Value
from meld_engine.state import State
from meld_lab.play.room_clock import REVEAL_SECONDS
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.player import PACE_VARIANCE
from meld_lab.simulation.predictions import MINUTES, Predictions
from meld_lab.simulation.series import simulate
from meld_lab.store.connection import Connection, sql

LONGEST_CLASSIC = 20
"""Rounds. A plan allows for no more, and tells the facilitator to stop there."""
_GAMES = 12
_FEWEST_HAND_OVERS = 20
_CARD_SECONDS = 10
_STILL_PENDING = 0.6
"""The share of an Elimination room that plays in the average Round of its Stages."""
_DECIDING_ROUNDS = 5
"""What a Final takes, or the sudden death of two players."""


class Pace(Struct, frozen=True):
    """How quickly these people play. The defaults are assumptions."""

    hand_over: float = 4
    """Seconds from one player's word to the next player's prompt."""
    reading: float = 6
    """The further seconds between two Rounds, which go on the Reveal."""
    hand_overs: int = 0
    """How many those two were measured on."""
    answer: float = 6
    """The median answer time."""
    matching: float = 1
    """How many times as often as the shipped simulator they match."""

    @property
    def basis(self) -> str:
        if self.hand_overs:
            return f"{self.hand_over:.1f} s a hand-over, measured on {self.hand_overs:,} of yours"
        return f"{self.hand_over:.0f} s a hand-over, assumed until yours have been measured"


ASSUMED = Pace()


def measured_pace(cursor: Connection) -> Pace:
    """With the hand-overs of the latest games on one keyboard, once there are enough."""
    hand_overs, within, between = cursor.execute(sql("simulator/hand_overs")).fetchall()[0]
    if hand_overs < _FEWEST_HAND_OVERS or between is None:
        return ASSUMED
    return Pace(round(within, 1), round(max(between - within, 0), 1), hand_overs)


@lru_cache(maxsize=64)
def minutes_at_the_table(
    mode: str, players: int, settings: tuple[tuple[str, Value], ...], one_keyboard: bool, pace: Pace
) -> tuple[int, int]:
    """The range that holds the middle half of a few simulated games."""
    states = sample_games(mode, players, dict(settings))
    low, _, high = quantiles([seconds_taken(state, one_keyboard, pace) / 60 for state in states], n=4)
    return max(1, round(low)), max(1, round(high))


def seconds_taken(state: State, one_keyboard: bool, pace: Pace) -> float:
    """By a game that has been played."""
    by_lane = [0.0] * len(state.lanes)
    pause = state.number("reveal_seconds") if state.limit_ms else REVEAL_SECONDS
    for each in (*(played.round for played in state.history), *state.voided):
        times = [(turn.ms or state.limit_ms or 0) / 1000 for turn in each.turns.values()]
        in_turn = sum(times) + pace.hand_over * len(times) + pace.reading
        by_lane[each.opened.lane] += in_turn if one_keyboard else max(times) + pause
    cards = 2 * state.phase.number * _CARD_SECONDS if rules_of(state).cards else 0
    return cards + (sum(by_lane) if one_keyboard else max(by_lane))


def usual_seconds(mode: str, players: int, settings: Settings, one_keyboard: bool, pace: Pace) -> float:
    """The mean of `seconds_taken`, worked out from the simulator's table where that has the mode."""
    rules, values = mode_named(mode), defaults_of(mode) | settings
    if not (rules.sudden_death or rules.eliminates or rules.ends_on_match):
        states = sample_games(mode, players, settings)
        return fmean(seconds_taken(state, one_keyboard, pace) for state in states)
    timer, pause = _number(values, "round_seconds", 120), _number(values, "reveal_seconds", REVEAL_SECONDS)

    def on_the_clock(size: float) -> float:
        return _slowest(size, pace.answer, timer) + pause

    def a_round(size: float) -> float:
        in_turn = size * (_slowest(1, pace.answer, timer) + pace.hand_over) + pace.reading
        return in_turn if one_keyboard else on_the_clock(size)

    if rules.ends_on_match:
        going = _figure("survival", rules.base, None, pace)
        return (1 + sum(going[: (_number(values, "round_cap", 0) or LONGEST_CLASSIC) - 1])) * a_round(players)
    if rules.eliminates:
        pending, quota = max(_STILL_PENDING * players, 3), min(_number(values, "quota", 1), max(players, 4) - 2)
        stages = _figure("minutes", rules.base, players, pace)[quota - 1] * 60 * _predictions(pace).slowness
        rounds = stages / (_slowest(pending, pace.answer, timer) + REVEAL_SECONDS)
        return rounds * a_round(pending) + _DECIDING_ROUNDS * a_round(2)
    size = 2 if rules.secret_lanes else players
    lanes = players // size if one_keyboard else 1
    rounds = 60 * clock_minutes(mode, players, values, pace) / on_the_clock(size)
    return (lanes * rounds + (_DECIDING_ROUNDS if players == 2 else 0)) * a_round(size)


def clock_minutes(mode: str, players: int, settings: Settings, pace: Pace) -> float:
    """For a mode with an Ending. `settings` is complete."""
    timer, target = _number(settings, "game_minutes", 0), _number(settings, "target", 0)
    reached = target / top_score(mode, players, MINUTES[2], pace) * MINUTES[2]
    return {"timer": timer, "target": reached}.get(str(settings["ending"]), min(timer, reached))


def top_score(mode: str, players: int, minutes: float, pace: Pace) -> float:
    """The leader's usual score after so long."""
    scores = _figure("top_score", mode_named(mode).base, players, pace)
    return float(np.interp(minutes / _predictions(pace).slowness, (0, *MINUTES), (0, *scores)))


def sample_games(mode: str, players: int, settings: Settings) -> list[State]:
    """A few, played with the built-in words, of which there are always enough."""
    dropped = {"theme_check", *(each.name for each in settings_of(mode) if each.chooses_words)}
    return _simulated(mode, players, tuple(item for item in settings.items() if item[0] not in dropped))


@lru_cache(maxsize=8)
def _simulated(mode: str, players: int, settings: tuple[tuple[str, Value], ...]) -> list[State]:
    return [game.state for game in simulate(mode, players, _GAMES, settings=dict(settings))]


def _number(settings: Settings, name: str, otherwise: int) -> int:
    return int(settings.get(name, otherwise) or 0)


def _predictions(pace: Pace) -> Predictions:
    return Predictions(replace(shipped_model(), seconds=pace.answer), pace.matching)


@lru_cache(maxsize=512)
def _figure(name: str, mode: str, players: int | None, pace: Pace) -> list[float]:
    return [float(each) for each in _predictions(pace).figure(name, mode, players)]


@lru_cache(maxsize=512)
def _slowest(players: float, median: float, timer: int) -> float:
    """The mean of the longest of so many log-normal answer times, each cut off at the timer."""
    spread = math.sqrt(shipped_model().seconds_spread ** 2 + PACE_VARIANCE)
    steps = (np.arange(50) + 0.5) / 50
    return fmean(min(median * math.exp(spread * NormalDist().inv_cdf(p ** (1 / players))), timer) for p in steps)
