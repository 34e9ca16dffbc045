"""A pool of friends who play whole games through the engine, by a model that the lab does not fit.

Their words are made up, so none is in the word table. Each answer is either one of the few that the references
suggest to everyone, or a word of the player's own. Pairs stall: the longer they bridge, the less they think alike, and
some pairs never did. Their times are gamma-distributed. They like some modes and rules more than others, and they tire.
"""

import math
import random
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import numpy as np

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.simulation.driver import play_game
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.tables import Game, Player, Rating

QUESTIONS = ("fun", "fairness", "pace")
TASTES = {
    ("odd_one_out", "bonus"): "fun",
    ("ending", "target"): "fun",
    ("ending", "both"): "fun",
    ("final", "shared"): "fairness",
    ("reveal_seconds", 2): "pace",
    ("group_score", "flat"): "fun",
    ("ai", True): "fun",
}
"""The rules that may move a mark."""
_COMMON = 0.63
"""The share of answers that are common ones, for players who match as often as the simulator's."""


class Played(NamedTuple):
    evening: int
    position: int
    state: object
    events: list
    marks: dict
    """For each question, a mark for each person's seat. Empty if the game was not rated."""
    row: dict | None = None
    """Further fields of its stored `Game`."""


class Friends:
    """`matching` is a multiple of the simulator's rate, and `seconds` the usual answer time. People are numbers."""

    def __init__(self, seed, pool=12, matching=None, seconds=None, tastes=None):
        self.chance = chance = np.random.default_rng([seed, pool])
        self.pool = pool
        self.matching = matching or math.exp(chance.uniform(math.log(0.5), math.log(1.8)))
        self.seconds = seconds or math.exp(chance.uniform(math.log(4.5), math.log(10)))
        self.common = _COMMON * math.sqrt(self.matching) * chance.lognormal(0, 0.12, pool)
        self.pace = self.seconds * chance.lognormal(0, 0.2, pool)
        self.shape = chance.uniform(2.5, 5)
        self.stall = chance.uniform(0.15, 0.6), chance.uniform(4, 12)
        """What is left of a pair's chance once it has stalled, and the Rounds that it takes to get there."""
        self.affinity = np.triu(chance.normal(0, chance.uniform(0.1, 0.5), (pool, pool)), 1)
        self.aloof = chance.uniform(0.5, 0.9)
        """What is left of the common answers of players who aim to be alone."""
        self.kindness = chance.normal(0, 0.5, pool)
        self.moods = chance.normal(size=(12, 3))
        self.likes = {mode: chance.normal(0, 0.4, 3) for mode in MODES}
        self.tastes = {rule: chance.normal(0, 0.5) * (chance.random() < 0.6) for rule in TASTES} | (tastes or {})

    def form(self, moods, position):
        """What the evening and tiredness do to the share of common answers, and to answer times."""
        tired = np.minimum(position, 15) - 4.5
        return np.exp(0.06 * moods[..., 0] - 0.004 * tired), np.exp(0.07 * moods[..., 1] + 0.008 * tired)

    def answers(self, tables, form, bridged, alone=0.0):
        """Words, as numbers, and seconds for one Round at each table, after so many Rounds of bridging."""
        chance, size, (keen, slow) = self.chance, tables.shape[1], (np.reshape(each, (-1, 1)) for each in form)
        bridged, (floor, rounds) = np.reshape(bridged, (-1, 1)), self.stall
        alike = floor + (1 - floor) / (1 + (bridged / rounds) ** 3)
        if size == 2:
            alike = alike * np.where(bridged, np.exp(self.affinity[tables.min(axis=1), tables.max(axis=1)])[:, None], 1)
        common = self.common[tables] * keen * np.sqrt(alike) * (1 - alone * (1 - self.aloof))
        ranks = chance.geometric(chance.uniform(0.15, 0.85, (len(tables), 1)), tables.shape)
        words = np.where(chance.random(tables.shape) < common, ranks, -1 - np.arange(size))
        luck = chance.gamma(self.shape, 1 / self.shape, tables.shape)
        return words, luck * self.pace[tables] * slow * np.where(bridged, 1.15, 1)

    def liking(self, mode, settings):
        """What a mode and its rules add to each question's mean mark, before marks are rounded and kept to 1 to 5."""
        tastes = [(TASTES[rule], gain) for rule, gain in self.tastes.items() if settings.get(rule[0]) == rule[1]]
        return self.likes[mode] + [sum(gain for asked, gain in tastes if asked == each) for each in QUESTIONS]

    def marks(self, people, evening, position, liking):
        """With spreads of 0.3 for the evening, 0.5 for the player, 0.3 for the game and 0.6 left over."""
        usual = 3.5 + 0.3 * self.moods[evening, 2] - 0.04 * (min(position, 15) - 4.5) + self.kindness[people]
        own = (liking + self.chance.normal(0, 0.3, 3))[:, None] + self.chance.normal(0, 0.6, (3, len(people)))
        return dict(zip(QUESTIONS, np.clip(np.round(usual + own), 1, 5).astype(int).tolist(), strict=True))

    def play(self, mode, settings, people, evening=0, position=1, venue="room", ai=(), rated=True, stop=30):
        """One game. `ai` has the ids of AI seats, which come last. Classic is given up after `stop` Rounds."""
        seats = np.array([*people, *people[: len(ai)]])
        table = _Table(self, seats, self.form(self.moods[evening], position), stop)
        ids = (*(f"Friend {who}" for who in people), *ai)
        start = c.Start(mode, ids, dict(settings), venue, tuple(range(len(people), len(ids))))
        chance = random.Random(int(self.chance.integers(2**32)))
        state, events = play_game(start, [table] * len(ids), chance, day_of(evening), table.watch)
        liking = self.liking(mode, {**settings, "ai": bool(ai)})
        return Played(evening, position, state, events, self.marks(people, evening, position, liking) if rated else {})

    def evenings(self, programme, size=8, fixed=True):
        """The games of `programme`, a list of (mode, settings) for each evening, at a table of `size` or fewer."""
        for evening, games in enumerate(programme):
            here = self.chance.permutation(self.pool)[:size]
            for position, (mode, settings) in enumerate(games, 1):
                most = size if fixed else self.chance.integers(4, size + 1)
                seated = max(count for count in MODES[mode].players if count <= most)
                yield self.play(mode, settings, self.chance.permutation(here)[:seated].tolist(), evening, position)


