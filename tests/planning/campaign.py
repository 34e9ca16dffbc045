"""Three evenings of the friends, played from the plan as a facilitator would: to the clock, and updated in between."""

from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine.decide import play
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.games import BREAK_MINUTES, overhead_seconds
from meld_lab.decisions.planning.outlook import newer_briefing
from meld_lab.decisions.planning.running import drift
from meld_lab.simulation.table_time import ASSUMED, LONGEST_CLASSIC, seconds_taken
from meld_lab.store.roster import ai_players
from tests.decisions.friends import store_games

EVENINGS = 3


@contextmanager
def on_slips(rounds):
    """The driver's timed words become slips, put down in the order of their times. `rounds` gets each Round's times."""
    written = {}

    def translated(state, command, supply):
        if isinstance(command, c.Reveal):
            in_time = [
                seat
                for seat in sorted(written, key=lambda seat: written[seat].ms)
                if seat in state.lanes[0].round.words
            ]
            written.clear()
            return play(state, c.Reveal(order=tuple(in_time)), supply)
        if not isinstance(command, c.Submit):
            return play(state, command, supply)
        written[command.seat] = command
        if set(state.lanes[0].round.waiting) - set(written):
            return state, []
        limit = state.limit_ms or 10**6
        rounds.append([min(each.ms, limit) / 1000 for each in written.values()])
        state, events = play(state, c.AllIn(round(1000 * max(rounds[-1]))), supply)
        for seat, each in () if state.result or not state.lanes[0].round else written.items():  # The buzzer may go.
            state, more = play(state, c.Submit(seat, each.text, None) if each.ms <= limit else c.Miss(seat), supply)
            events += more
        if state.result or not state.lanes[0].round:
            written.clear()
        return state, events

    with patch("meld_lab.simulation.driver.play", translated):
        yield


def _played(store, friends, game, evening, position, venue):
    """The game, and its seconds at the table."""
    ai = [each.id for each in ai_players(store, game.ai)]
    arguments = (
        game.mode,
        game.settings,
        list(map(int, game.seats)),
        evening - 1,
        position,
        venue,
        ai,
        game.rated,
        LONGEST_CLASSIC,
    )
    if venue != "slips":
        played = friends.play(*arguments)
        return played, seconds_taken(played.state, venue, ASSUMED) + overhead_seconds(game, venue)
    with on_slips(rounds := []):
        played = friends.play(*arguments)
    seconds = sum(ASSUMED.of_a_round(venue, len(times), 0, max(times), 0) for times in rounds)
    return played, seconds + overhead_seconds(game, venue)


def play_the_plan(store, friends, venue, minutes=120, people=8):
    """Stores the games, and returns each evening's minutes."""
    everyone, taken = tuple(map(str, range(people))), []
    agenda = agendas.Agenda(newer_briefing(store, None), EVENINGS, minutes, venue)
    for evening in agenda.evenings:
        present, now, games = agendas.People(everyone, everyone, everyone if evening == 1 else ()), 1, []
        agenda = agendas.replanned(agenda, present)
        while slot := agenda.next_slot:
            now += 60 * BREAK_MINUTES * agenda.break_first
            agenda = agendas.started(agenda, now, [])
            position = sum(each.evening == evening and bool(each.games) for each in agenda.played)
            tables = [_played(store, friends, game, evening, position, venue) for game in slot.games]
            games, now = games + [played for played, _ in tables], now + max(seconds for _, seconds in tables)
            if drift(agenda, now):
                agenda = agendas.replanned(replace(agenda, resumes=agenda.minute(now)), present)
        store_games(store, games)
        taken.append(now / 60)
        agenda = agendas.briefed(agendas.next_evening(agenda), newer_briefing(store, None))
    return taken
