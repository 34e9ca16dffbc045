"""Three evenings of the same friends, played from the plan or by cycling through the modes."""

import random
from datetime import date, timedelta
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.decisions.board import board
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.games import (
    CHANGEOVER_SECONDS,
    PlannedGame,
    Slot,
    minutes_for,
    rating_seconds,
    table_sizes,
)
from meld_lab.decisions.planning.outlook import briefing
from meld_lab.decisions.planning.prospects import prospects
from meld_lab.simulation.driver import play_game
from meld_lab.simulation.table_time import ASSUMED, LONGEST_CLASSIC, seconds_taken
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.roster import ai_players
from tests.decisions.friends import Seating, _Friend, store_games

EVENINGS = 3
CYCLE = ("classic_pair", "triangles", "elimination", "points", "duos")
"""The written modes but for Medium, which no card is about."""


class Outcome(NamedTuple):
    settled: set[str]
    wrong: set[str]
    """Rated cards that settled on a change. No setting moves the friends' marks, so the written rule should stand."""
    rated: int
    """How many rated cards settled."""
    minutes: float
    games: int
    forecast: float = 0


class Campaign:
    def __init__(self, store, friends, one_keyboard):
        self.store, self.friends, self.one_keyboard = store, friends, one_keyboard
        self.chance = random.Random(int(friends.chance.integers(2**32)))
        self.played, self.seconds = [], 0

    def come(self):
        """Of a pool of 20, twelve come to an evening."""
        pool = self.friends.pool
        return tuple(sorted(f"Friend {who}" for who in self.chance.sample(range(pool), min(pool, 12))))

    def play(self, slot):
        """Returns the seconds that it took, by the same measure for both kinds of evening."""
        return max(self._play(game, slot.evening - 1) for game in slot.games)

    def _play(self, game, evening):
        friends, position = self.friends, 1 + sum(each[0].evening == evening for each in self.played)
        seating = Seating(evening, position, [int(name.split()[1]) for name in game.seats])
        form, ideas = friends.form(seating._replace(position=min(position, 15))), self.chance.random()
        players = [_Friend(friends.common[who] * form[0], friends.pace[who] * form[1], ideas) for who in seating.people]
        ai = tuple(range(game.people, game.people + game.ai))
        seats = (*game.seats, *(each.id for each in ai_players(self.store, game.ai)))
        start = c.Start(game.mode, seats, game.settings, "hot_seat" if self.one_keyboard else "room", ai)
        day = date(2026, 3, 2) + timedelta(7 * evening)
        state, events = play_game(start, players + players[: game.ai], self.chance, day, _stop_long_classic)
        marks = friends.marks(seating._replace(position=min(position, 15))) if game.rated else []
        self.played.append((seating, state, events, marks))
        overhead = CHANGEOVER_SECONDS + rating_seconds(game, self.one_keyboard)
        return seconds_taken(state, "hot_seat" if self.one_keyboard else "room", ASSUMED) + overhead

    def look(self, evening):
        store_games(self.store, [each for each in self.played if each[0].evening == evening - 1])
        with Reader.of(self.store, Filters()) as reader:
            found = board(reader)
            return found, briefing(reader, found)

    def outcome(self, found, forecast=0):
        rated = [each for each in found.findings if each.settled and each.card.rated]
        settled = {each.card.name for each in found.findings if each.settled}
        wrong = {each.card.name for each in rated if each.verdict == "change"}
        return Outcome(settled, wrong, len(rated), self.seconds / 60, len(self.played), forecast)


def _stop_long_classic(state):
    return c.End() if MODES[state.setup.mode].ends_on_match and len(state.history) >= LONGEST_CLASSIC else None


def planned(path, friends, one_keyboard, minutes, blank):
    """As in the app: the agenda follows the clock after every slot, and takes in the board after every evening."""
    with Store(path) as store:
        campaign, seen, forecast = Campaign(store, friends, one_keyboard), set(), None
        agenda = agendas.Agenda(blank, EVENINGS, minutes, "hot_seat" if one_keyboard else "room")
        for evening in range(1, EVENINGS + 1):
            here, now = campaign.come(), 1
            people = agendas.People(here, here, tuple(sorted(set(here) - seen)))
            while slot := (agenda := agendas.adapted(agenda, people, now)).next_slot:
                forecast = forecast or sum(each.chance for each in prospects(blank, agenda.slots, one_keyboard))
                now += campaign.play(slot)
                agenda = replace(agenda, began=1, played=(*agenda.played, slot), slots=agenda.slots[1:])
            campaign.seconds, seen = campaign.seconds + now, seen | set(here)
            found, latest = campaign.look(evening)
            agenda = agendas.briefed(agendas.next_evening(agenda), latest)
        return campaign.outcome(found, forecast)


def cycling(path, friends, one_keyboard, minutes, side_by_side=False):
    """Every game is rated, and seats as many as its mode takes. One is started if half of it should fit.

    With `side_by_side`, phones play each mode at as many tables as it takes to seat everyone.
    """
    with Store(path) as store:
        campaign, modes = Campaign(store, friends, one_keyboard), cycle(CYCLE)
        mode = next(modes)
        for evening in range(1, EVENINGS + 1):
            here = campaign.come()
            while True:
                waiting = campaign.chance.sample(here, len(here))
                allowed, games = MODES[mode].players, []
                for share in table_sizes(len(here), -(-len(here) // allowed[-1]) if side_by_side else 1):
                    if size := max((each for each in allowed if each <= share), default=0):
                        seats = tuple(waiting.pop() for _ in range(size))
                        games.append(PlannedGame(mode, {}, size, rated=True, seats=seats))
                if campaign.seconds / 60 + minutes_for(games[0], one_keyboard, ASSUMED) / 2 > minutes * evening:
                    break
                campaign.seconds += campaign.play(Slot(evening, tuple(games)))
                mode = next(modes)
        store_games(store, campaign.played)
        with Reader.of(store, Filters()) as reader:
            return campaign.outcome(board(reader))
