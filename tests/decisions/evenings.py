"""Scripted games, stored, and what the board makes of them."""

import random
from itertools import count
from unittest.mock import patch

from meld_engine import commands as c
from meld_engine.decide import play
from meld_lab.decisions import board as boards
from meld_lab.decisions.board import board
from meld_lab.decisions.deciding import decide
from meld_lab.decisions.sample import sampled
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.roster import ai_players
from meld_lab.store.tables import Rating
from tests.support.games import Table, enrolled, stored

_NUMBERS = count()


def fresh():
    """A valid word that no game has used."""
    return "zq" + "".join("bdfgjlmvwz"[int(digit)] for digit in str(next(_NUMBERS)))


def spelled(pattern):
    """Answers for `Table.round` from a pattern such as 'aab-': equal letters match, and a dash is a miss."""
    words = {letter: fresh() for letter in pattern}
    return [None if letter == "-" else words[letter] for letter in pattern]


def group(store, number, size=4):
    return enrolled(store, [f"Player {number}.{seat}" for seat in range(size)])


def played(store, mode, players, *patterns, then=(), game=None, **settings):
    """Store a game of these Rounds and then these commands. Seat n answers after n + 1 seconds."""
    table = Table(mode, players, **settings)
    for pattern in patterns:
        table.round(*spelled(pattern))
    table.do(*then)
    return stored(store, table, **(game or {}))


def with_ai_seat(store, players, *patterns, **settings):
    """A Table of Points for these players and one AI, after these Rounds."""
    table = Table("points", players)
    start = c.Start("points", (*players, ai_players(store, 1)[0].id), settings, ai=(len(players),))
    table.state, table.events = play(None, start, table.supply)
    for pattern in patterns:
        table.round(*spelled(pattern))
    return table


def evening(store, players, median, games=3, seed=0, **settings):
    """Fifteen Rounds of Points a game, with log-normal answer times that differ from player to player."""
    chance = random.Random(seed)
    usual = [median * chance.lognormvariate(0, 0.15) for _ in players]
    for _ in range(games):
        table = Table("points", players, ending="target", **settings)
        for _ in range(15):
            table.round(*((fresh(), seconds * chance.lognormvariate(0, 0.4)) for seconds in usual))
        stored(store, table)


def rate(store, game, players, **marks):
    with store.transaction() as tx:
        for player in players:
            tx.session.add(Rating(game_id=game.id, player_id=player, **marks))


def board_of(store, also=None, **filters):
    with Reader.of(store, Filters(**filters)) as reader:
        return board(reader, also)


def decided(store, card, value, reason="", found=None):
    """Without a board that was `found` before, the card is judged alone, which is quicker."""
    with patch.object(boards, "CARDS", boards.CARDS if found else [each for each in boards.CARDS if each.name == card]):
        decide(store, (found or board_of(store, card)).finding(card), value, reason, Filters())


def observed(store, query, *columns):
    with Reader.of(store, Filters()) as reader, sampled(reader) as sample:
        return sorted(sample.observe(query).select(columns).rows())