class _Table:
    """It takes every seat, and thinks up each Round's answers together."""

    def __init__(self, friends, people, form, stop):
        self.friends, self.people, self.form, self.stop = friends, people, form, stop
        self.state, self.rounds = None, {}

    def watch(self, state):
        self.state = state
        return c.End() if MODES[state.setup.mode].ends_on_match and len(state.history) >= self.stop else None

    def answer(self, prompt, theme, lone_aim, chance):
        if prompt.round not in self.rounds:
            lane = self.state.lanes[self.state.lane_of(prompt.seat)]
            seats, bridged = list(lane.round.turns), lane.phase.rounds
            bridged %= self.state.setup.settings.get("rescue_after") or math.inf
            words, seconds = self.friends.answers(
                self.people[None, seats], self.form, bridged * (len(seats) < 4), lone_aim
            )
            self.rounds[prompt.round] = dict(zip(seats, zip(words[0], seconds[0], strict=True), strict=True))
        word, seconds = self.rounds[prompt.round][prompt.seat]
        spelt = "".join("bdfgjlmvwz"[int(digit)] for digit in str(1000 * prompt.round + 500 + word))
        return f"zq{spelt}", round(1000 * seconds)


def day_of(evening):
    return date(2026, 3, 2) + timedelta(7 * evening)


def store_games(store, games):
    logs, ratings, names = [], [], set()
    for played in games:
        day = day_of(played.evening)
        started = datetime.combine(day, time(18)) + timedelta(minutes=5 * played.position)
        game = Game(**{"day": day, "evening": day, "started_at": started} | (played.row or {}))
        logs.append((game, played.events))
        names |= set(played.state.setup.players)
        for player, *marks in (
            zip(played.state.setup.players, *played.marks.values(), strict=False) if played.marks else ()
        ):
            ratings.append(Rating(game_id=game.id, player_id=player, **dict(zip(played.marks, marks, strict=True))))
    with store.bulk_transaction() as tx:
        new = [name for name in names if tx.session.get(Player, name) is None]
        tx.session.add_all([*ratings, *(Player(id=name, name=name) for name in new)])
        add_games(tx, *as_frames(logs))
