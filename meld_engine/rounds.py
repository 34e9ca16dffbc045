"""The standard Round: it opens, everyone answers in secret, and it is revealed or voided (U-1)."""

from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.errors import IllegalMove
from meld_engine.move import Move
from meld_engine.rules import Rules, Step, Verdict
from meld_engine.scoring import match_groups
from meld_engine.state import Round, State


def open_round(move: Move, rules: Rules, index: int) -> None:
    state = move.state
    lane = state.lanes[index]
    if lane.round or rules.between_rounds(state, index) != Step("open", index):
        raise IllegalMove("No Round can open now.")
    references = rules.references(move, index, rules.in_round(state, index))
    move.emit(
        e.RoundOpened(
            round=state.opened + 1,
            lane=index,
            number=lane.revealed + 1,
            phase=lane.phase.kind,
            phase_number=lane.phase.number,
            attempt=lane.phase.rounds + 1,
            clock_ms=lane.clock_ms,
            references=references.by_seat,
            seed=references.seed,
            general_seed=references.general_seed,
            blocked=rules.blocked(move, index, references),
            seed_base=move.base(references.seed),
        )
    )


def current_round(state: State, lane: int) -> Round:
    current = state.lanes[lane].round
    if current is None:
        raise IllegalMove("No Round is open.")
    return current


def reveal(move: Move, rules: Rules, lane: int, waited_ms: int, order: e.Seats = ()) -> None:
    state = move.state
    current = current_round(state, lane)
    if current.appealing:
        raise IllegalMove("The Reveal waits for the facilitator to rule on an appeal.")
    length = _length_ms(state, current, waited_ms)
    if reason := too_late(state, rules, current, waited_ms):
        move.emit(e.RoundVoided(current.id, reason, length))
        rules.proceed(move, lane, None)
        return
    if current.waiting:
        raise IllegalMove("The Reveal waits until everyone has answered.")
    if state.setup.venue == "slips":
        current = replace(current, order=order)
    groups = groups_of(move, current)
    verdict = rules.judge(move, current, groups)
    withheld = _gives_prompt_away(state, rules, current, verdict)
    awarded = verdict.points, verdict.safe, verdict.replay
    move.emit(e.RoundRevealed(current.id, length, groups, *awarded, withheld, verdict.why, current.order or ()))
    rules.proceed(move, lane, move.state.history[-1])


def groups_of(move: Move, current: Round) -> tuple[e.Seats, ...]:
    words = current.words
    if move.state.setting("matching") == "forms":
        words = {seat: move.supply.base_form(word) for seat, word in words.items()}
    return match_groups(words)


def too_late(state: State, rules: Rules, current: Round, waited_ms: int = 0) -> e.VoidReason | None:
    """Why the Round does not count, if its Reveal comes at or after the game's end."""
    cut_off = rules.cut_off(state, current.opened.lane)
    end = current.opened.clock_ms + (_length_ms(state, current, waited_ms) or 0)
    return cut_off[1] if cut_off and end >= cut_off[0] else None


def _length_ms(state: State, current: Round, waited_ms: int) -> int | None:
    """Until the slowest accepted word, or the whole Round Timer if anyone missed."""
    if current.waiting:
        return waited_ms
    if state.setup.venue == "slips" and current.written_ms is None:
        return None
    times = [current.written_ms]
    times += [state.limit_ms if turn.word is None else turn.ms for turn in current.turns.values()]
    return max((ms for ms in times if ms is not None), default=None)


def _gives_prompt_away(state: State, rules: Rules, current: Round, verdict: Verdict) -> bool:
    """Whether the room would read the next references off this Reveal, in a race where a head start decides."""
    if not (state.setup.hide_reveals and rules.speed_decides(state)):
        return False
    staying = tuple(seat for seat in current.turns if seat not in verdict.safe)
    return len(staying) > 1 and bool(rules.sources(staying[0], staying))
