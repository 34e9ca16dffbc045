"""The Timer and Target endings that Points and Duos share (P-4, D-6)."""

from meld_engine.events import VoidReason
from meld_engine.state import State
from meld_engine.sudden_death import SUDDEN_DEATH


def buzzer_ms(state: State, lane: int = 0) -> int | None:
    """When the game clock runs out. Sudden death has no game clock."""
    if state.choice("ending") not in ("timer", "both") or state.lanes[lane].phase.kind == SUDDEN_DEATH:
        return None
    return state.number("game_minutes") * 60_000


def buzzer_cut_off(state: State, lane: int) -> tuple[int, VoidReason] | None:
    buzzer = buzzer_ms(state, lane)
    return None if buzzer is None or state.choice("buzzer") == "finish" else (buzzer, "buzzer")


def out_of_time(state: State, lane: int) -> bool:
    buzzer = buzzer_ms(state, lane)
    return buzzer is not None and state.lanes[lane].clock_ms >= buzzer


def reaches_target(state: State, score: int) -> bool:
    return state.choice("ending") != "timer" and score >= state.number("target")
