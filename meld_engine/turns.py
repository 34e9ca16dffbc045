"""One player's part in a Round: their tries, refusals and misses (U-2, U-3, U-7, U-8, TH-3)."""

from meld_engine import events as e
from meld_engine.errors import IllegalMove
from meld_engine.move import Move
from meld_engine.rounds import current_round
from meld_engine.rules import Rules
from meld_engine.state import Round, State, Turn
from meld_engine.words import normalise

MAX_STORED_TEXT = 200  # Well above the longest answer, so that only junk is cut.


def start_turn(move: Move, seat: int) -> None:
    current, turn = _running_turn(move.state, seat)
    if turn.started:
        raise IllegalMove("That turn has already started.")
    move.emit(e.TurnStarted(current.id, seat, _seen_early(move.state, current, seat)))


def interrupt(move: Move, seat: int, reason: str, ms: int) -> None:
    current, turn = _open_turn(move.state, seat)
    if not turn.appealing:  # An appeal has stopped the clock already.
        move.emit(e.TurnInterrupted(current.id, seat, reason, ms))


def mark_away(move: Move, seat: int) -> None:
    current, _ = _open_turn(move.state, seat)
    move.emit(e.TurnAway(current.id, seat))


def submit(move: Move, rules: Rules, seat: int, text: str, ms: int | None) -> None:
    state = move.state
    current, turn = _running_turn(state, seat)
    limit = state.limit_ms
    if turn.retyping or state.setup.venue == "slips":
        ms = turn.ms
    elif (ms is None and limit) or (ms is not None and ms < 0):
        raise IllegalMove("A word needs a Timestamp of zero or more.")
    elif ms is not None and limit and ms >= limit:  # at the very limit it is a miss
        move.emit(e.TurnMissed(current.id, seat, limit))
        return
    word = rules.read(state, text)
    base = move.base(word)
    refusal = _refusal(move, rules, current, seat, text, word, base or word) if word else "invalid"
    if word and not refusal:
        move.emit(e.WordAccepted(current.id, seat, _storable(text), word, ms, base=base))
    else:
        masked = "*" * len(text) if refusal == "filtered" else move.supply.mask(text)
        move.emit(e.WordRefused(current.id, seat, _storable(masked), refusal or "invalid", ms))


def miss(move: Move, rules: Rules, seat: int) -> None:
    current, turn = _running_turn(move.state, seat)
    slips = move.state.setup.venue == "slips"
    if (turn.retyping and not slips) or not rules.may_miss(move.state):
        raise IllegalMove("This turn has no timer to run out. Type a word, or void the Round.")
    move.emit(e.TurnMissed(current.id, seat, None if slips else move.state.limit_ms))


def appeal(move: Move, seat: int, ms: int) -> None:
    current, turn = _open_turn(move.state, seat)
    if not turn.may_appeal:
        raise IllegalMove("Only a word just refused as off-Theme can be appealed, and only once a turn.")
    limit = move.state.limit_ms
    if limit and ms >= limit and not turn.retyping:
        move.emit(e.TurnMissed(current.id, seat, limit))
    else:
        move.emit(e.RefusalAppealed(current.id, seat, max(ms, 0)))


def uphold(move: Move, seat: int) -> None:
    current, turn = _open_turn(move.state, seat)
    if not turn.appealing:
        raise IllegalMove("That player has no appeal open.")
    move.emit(e.TurnInterrupted(current.id, seat, "appeal", turn.spent_ms))


def overrule(move: Move, rules: Rules, seat: int) -> None:
    current, turn = _open_turn(move.state, seat)
    refused = turn.refusal
    word = rules.read(move.state, refused.text) if refused and refused.reason == "off_theme" else None
    if not (refused and word):
        raise IllegalMove("Only a word just refused as off-Theme can be allowed.")
    move.emit(e.RefusalOverruled(current.id, seat))
    move.emit(e.WordAccepted(current.id, seat, refused.text, word, refused.ms, base=move.base(word)))


def allow_retype(move: Move, seat: int) -> None:
    current = current_round(move.state, move.state.lane_of(seat))
    a_slip = move.state.setup.venue == "slips" and seat in current.turns and seat not in current.waiting
    if seat not in current.words and not a_slip:  # The facilitator may also have taken a slip for a miss.
        raise IllegalMove("That player has no word to retype.")
    move.emit(e.RetypeAllowed(current.id, seat))


def _open_turn(state: State, seat: int) -> tuple[Round, Turn]:
    current = current_round(state, state.lane_of(seat))
    turn = current.turns.get(seat)
    if turn is None:
        raise IllegalMove("That player is not in this Round.")  # E-10
    if turn.done:
        raise IllegalMove("That player's turn is over: the first accepted word is final.")
    return current, turn


def _running_turn(state: State, seat: int) -> tuple[Round, Turn]:
    current, turn = _open_turn(state, seat)
    if turn.appealing:
        raise IllegalMove("That turn waits for the facilitator to rule on its appeal.")
    return current, turn


def _refusal(move: Move, rules: Rules, current: Round, seat: int, text: str, word: str, base: str) -> e.Refusal | None:
    """Only revealed words are used, so a refusal never hints at another player's unrevealed one."""
    state = move.state
    if move.supply.blocks(word) or (text != word and move.supply.blocks(normalise(text))):
        return "filtered"
    used = state.lanes[current.opened.lane].used
    if rules.repeats(word, used) or (base != word and base in used):
        return "repeat"
    blocked = current.opened.blocked.get(seat, ())
    if word in blocked or (blocked and base in (move.base(each) or each for each in blocked)):
        return "blocked"
    if not (theme := state.theme) or (check := state.setting("theme_check")) == "table":
        return None
    fits = move.supply.listed if check == "list" else move.supply.fits
    return None if fits(word, theme) else "off_theme"


def _storable(text: str) -> str:
    text = text[:MAX_STORED_TEXT]
    return text if text.isascii() else text.encode(errors="replace").decode()


def _seen_early(state: State, current: Round, seat: int) -> bool:
    """Whether the player could know a reference before their prompt: from the room's screen, or an earlier prompt."""
    references = set(current.opened.references[seat])
    earlier = [played.round for played in state.history]
    earlier += [voided for voided in state.voided if seat in voided.turns and voided.turns[seat].moves]
    seen = {word for other in earlier for word in other.opened.references.get(seat, ())}.union(state.cards.table)
    if len(state.lanes) == 1:  # With several lanes the room is shown no words.
        seen.update(
            word for played in state.history if not played.reveal.withheld for word in played.round.words.values()
        )
    return not references.isdisjoint(seen)
