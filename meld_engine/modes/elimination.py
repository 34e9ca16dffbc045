"""Elimination: match to be Safe, Stage by Stage, until two play the Final (E-1 to E-10)."""

from meld_engine import events as e
from meld_engine.move import Move
from meld_engine.rules import Rules, Verdict
from meld_engine.scoring import first_to_type, places_by
from meld_engine.settings import ARENA, Setting
from meld_engine.state import Played, Round, State
from meld_engine.text import taught
from meld_engine.wording import count, who

QUOTA = Setting("quota", "Quota (out per Stage)", 2, "Fewer if that would leave under two.", (1, 3), unit="players")
FINAL = Setting(
    "final",
    "Final",
    "first_to_type",
    "Who wins when the two finalists match.",
    choices={"first_to_type": "The faster wins", "shared": "Both win"},
    house_rule=True,
)
_TIE = Verdict(("A dead heat for the last spot, so the Round is replayed.",), replay=True)


class Elimination(Rules):
    name = "elimination"
    title = "Elimination"
    family = "arena"
    players = range(3, 11)  # E-1
    settings = (QUOTA, *ARENA, FINAL)
    base = "elimination"
    eliminates = True
    how_to_play = taught("A-4 A-6", "E-4", "E-2", "E-7", "U-4", "U-5 U-7 U-6")

    def begin(self, move: Move) -> None:
        """E-2, E-3, E-5: the next Stage, or the Final (E-6)."""
        state = move.state
        active = tuple(seat for seat in state.seats if seat not in state.eliminated)
        if len(active) == 2:
            move.emit(e.PhaseBegan(0, "final", state.phase.number + 1, active, spots=1))
        else:
            quota = min(state.number("quota"), len(active) - 2)
            move.emit(e.PhaseBegan(0, "stage", state.phase.number + 1, active, spots=len(active) - quota))

    def speed_decides(self, state: State) -> bool:
        return not _is_shared_final(state)

    def judge(self, move: Move, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        state, times = move.state, played.times
        if groups and _is_shared_final(state):
            return Verdict(("A match!",), safe=groups[0])
        spots = state.open_spots
        safe, lead = first_to_type({seat: times[seat] for group in groups for seat in group}, spots)  # E-4
        if state.phase.kind == "final":
            return _judge_final(played, safe, lead)
        if lead == 0:
            return _TIE
        why = _claims(groups, safe)
        if lead:
            why.append(f"{who(safe[-1:])} took the last spot{played.by(lead).removeprefix(',')}.")
        if len(safe) < spots and state.phase.rounds + 1 >= state.number("stalemate_cap"):
            return _judge_stalemate(move, played, safe, spots - len(safe), why)
        if len(safe) < spots:
            why.append(f"{count(spots - len(safe), 'spot')} left.")
        return Verdict(tuple(why), safe=safe)

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        state = move.state
        if state.open_spots:
            return
        if state.phase.kind == "final":  # E-7
            _end_with_winners(move, state.phase.safe, "final", f"{who(state.phase.safe)} won the Final.")
        else:  # E-4, step 4
            move.emit(e.PlayersEliminated(self.in_round(state, 0), state.phase.number))
            self.begin(move)

    def leave(self, move: Move, seat: int) -> None:
        """A leaver is eliminated in this Stage and counts toward its Quota."""
        phase = move.state.phase
        if seat in move.state.eliminated:  # E-10: a spectator
            return
        if phase.kind == "final":
            winner = next(other for other in phase.seats if other != seat)
            _end_with_winners(move, (winner,), "walkover", f"{{{seat}}} left, so {{{winner}}} won by walkover.")
            return
        move.emit(e.PlayersEliminated((seat,), phase.number))
        if len(self.in_round(move.state, 0)) <= move.state.open_spots:
            move.void_open_rounds("left")
            self.begin(move)


def _is_shared_final(state: State) -> bool:
    return state.phase.kind == "final" and state.setting("final") == "shared"


def _claims(groups: tuple[e.Seats, ...], safe: e.Seats) -> list[str]:
    if not groups:
        return ["Nobody matched."]
    claimed = f"claimed {count(len(safe), 'safe spot')}."
    if len(groups) == 1 and len(safe) == len(groups[0]):
        return [f"{who(sorted(safe))} matched and {claimed}"]
    claimers = "They" if len(safe) == sum(map(len, groups)) else who(sorted(safe))
    return [*(f"{who(group)} matched." for group in groups), f"{claimers} {claimed}"]


def _judge_final(played: Round, first: e.Seats, lead: int | None) -> Verdict:
    """E-6, E-7. The Final has no cap."""
    if lead is None:
        return Verdict(("No match. The Final goes on.",))
    if lead == 0:
        return Verdict(("A match, and a dead heat: the Round is replayed.",), replay=True)
    verb = "typed" if played.order is None else "wrote"
    return Verdict((f"A match! {who(first)} {verb} it first{played.by(lead)}.",), safe=first)


def _judge_stalemate(move: Move, played: Round, safe: e.Seats, spots: int, why: list[str]) -> Verdict:
    """E-9: the earliest words take the open spots. Those who missed rank last, by lot."""
    fastest, lead = first_to_type({seat: ms for seat, ms in played.times.items() if seat not in safe}, spots)
    if lead == 0:
        return _TIE
    why.append("The stalemate cap is reached.")
    if fastest:
        why.append(f"{who(fastest)} went through on speed{played.by(lead)}.")
    by_lot: e.Seats = ()
    if len(fastest) < spots:
        order = tuple(move.supply.shuffled([seat for seat, turn in played.turns.items() if turn.word is None]))
        move.emit(e.LotsDrawn(played.id, order))
        by_lot = order[: spots - len(fastest)]
        why.append(f"{who(by_lot)} went through by lot.")
    return Verdict(tuple(why), safe=safe + fastest + by_lot)


def _end_with_winners(move: Move, winners: e.Seats, reason: str, why: str) -> None:
    """E-8: the later a player went out, the higher they are placed."""
    state = move.state
    final = state.phase.number
    lasted = [final + 1 if seat in winners else state.eliminated.get(seat, final) for seat in state.seats]
    move.end("won", reason, why, places_by(lasted))
