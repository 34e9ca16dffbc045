"""How long a game will keep the table: its game clock on phones, twice that with slips, and more on one keyboard."""

from functools import lru_cache
from statistics import fmean, quantiles

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from meld_engine.registry import defaults_of, mode_named, rules_of, settings_of
from meld_engine.settings import Settings, Value
from meld_engine.state import State
from meld_lab.play.room_clock import REVEAL_SECONDS
from meld_lab.play.venues import LiveVenue
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.predictions import MINUTES, Predictions
from meld_lab.simulation.series import simulate
from meld_lab.store.connection import Connection, sql
from meld_lab.store.queries import with_views

LONGEST_CLASSIC = 20
"""Rounds. A plan allows for no more, and tells the facilitator to stop there."""
_GAMES = 12
_FEWEST_MEASURED = 20
_CARD_SECONDS = 10
_SUDDEN_DEATH_ROUNDS = 5
"""Of two players, who always tie."""
_LONG_FINAL_ROUNDS = 15
"""What a Final takes on average once it has outlasted the simulator's table."""
_CLOSING_ROUNDS = 1
"""Beyond those that fit on the game clock: the one that the buzzer cuts off, and now and then a sudden death."""


class Pace(Struct, frozen=True):
    """How quickly these people play. The defaults are assumptions."""

    hand_over: float = 4
    """Seconds from one player's word to the next player's prompt."""
    reading: float = 6
    """The further seconds between two Rounds, which go on the Reveal."""
    hand_overs: int = 0
    """How many those two were measured on."""
    typing: float = 1.5
    """Seconds that the facilitator takes for each slip: some seven keys, at five a second."""
    reading_slips: float = 6
    """Seconds from a Reveal of slips to the next Round."""
    slips: int = 0
    """How many those two were measured on."""
    answer: float = 6
    """The median answer time."""
    matching: float = 1
    """How many times as often as the shipped simulator they match."""

    def basis(self, venue: LiveVenue) -> str:
        """What an estimate for slips or one keyboard allows for."""
        if venue == "slips":
            allowance, measured = f"{self.typing:.1f} s to type each slip", self.slips
        else:
            allowance, measured = f"{self.hand_over:.1f} s a hand-over", self.hand_overs
        source = f"measured on {measured:,} of yours" if measured else "assumed until yours have been measured"
        return f"{allowance}, {source}"

    def of_a_round(self, venue: LiveVenue, players: float, mean: float, slowest: float, pause: float) -> float:
        """A Round's seconds at the table, from its players' mean and slowest answer and the Reveal pause."""
        if venue == "hot_seat":
            return players * (mean + self.hand_over) + self.reading
        return slowest + (players * self.typing + self.reading_slips if venue == "slips" else pause)


ASSUMED = Pace()


def measured_pace(cursor: Connection) -> Pace:
    """With the hand-overs and the typing of slips in the latest games, once there are enough."""
    pace = ASSUMED
    hand_overs, within, between = cursor.execute(with_views(sql("simulator/hand_overs"))).fetchall()[0]
    if hand_overs >= _FEWEST_MEASURED and between is not None:
        pace = Pace(round(within, 1), round(max(between - within, 0), 1), hand_overs)
    slips, typing, reading = cursor.execute(with_views(sql("simulator/slips"))).fetchall()[0]
    if slips >= _FEWEST_MEASURED and reading is not None:
        pace = replace(pace, typing=round(typing, 1), reading_slips=round(reading, 1), slips=slips)
    return pace


@lru_cache(maxsize=64)
def minutes_at_the_table(
    mode: str, players: int, settings: tuple[tuple[str, Value], ...], venue: LiveVenue, pace: Pace
) -> tuple[int, int]:
    """The range that holds the middle half of a few simulated games."""
    states = sample_games(mode, players, dict(settings))
    low, _, high = quantiles([seconds_taken(state, venue, pace) / 60 for state in states], n=4)
    return max(1, round(low)), max(1, round(high))


def seconds_taken(state: State, venue: LiveVenue, pace: Pace) -> float:
    """By a game that has been played."""
    by_lane = [0.0] * len(state.lanes)
    pause = state.number("reveal_seconds") if state.limit_ms else REVEAL_SECONDS
    for each in (*(played.round for played in state.history), *state.voided):
        times = [(turn.ms or state.limit_ms or 0) / 1000 for turn in each.turns.values()]
        by_lane[each.opened.lane] += pace.of_a_round(venue, len(times), fmean(times), max(times), pause)
    cards = 2 * state.phase.number * _CARD_SECONDS if rules_of(state).cards else 0
    return cards + (max(by_lane) if venue == "room" else sum(by_lane))


def usual_seconds(mode: str, players: int, settings: Settings, venue: LiveVenue, pace: Pace) -> float:
    """The mean of `seconds_taken`, worked out from the simulator's table where that has the mode."""
    rules, values = mode_named(mode), defaults_of(mode) | settings
    if not (rules.sudden_death or rules.eliminates or rules.ends_on_match):
        states = sample_games(mode, players, settings)
        return fmean(seconds_taken(state, venue, pace) for state in states)
    timer, pause = _number(values, "round_seconds", 120), _number(values, "reveal_seconds", REVEAL_SECONDS)

    slowest = _predictions(pace).slowest

    def on_the_clock(size: float) -> float:
        return slowest(size, timer) + pause

    def a_round(size: float) -> float:
        return pace.of_a_round(venue, size, slowest(1, timer), slowest(size, timer), pause)

    if rules.ends_on_match:
        going = _figure("survival", rules.base, None, pace)
        return (1 + sum(going[: (_number(values, "round_cap", 0) or LONGEST_CLASSIC) - 1])) * a_round(players)
    if rules.eliminates:
        quota = min(_number(values, "quota", 1), max(players, 4) - 2)
        pending = min(1.5 + 0.9 * quota + 0.14 * players, players)  # In the Stages' average Round, as simulated.
        stages = _figure("minutes", rules.base, players, pace)[quota - 1] * 60 * _predictions(pace).slowness
        rounds = stages / (slowest(pending, timer) + REVEAL_SECONDS)
        going = _figure("survival", "classic_pair", None, pace)
        final = 1 + sum(going) + going[-1] * _LONG_FINAL_ROUNDS
        return rounds * a_round(pending) + final * a_round(2)
    size = 2 if rules.secret_lanes else players
    lanes = 1 if venue == "room" else players // size
    rounds = 60 * clock_minutes(mode, players, values, pace) / on_the_clock(size)
    rounds += _CLOSING_ROUNDS if values["ending"] == "timer" else 0
    return (lanes * rounds + (_SUDDEN_DEATH_ROUNDS if players == 2 else 0)) * a_round(size)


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


@lru_cache(maxsize=8)
def _predictions(pace: Pace) -> Predictions:
    return Predictions(replace(shipped_model(), seconds=pace.answer), pace.matching)


@lru_cache(maxsize=512)
def _figure(name: str, mode: str, players: int | None, pace: Pace) -> list[float]:
    return [float(each) for each in _predictions(pace).figure(name, mode, players)]
