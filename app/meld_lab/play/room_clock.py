"""Moves a room's game on as time passes, whether or not any browser is open."""

from collections.abc import Collection

from meld_engine import commands as c
from meld_engine.steps import lane_step
from meld_lab.play.live import LATENCY_MS, LiveGame

OPENING_SECONDS = 4
"""From a game's start to its first Round, to see who is playing."""
REVEAL_SECONDS = 4
"""How long a Reveal stays in modes that have no such setting."""


def advance(game: LiveGame, connected: Collection[int]) -> None:
    """Do whatever is due. A word from a `connected` seat may still be on its way, so it is waited for a little."""
    for lane in range(len(game.state.lanes)):
        while not game.state.paused and (commands := _due(game, lane, connected)):
            game.do(*commands)


def lingering(game: LiveGame) -> list[int]:
    """The lanes whose Reveal is still fresh, and stays up although a hand or the result is ready to follow it."""
    return [lane for lane in game.closed if game.clock() < game.lane_since[lane] + REVEAL_SECONDS]


def _seconds_to_next_round(game: LiveGame, lane: int) -> float:
    if game.state.lanes[lane].revealed == 0 and not game.state.cards.table:
        wait = OPENING_SECONDS
    elif lane not in game.closed:
        wait = 0
    else:
        wait = game.state.number("reveal_seconds") if game.state.limit_ms else REVEAL_SECONDS
    since = game.lane_since[lane]
    if game.state.lanes[lane].clock_ms == 0 and len(game.state.lanes) > 1:  # Teams start a race together.
        since = max(game.lane_since[other] for other, each in enumerate(game.state.lanes) if each.round is None)
    return since + wait - game.clock()


def _due(game: LiveGame, lane: int, connected: Collection[int]) -> list[c.Command]:
    state, step = game.state, lane_step(game.state, lane)
    current = state.lanes[lane].round
    if step is None or current is None:
        return [c.Open(lane)] if step and step.kind == "open" and _seconds_to_next_round(game, lane) <= 0 else []
    if step.kind == "reveal":  # An AI's word is in at once, but its Timestamp may still lie ahead.
        thinking = max((current.turns[seat].ms or 0 for seat in state.setup.ai if seat in current.turns), default=0)
        return [c.Reveal(lane)] if game.clock() >= game.lane_since[lane] + thinking / 1000 else []
    waited = {seat: game.elapsed_ms(seat) - (LATENCY_MS if seat in connected else 0) for seat in step.seats}
    cut_off = game.rules.cut_off(state, lane)
    left_ms = cut_off[0] - current.opened.clock_ms if cut_off else None
    if left_ms is not None and left_ms <= min(max(waited.values()), state.limit_ms or 0):
        return [c.Reveal(lane, max(left_ms, 0))]
    return [c.Miss(seat) for seat, ms in waited.items() if state.limit_ms and ms >= state.limit_ms]
