"""Points: everyone plays every Round, and bigger matches score more (P-1 to P-7, OO-1 to OO-8)."""

from meld_engine import events as e
from meld_engine import sudden_death
from meld_engine.endings import buzzer_cut_off, out_of_time, reaches_target
from meld_engine.errors import MeldError
from meld_engine.move import Move
from meld_engine.rules import Rules, Verdict
from meld_engine.scoring import first_to_type, word_points
from meld_engine.settings import ARENA, Setting, Settings, endings
from meld_engine.state import Played, Round, State
from meld_engine.sudden_death import SUDDEN_DEATH, members, still_playing
from meld_engine.text import taught
from meld_engine.wording import count, who

ODD_ONE_OUT = Setting(
    "odd_one_out",
    "Odd One Out",
    "off",
    "Lone words score when others match: instead of Match groups (Replace), or as well (Bonus).",
    choices={"off": "Off", "replace": "Replace", "bonus": "Bonus"},
    badge=True,
    scoring=True,
)
LONE_POINTS = Setting(
    "lone_points",
    "A lone player scores",
    "one",
    "What a lone word is worth in a herded Round.",
    choices={"one": "1 point", "group": "The largest Match group minus 1"},
    only_if=("odd_one_out", ("replace", "bonus")),
    open_rule=True,
)
GROUP_SCORE = Setting(
    "group_score",
    "Group score",
    "others",
    "What each member of a Match group scores. Four on one word get 3, 1 or 6 each.",
    choices={"others": "1 for each other player", "flat": "1 for any match", "pairs": "1 for each pair in the group"},
    only_if=("odd_one_out", ("off", "bonus")),
    scoring=True,
    house_rule=True,
)


class Points(Rules):
    name = "points"
    title = "Points"
    family = "arena"
    players = range(2, 11)  # P-1
    settings = (*endings(20, (5, 100)), ODD_ONE_OUT, LONE_POINTS, *ARENA, GROUP_SCORE)
    base = "points"
    scored = sudden_death = True
    how_to_play = taught("OO-1 A-4 A-6 OO-6", "A-7", "OO-5 OO-4", "U-4", "U-5 U-7 U-6")

    def check(self, players: int, settings: Settings) -> None:
        super().check(players, settings)
        if settings.get("odd_one_out", "off") != "off" and players < 3:  # OO-1
            raise MeldError("Odd One Out needs at least 3 players. Add a player or turn it off.")

    def warning(self, players: int, settings: Settings) -> str | None:
        if players == 2:
            return "Two players always score together, so this game always ties and sudden death decides it."
        if players == 3 and settings.get("odd_one_out") == "bonus":
            return "With Bonus, three players score alike unless someone misses, so this game will tie."
        return None

    def cut_off(self, state: State, lane: int) -> tuple[int, e.VoidReason] | None:
        return buzzer_cut_off(state, lane)

    def speed_decides(self, state: State) -> bool:
        return state.phase.kind == SUDDEN_DEATH

    def break_tie(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        first, lead = first_to_type(self.claims(state, played, groups), 1)  # A-9, OO-7
        if lead == 0:
            return Verdict(("A dead heat, so the Round is replayed.",), replay=True)
        if not first:
            return Verdict(("Nobody matched.",))
        winners = members(state, first)
        return Verdict((f"{who(winners)} matched first{played.by(lead)}.",), safe=winners)

    def score(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        if not groups:  # OO-3: not herded
            return Verdict(("Nobody matched, so nobody scores.",))
        odd_one_out = state.choice("odd_one_out")
        scoring = odd_one_out, state.choice("group_score"), state.choice("lone_points")
        if odd_one_out == "replace":  # OO-4
            points, why = {}, [f"{who(group)} matched, which scores nothing." for group in groups]
        else:  # P-3, OO-5
            points = {seat: word_points(len(group), len(groups[0]), *scoring) for group in groups for seat in group}
            why = [f"{who(group)} matched: {count(points[group[0]], 'point')} each." for group in groups]
        lone = [seat for seat in played.words if not any(seat in group for group in groups)]  # OO-2
        if odd_one_out != "off" and lone:
            worth = word_points(1, len(groups[0]), *scoring)
            points |= dict.fromkeys(lone, worth)
            why.append(f"{who(lone)} stood alone: {count(worth, 'point')}{' each' if len(lone) > 1 else ''}.")
        return Verdict(tuple(why), points)

    def claims(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> dict[int, int]:
        """In sudden death: the sides that matched, each with the Timestamp that counts for it."""
        times = played.times
        return {seat: times[seat] for group in groups for seat in group}

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        state = move.state
        if state.phase.kind != SUDDEN_DEATH:  # P-4
            if reaches_target(state, max(state.scores)):
                _end_or_start_sudden_death(move, "target")
            elif out_of_time(state, 0):
                _end_or_start_sudden_death(move, "timer")
        elif state.phase.safe:
            winner = state.setup.sides.index(state.phase.safe)
            sudden_death.finish(move, (winner,), SUDDEN_DEATH, f"{who(state.phase.safe)} won in sudden death.")
        elif state.phase.rounds >= state.number("stalemate_cap"):
            sudden_death.draw(move, sudden_death.leaders(state))

    def in_round(self, state: State, lane: int) -> e.Seats:
        """P-2: everyone who still plays."""
        return members(state, _playing(state))

    def leave(self, move: Move, seat: int) -> None:
        """A leaver keeps their score and placing, but cannot play sudden death. With too few left, the game ends."""
        playing = _playing(move.state)
        lone_can_score = len(playing) > 2 or move.state.phase.kind == SUDDEN_DEATH
        if len(playing) > 1 and (lone_can_score or move.state.setting("odd_one_out") in (None, "off")):  # OO-1
            return
        move.void_open_rounds("left")
        if move.state.phase.kind == SUDDEN_DEATH:
            sudden_death.walkover(move, playing)
        else:
            _end_or_start_sudden_death(move, "left")


def _playing(state: State) -> e.Seats:
    return still_playing(state, [side for side, seats in enumerate(state.setup.sides) if seats[0] in state.phase.seats])


def _end_or_start_sudden_death(move: Move, reason: str) -> None:
    if tied := sudden_death.end_or_tie(move, reason):  # P-5
        move.emit(e.PhaseBegan(0, SUDDEN_DEATH, 1, members(move.state, tied), reset_clock=True))
