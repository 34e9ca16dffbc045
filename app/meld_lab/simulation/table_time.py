"""How long a game will keep the table, from a few simulated ones."""

from functools import lru_cache
from statistics import quantiles

from meld_engine.registry import rules_of
from meld_engine.settings import Value
from meld_engine.state import State
from meld_lab.play.room_clock import REVEAL_SECONDS
from meld_lab.simulation.series import simulate

_GAMES = 12
# Assumed, not measured.
_HAND_OVER_SECONDS = 4
_READING_SECONDS = 6
_CARD_SECONDS = 10


@lru_cache(maxsize=64)
def minutes_at_the_table(
    mode: str, players: int, settings: tuple[tuple[str, Value], ...], one_keyboard: bool
) -> tuple[int, int]:
    """The range that holds the middle half of such games."""

    games = simulate(mode, players, _GAMES, settings=dict(settings))
    low, _, high = quantiles([_seconds(game.state, one_keyboard) / 60 for game in games], n=4)
    return max(1, round(low)), max(1, round(high))


def _seconds(state: State, one_keyboard: bool) -> float:
    by_lane = [0.0] * len(state.lanes)
    pause = state.number("reveal_seconds") if state.limit_ms else REVEAL_SECONDS
    for each in (*(played.round for played in state.history), *state.voided):
        times = [(turn.ms or state.limit_ms or 0) / 1000 for turn in each.turns.values()]
        in_turn = sum(times) + _HAND_OVER_SECONDS * len(times) + _READING_SECONDS
        by_lane[each.opened.lane] += in_turn if one_keyboard else max(times) + pause
    cards = 2 * state.phase.number * _CARD_SECONDS if rules_of(state).cards else 0
    return cards + (sum(by_lane) if one_keyboard else max(by_lane))
