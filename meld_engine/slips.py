"""Slips: everyone writes at once, and the facilitator types the words in.

There are no Timestamps. Where First-to-Type decides, the order in which the slips came down stands in for them.
"""

from msgspec.structs import replace

from meld_engine import events as e
from meld_engine import rounds
from meld_engine.endings import buzzer_ms
from meld_engine.errors import IllegalMove
from meld_engine.move import Move
from meld_engine.registry import mode_named, rules_of
from meld_engine.rules import Rules
from meld_engine.state import Round, State
from meld_engine.supply import Supply


def obstacle(mode: str) -> str | None:
    """Why the mode cannot be played with slips, if it cannot."""
    rules = mode_named(mode)
    if rules.secret_lanes:
        return (
            f"In {rules.title} each team races on its own clock and sees only its own words, which one shared screen "
            "cannot give. Play it on phones or one keyboard, or choose Duos in shared Rounds."
        )
    if rules.cards:
        return f"In {rules.title} each player has a secret hand of cards. Play it on one keyboard or phones."
    return None


def all_in(move: Move, rules: Rules, ms: int) -> None:
    state = move.state
    current = rounds.current_round(state, 0)
    if state.setup.venue != "slips" or current.written_ms is not None or ms < 0:
        raise IllegalMove("No slips are being written.")
    ms = min(ms, state.limit_ms or ms)
    move.emit(e.SlipsCollected(current.id, ms))
    if rounds.too_late(state, rules, current, ms):
        rounds.reveal(move, rules, 0, ms)  # It is voided, so nobody need type its words.


def buzzer(move: Move, rules: Rules) -> None:
    state = move.state
    between = not any(lane.round for lane in state.lanes)
    if state.setup.venue not in ("slips", "scripted") or not between or (ms := buzzer_ms(state)) is None:
        raise IllegalMove("This game has no Timer to run out now.")
    move.emit(e.ClockRanOut(ms))
    rules.proceed(move, 0, None)


def contenders(state: State, supply: Supply, order: e.Seats = ()) -> e.Seats:
    """Whose slips must still be put in order, after those in `order`, before the answered Round can be judged.

    The Round is judged with each slip first and last, so this holds for any variant in which speed decides.
    """
    current, rules = rounds.current_round(state, 0), rules_of(state)
    if state.setup.venue != "slips" or current.waiting or rounds.too_late(state, rules, current):
        return ()
    if len(set(order)) < len(order) or not set(order) <= current.words.keys():
        raise IllegalMove("The order may name only players who have a word, each once.")
    groups = rounds.groups_of(Move(state, supply), current)

    def awarded(*rest: int) -> object:
        verdict = rules.judge(Move(state, supply), replace(current, order=(*order, *rest)), groups)
        return verdict.points, current.words.keys() & verdict.safe  # Those without a word go by lot.

    def matters(seat: int) -> bool:
        return any(awarded(seat, *others) != awarded(*others, seat) for others in _rotations(current, (*order, seat)))

    outcomes = [awarded(*rest) for rest in _rotations(current, order)]
    if all(each == outcomes[0] for each in outcomes):  # As in most Rounds, and this is the quick way to tell.
        return ()
    return tuple(seat for seat in current.words if seat not in order and matters(seat))


def _rotations(current: Round, placed: e.Seats) -> list[list[int]]:
    rest = [seat for seat in current.words if seat not in placed]
    return [rest[first:] + rest[:first] for first in range(len(rest))]
