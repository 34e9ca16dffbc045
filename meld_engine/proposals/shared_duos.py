"""Duos in shared Rounds: all teams reveal together, and a team scores a point when its two words match."""

from meld_engine.events import RoundVoided, Seats
from meld_engine.modes.duos import Duos, teams_of_two
from meld_engine.modes.points import Points
from meld_engine.move import Move
from meld_engine.rules import Verdict
from meld_engine.settings import Settings
from meld_engine.state import Round, State
from meld_engine.text import taught
from meld_engine.wording import who


class SharedDuos(Points):
    name = "shared_duos"
    title = "Duos in shared Rounds"
    players = Duos.players
    settings = Duos.settings
    base = "duos"
    proposal = teams = True
    how_to_play = taught("D-3", "D-2 D-4", "U-4", "U-5 U-7 U-6")

    def sides(self, players: int, settings: Settings) -> tuple[Seats, ...]:
        return teams_of_two(players)

    def claims(self, state: State, played: Round, groups: tuple[Seats, ...]) -> dict[int, int]:
        """As in D-7, a team's match is as late as the later of its words."""
        return {
            team: max(played.times[seat] for seat in seats)
            for team, seats in enumerate(state.setup.sides)
            if any(set(seats) <= set(group) for group in groups)
        }

    def score(self, state: State, played: Round, groups: tuple[Seats, ...]) -> Verdict:
        teams = self.claims(state, played, groups)
        why = tuple(f"{who(state.setup.sides[team])} matched: 1 point." for team in teams)
        return Verdict(why or ("No team matched.",), dict.fromkeys(teams, 1))

    def leave(self, move: Move, seat: int) -> None:
        """The teammate is out too, so a Round that they are in starts again."""
        current = move.state.lanes[0].round
        if current and set(current.turns) != set(self.in_round(move.state, 0)):
            move.emit(RoundVoided(current.id, "left"))
        super().leave(move, seat)
