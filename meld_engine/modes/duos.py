"""Duos: teams of two race to complete Legs, each on its own clock and with its own used words (D-1 to D-8).

A team is a lane and a side. Lanes may be played in any order, so a team can run ahead of the instant at which the
game turns out to end; its later Rounds are then voided, which makes the result the same in every order.
"""

from itertools import takewhile

from meld_engine import events as e
from meld_engine import sudden_death
from meld_engine.endings import buzzer_cut_off, out_of_time, reaches_target
from meld_engine.move import Move
from meld_engine.rules import Rules, Step, Verdict
from meld_engine.settings import ARENA, Settings, endings
from meld_engine.state import Played, Round, State
from meld_engine.sudden_death import SUDDEN_DEATH, members, still_playing
from meld_engine.text import taught
from meld_engine.wording import who


def teams_of_two(players: int) -> tuple[e.Seats, ...]:
    return tuple((seat, seat + 1) for seat in range(0, players, 2))


class Duos(Rules):
    name = "duos"
    title = "Duos"
    family = "arena"
    players = range(4, 11, 2)  # D-1
    settings = (*endings(7, (1, 30)), *ARENA)
    base = "duos"
    scored = teams = sudden_death = True
    secret_lanes = True  # D-1
    how_to_play = taught("D-3", "D-4", "D-2", "U-4", "U-5 U-7 U-6")

    def lanes(self, players: int) -> tuple[e.Seats, ...]:
        return teams_of_two(players)

    def sides(self, players: int, settings: Settings) -> tuple[e.Seats, ...]:
        return teams_of_two(players)

    def begin(self, move: Move) -> None:
        self._start_together(move, tuple(range(len(move.state.lanes))), "leg", 1)

    def between_rounds(self, state: State, lane: int) -> Step | None:
        return Step("open", lane) if lane in _racing(state) else None  # D-2

    def cut_off(self, state: State, lane: int) -> tuple[int, e.VoidReason] | None:
        buzzer, finish = buzzer_cut_off(state, lane), _finish_ms(state)
        return buzzer if finish is None else (finish + 1, "after_end")

    def score(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        team = who(played.turns)
        if not groups:
            return Verdict((f"No match for {team}. Their Leg goes on.",))
        return Verdict((f"{team} completed a Leg: 1 point.",), {played.opened.lane: 1})  # D-4

    def break_tie(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        """Teams share no Round, so `proceed` names the winner once every clock has passed the first match."""
        team = who(played.turns)
        why = f"{team} matched. They win unless another team is faster." if groups else f"No match for {team}."
        return Verdict((why,))

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        state = move.state
        phase = state.lanes[lane].phase
        if played and played.all_matched and phase.kind == "leg" and not reaches_target(state, state.scores[lane]):
            move.emit(e.PhaseBegan(lane, "leg", phase.number + 1, phase.seats))  # D-3, D-4
        self._settle_if_over(move)

    def leave(self, move: Move, seat: int) -> None:
        """The team keeps its points and plays no more Legs."""
        if current := move.state.lanes[move.state.lane_of(seat)].round:
            move.emit(e.RoundVoided(current.id, "left"))
        state = move.state
        staying = still_playing(state, _in_race(state))
        if _tie_break_number(state) and len(staying) == 1 and not _finishers(state):
            sudden_death.walkover(move, staying)
        else:
            self._settle_if_over(move)

    def stop(self, move: Move, reason: str, why: str) -> None:
        _void_after(move, _settled_ms(move.state))
        super().stop(move, reason, why)

    def settled_scores(self, state: State) -> tuple[int, ...]:
        early = _revealed_after(state, _settled_ms(state))
        return tuple(
            score - sum(played.reveal.points.get(team, 0) for played in early)
            for team, score in enumerate(state.scores)
        )

    def _start_together(self, move: Move, teams: e.Seats, kind: str, number: int) -> None:
        """D-4, D-7: one Seed that none of the teams has used, and clocks that start together."""
        lanes = move.state.lanes
        seed, general = self.fresh_seed(move, frozenset[str]().union(*(lanes[team].used for team in teams)))
        for team in teams:
            move.emit(e.PhaseBegan(team, kind, number, lanes[team].seats, 0, seed, general, reset_clock=True))

    def _settle_if_over(self, move: Move) -> None:
        """D-6, D-7: once every team's clock has passed the end, the race is decided."""
        if _settled_ms(move.state) is not None:
            return
        finish, tie_break = _finish_ms(move.state), _tie_break_number(move.state)
        move.void_open_rounds("after_end")
        _void_after(move, finish)
        state = move.state
        if not tie_break:
            reason = "left" if not still_playing(state, _in_race(state)) else "timer" if finish is None else "target"
            tied = sudden_death.end_or_tie(move, reason)
        else:
            first = tuple(_finishers(state))
            tied = still_playing(state, first)
            if not first:
                sudden_death.draw(move, sudden_death.leaders(state) if tie_break == 1 else _in_race(state))
            elif len(first) == 1:
                sudden_death.finish(move, first, SUDDEN_DEATH, f"{who(members(state, first))} won in sudden death.")
            elif len(tied) < 2:
                sudden_death.walkover(move, tied or first)
        if len(tied) > 1:
            self._start_together(move, tied, SUDDEN_DEATH, tie_break + 1)


def _tie_break_number(state: State) -> int:
    """0 in the main race, 1 in sudden death, and one more for each replay of it."""
    return max((lane.phase.number for lane in state.lanes if lane.phase.kind == SUDDEN_DEATH), default=0)


def _in_race(state: State) -> e.Seats:
    tie_break = _tie_break_number(state)
    return tuple(
        team
        for team, lane in enumerate(state.lanes)
        if not tie_break or (lane.phase.kind == SUDDEN_DEATH and lane.phase.number == tie_break)
    )


def _finishers(state: State) -> dict[int, Played]:
    """The teams whose last match ended their race, with that Round. After any other match a new Leg has begun."""
    last = {team: state.lanes[team].phase.last for team in _in_race(state)}
    return {team: played for team, played in last.items() if played and played.all_matched}


def _finish_ms(state: State) -> int | None:
    return min((played.end_ms for played in _finishers(state).values()), default=None)


def _closing_ms(state: State) -> int | None:
    """The time from which no Round opens: the finish, or 1 ms later if its Round took no time, so others can tie."""
    ends = [max(played.end_ms, played.round.opened.clock_ms + 1) for played in _finishers(state).values()]
    return min(ends, default=None)


def _racing(state: State) -> list[int]:
    """The teams that have a Round to play before the end."""
    closing, cap = _closing_ms(state), state.number("stalemate_cap")
    return [
        team
        for team in still_playing(state, _in_race(state))
        if (closing is None or state.lanes[team].clock_ms < closing)
        and not out_of_time(state, team)
        and not (state.lanes[team].phase.kind == SUDDEN_DEATH and state.lanes[team].phase.rounds >= cap)
    ]


def _settled_ms(state: State) -> int | None:
    """The clock of the racing team furthest behind: all before it is final. None once no team is racing."""
    return None if state.result else min((state.lanes[team].clock_ms for team in _racing(state)), default=None)


def _revealed_after(state: State, instant: int | None) -> list[Played]:
    if instant is None:
        return []
    tie_break, closing = _tie_break_number(state), _closing_ms(state)

    def in_this_race(played: Played) -> bool:
        opened = played.round.opened
        return tie_break == (opened.phase_number if opened.phase == SUDDEN_DEATH else 0)

    return [
        played
        for played in reversed(list(takewhile(in_this_race, reversed(state.history))))
        if played.end_ms > instant or (closing is not None and played.round.opened.clock_ms >= closing)
    ]


def _void_after(move: Move, instant: int | None) -> None:
    for played in _revealed_after(move.state, instant):
        move.emit(e.RoundVoided(played.round.id, "after_end"))
