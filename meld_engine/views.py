"""What one viewer may know. This is the only place that decides it."""

from typing import Literal

from msgspec import Struct

from meld_engine.endings import buzzer_ms
from meld_engine.events import GameEnded, GameStarted, Refusal, RoundRevealed, Words
from meld_engine.registry import rules_of
from meld_engine.state import Played, State
from meld_engine.words import normalise

Standing = Literal["pending", "safe", "out", "left", "watching"]


class Prompt(Struct, frozen=True):
    """What a player needs in order to answer."""

    round: int
    seat: int
    references: Words
    seed: str | None
    blocked: Words
    used: frozenset[str]
    limit_ms: int | None
    spent_ms: int
    moves: int
    refusal: Refusal | None
    retyping: bool
    may_appeal: bool = False
    appealing: bool = False


class Shown(Struct, frozen=True):
    """A Reveal. Where the viewer may not see its words, `words`, `references` and `seed` are empty."""

    lane: int
    number: int
    phase: str
    phase_number: int
    attempt: int
    seats: tuple[int, ...]
    missed: tuple[int, ...]
    reveal: RoundRevealed
    matched: bool
    ruled_same: bool | None
    times: dict[int, int]
    words: dict[int, str] = {}
    references: dict[int, Words] = {}
    seed: str | None = None


class LaneView(Struct, frozen=True):
    phase: str
    phase_number: int
    phase_seats: tuple[int, ...]
    number: int
    attempt: int
    open_spots: int
    clock_ms: int
    buzzer_ms: int | None
    answered: dict[int, bool]
    """For each seat in the open Round."""
    missed: tuple[int, ...]
    appealing: tuple[int, ...]


class View(Struct, frozen=True):
    setup: GameStarted
    seat: int | None
    lanes: tuple[LaneView, ...]
    standings: tuple[Standing, ...]
    scores: tuple[int, ...]
    settled_scores: tuple[int, ...]
    reveals: tuple[Shown, ...]
    prompt: Prompt | None
    hand: Words
    table: Words
    paused: bool
    pause_reason: str | None
    result: GameEnded | None
    share_text: str | None


def view(state: State, seat: int | None = None) -> View:
    """The game as a player knows it, or, without a seat, as the room does."""
    rules = rules_of(state)
    return View(
        setup=state.setup,
        seat=seat,
        lanes=tuple(_lane(state, index) for index in range(len(state.lanes))),
        standings=tuple(_standing(state, other) for other in state.seats),
        scores=state.scores,
        settled_scores=rules.settled_scores(state),
        reveals=tuple(_shown(played, _may_read(state, played, seat)) for played in state.history),
        prompt=None if seat is None else prompt_for(state, seat),
        hand=() if seat is None else state.cards.hands.get(seat, ()),
        table=state.cards.table,
        paused=state.paused,
        pause_reason=state.pause_reason,
        result=state.result,
        share_text=rules.share_text(state) if state.result else None,
    )


def prompt_for(state: State, seat: int) -> Prompt | None:
    """The seat's prompt, while it has a word to give and the game is not paused."""
    lane = state.lanes[state.lane_of(seat)]
    turn = lane.round.turns.get(seat) if lane.round else None
    if lane.round is None or turn is None or turn.done or state.paused:
        return None
    opened = lane.round.opened
    return Prompt(
        round=opened.round,
        seat=seat,
        references=opened.references[seat],
        seed=opened.seed,
        blocked=opened.blocked.get(seat, ()),
        used=lane.used.frozen,
        limit_ms=None if turn.retyping else state.limit_ms,
        spent_ms=turn.spent_ms,
        moves=turn.moves,
        refusal=turn.refusal.reason if turn.refusal else None,
        retyping=turn.retyping,
        may_appeal=turn.may_appeal,
        appealing=turn.appealing,
    )


def shared_prompts(state: State) -> list[Prompt]:
    """With slips, the room sees the prompt of everyone who has yet to give a word."""
    seats = state.seats if state.setup.venue == "slips" else ()
    return [prompt for seat in seats if (prompt := prompt_for(state, seat))]


def appeals(state: State) -> dict[int, str]:
    """For the facilitator alone: the word of each open appeal, by seat."""
    turns = [item for lane in state.lanes if lane.round for item in lane.round.turns.items()]
    return {seat: normalise(turn.refusal.text) for seat, turn in turns if turn.appealing and turn.refusal}


def _may_read(state: State, played: Played, seat: int | None) -> bool:
    opened = played.round.opened
    lane = state.lanes[opened.lane]
    if state.result:
        return True
    if rules_of(state).secret_lanes:
        return seat in lane.seats
    same_phase = (opened.phase, opened.phase_number) == (lane.phase.kind, lane.phase.number)
    return not (played.reveal.withheld and same_phase) or seat in played.round.turns


def _shown(played: Played, readable: bool) -> Shown:
    opened, words = played.round.opened, played.round.words
    return Shown(
        lane=opened.lane,
        number=opened.number,
        phase=opened.phase,
        phase_number=opened.phase_number,
        attempt=opened.attempt,
        seats=tuple(played.round.turns),
        missed=tuple(seat for seat in played.round.turns if seat not in words),
        reveal=played.reveal,
        matched=played.all_matched or bool(played.ruled_same),
        ruled_same=played.ruled_same,
        times={seat: turn.ms for seat, turn in played.round.turns.items() if turn.ms is not None},
        words=words if readable else {},
        references=opened.references if readable else {},
        seed=opened.seed if readable else None,
    )


def _lane(state: State, index: int) -> LaneView:
    lane = state.lanes[index]
    turns = lane.round.turns if lane.round else {}
    return LaneView(
        phase=lane.phase.kind,
        phase_number=lane.phase.number,
        phase_seats=lane.phase.seats,
        number=lane.revealed + 1,
        attempt=lane.phase.rounds + 1,
        open_spots=state.open_spots,
        clock_ms=lane.clock_ms,
        buzzer_ms=buzzer_ms(state, index),
        answered={seat: turn.done for seat, turn in turns.items()},
        missed=tuple(seat for seat, turn in turns.items() if turn.done and turn.word is None),
        appealing=lane.round.appealing if lane.round else (),
    )


def _standing(state: State, seat: int) -> Standing:
    phase = state.lanes[state.lane_of(seat)].phase
    if seat in state.left:
        return "left"
    if seat in state.eliminated:
        return "out"
    if seat in phase.safe:
        return "safe"
    return "pending" if seat in phase.seats else "watching"
