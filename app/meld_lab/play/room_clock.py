"""Moves a room's game on as time passes."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from meld_engine import commands as c
from meld_engine.steps import lane_step
from meld_lab.play.live import LATENCY_MS, LiveGame
from meld_lab.play.presence import AWAY_SECONDS, Presence

OPENING_SECONDS = 4
"""From a game's start to its first Round, to see who is playing."""
REVEAL_SECONDS = 4
"""How long a Reveal stays in modes that have no such setting."""
PRACTICE_REVEAL_SECONDS = 10
"""Long enough to explain it."""
RESUME_SECONDS = 3
"""From the phones being back to play going on, so that a player with little time left is ready."""
SILENCE_SECONDS = 5
"""If no phone in a game is heard for longer, the network is taken to be down, and the game pauses."""
OUT_OF_TOUCH_SECONDS = 3
"""A phone that is silent for longer while others are heard may not be showing its prompt. Under any Round Timer."""


class _Contact(NamedTuple):
    """What the server knows of a game's phones. Nobody is judged late unless their word could have got through."""

    connected: Collection[int]
    """The seats from which a word may still be on its way."""
    last_heard: float
    """When any of them last reached the server."""
    read_until: float
    """Every message that could arrive before this instant has been carried out."""


def tick(game: LiveGame, phones: Mapping[int, str], presence: Presence, read_until: float | None, hosted: bool) -> None:
    """Do whatever is due. `phones` has each seat's."""
    now = game.clock()
    heard = [presence.last_heard(phones[seat]) for seat in _taking_part(game) if seat in phones]
    if game.state.paused and (game.cut_off or not hosted):
        # Under a Round Timer a phone that is not back would miss, so all are waited for, or the host's Resume.
        back = [instant > max(game.since, now - AWAY_SECONDS) for instant in heard]
        if not (all(back) or (any(back) and not game.state.limit_ms)):
            game.resumes_at = None
        elif game.resumes_at is None:
            game.resumes_at = now + RESUME_SECONDS
        elif now >= game.resumes_at:
            game.do(c.Resume())
    last_heard = max([*heard, game.since]) if heard else now
    if now - last_heard > SILENCE_SECONDS:
        game.stop_clocks("gap", last_heard)
    elif now - last_heard > LATENCY_MS / 1000:
        game.outage = last_heard, now
    if game.runs_on_time and not game.stop:
        silent = [
            seat for seat, phone in phones.items() if last_heard - presence.last_heard(phone) > OUT_OF_TOUCH_SECONDS
        ]
        turns = {seat: game.turn(seat) for seat in game.on_the_clock() if seat in silent}
        if marks := [c.MarkAway(seat) for seat, turn in turns.items() if turn and not turn.away]:
            game.do(*marks)
    connected = [seat for seat, phone in phones.items() if presence.is_connected(phone)]
    contact = _Contact(connected, last_heard, game.in_touch_until(read_until))
    for lane in range(len(game.state.lanes)):
        while not (game.state.paused or game.stop or game.practised(lane)) and (commands := _due(game, lane, contact)):
            game.do(*commands)


def _taking_part(game: LiveGame) -> set[int]:
    """The seats that have a part in the present Stage, turn or race."""
    state = game.state
    lanes = [lane for lane in range(len(state.lanes)) if lane_step(state, lane)]
    return {seat for lane in lanes for seat in game.rules.in_round(state, lane)}


def practice_is_over(game: LiveGame) -> bool:
    return all(map(game.practised, range(len(game.state.lanes)))) and (game.broken_off or not lingering(game))


def lingering(game: LiveGame) -> list[int]:
    """The lanes whose Reveal is still fresh, and stays up although a hand or the result is ready to follow it."""
    seconds = PRACTICE_REVEAL_SECONDS if game.practice else REVEAL_SECONDS
    return [lane for lane in game.closed if game.clock() < game.lane_since[lane] + seconds]


def _seconds_to_next_round(game: LiveGame, lane: int) -> float:
    if game.state.lanes[lane].revealed == 0 and not game.state.cards.table:
        wait = OPENING_SECONDS + game.settling_seconds
    elif lane not in game.closed:
        wait = 0
    else:
        wait = game.state.number("reveal_seconds") if game.state.limit_ms else REVEAL_SECONDS
    since = game.lane_since[lane]
    if game.state.lanes[lane].clock_ms == 0 and len(game.state.lanes) > 1:  # Teams start a race together.
        since = max(game.lane_since[other] for other, each in enumerate(game.state.lanes) if each.round is None)
    return since + wait - game.clock()


def _due(game: LiveGame, lane: int, contact: _Contact) -> list[c.Command]:
    state, step = game.state, lane_step(game.state, lane)
    current = state.lanes[lane].round
    if step is None or current is None:
        return [c.Open(lane)] if step and step.kind == "open" and _seconds_to_next_round(game, lane) <= 0 else []
    if step.kind == "reveal":  # An AI's word is in at once, but its Timestamp may still lie ahead.
        thinking = max((current.turns[seat].ms or 0 for seat in state.setup.ai if seat in current.turns), default=0)
        return [c.Reveal(lane)] if game.clock() >= game.lane_since[lane] + thinking / 1000 else []
    waited = {seat: _waited_ms(game, seat, contact) for seat in current.waiting if not current.turns[seat].appealing}
    # An appeal holds the Round open, even past the buzzer.
    cut_off = game.rules.cut_off(state, lane) if len(waited) == len(current.waiting) else None
    left_ms = cut_off[0] - current.opened.clock_ms if cut_off else None
    if left_ms is not None and left_ms <= min(max(waited.values()), state.limit_ms or 0):
        return [c.Reveal(lane, max(left_ms, 0))]
    return [c.Miss(seat) for seat, ms in waited.items() if state.limit_ms and ms >= state.limit_ms]


def _waited_ms(game: LiveGame, seat: int, contact: _Contact) -> int:
    """The thinking time within which the seat is known to have sent no word."""
    allowance = LATENCY_MS if seat in contact.connected else 0
    return min(game.elapsed_ms(seat, contact.read_until) - allowance, game.elapsed_ms(seat, contact.last_heard))
