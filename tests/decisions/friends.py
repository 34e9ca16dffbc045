"""A pool of friends who play whole games through the engine, by a model that the lab does not fit.

Their words are made up, so none is in the word table. Each answer is either one of the few that the references
suggest to everyone, or a word of the player's own. Their times are gamma-distributed. People, evenings, the order of
play and learning all matter.
"""

import json
import math
import random
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import numpy as np

from meld_engine import commands as c
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_lab.simulation.driver import play_game
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.tables import Game, Player, Rating

SEATINGS = {
    "8, one fixed table": (8, True),
    "8, reshuffled": (8, False),
    "20, one table an evening": (20, True),
    "20, reshuffled": (20, False),
}
EVENING_SD, TIME_SHAPE, PAUSE, TIMER = 0.12, 4, 4, 20
_COMMON, _OBVIOUSNESS = 0.7, (0.15, 0.85)
"""The share of answers that are common ones, and the range of a Seed's chance of its likeliest word among them."""
_PAIR_RATE = 0.175
"""How often two such players match; the simulator's do in 14% of Rounds on a Seed."""
_LEAVER = {"leaver": True}
PROGRAMME = [
    ("points", {}),
    ("elimination", {}),
    ("duos", {}),
    ("points", {"odd_one_out": "replace"}),
    ("points", {"odd_one_out": "bonus"}),
    ("shared_duos", {}),
    ("classic_pair", {}),
    ("elimination", {}),
    ("points", {"ending": "target"}),
    ("duos", {"ending": "target"}),
    ("points", _LEAVER),
    ("elimination", {}),
    ("triangles", {}),
    ("points", {"odd_one_out": "replace"}),
    ("points", {}),
]


class Seating(NamedTuple):
    evening: int
    position: int
    people: list[int]


class Friends:
    """`matching` is a multiple of the simulator's rate, and `seconds` the usual answer time."""

    def __init__(self, seed, pool, fixed, matching=None, seconds=None):
        self.chance = chance = np.random.default_rng([seed, pool, fixed])
        self.pool, self.fixed = pool, fixed
        self.matching = matching or math.exp(chance.uniform(math.log(0.5), math.log(2)))
        self.seconds = seconds or math.exp(chance.uniform(math.log(4), math.log(9.5)))
        self.common = _COMMON * math.sqrt(self.matching * 0.14 / _PAIR_RATE) * chance.lognormal(0, 0.12, pool)
        self.pace = self.seconds * chance.lognormal(0, 0.2, pool)
        self.kindness = chance.normal(0, 0.5, pool)
        self.evenings = chance.normal(size=(6, 3))

    def seatings(self, evenings, games):
        """Of a pool of 20, twelve come to an evening."""
        found = []
        for evening in range(evenings):
            present = self.chance.permutation(self.pool)[:12]
            for position in range(1, games + 1):
                table = present[:8] if self.fixed else self.chance.permutation(present)[: self.chance.integers(4, 9)]
                found.append(Seating(evening, position, table.tolist()))
        return found

    def form(self, seating):
        """What the evening, learning and tiredness do to the share of common answers, and to answer times."""
        matching, pace, _ = self.evenings[seating.evening]
        learnt = (seating.evening - 2.5) / 5
        return (
            math.exp((EVENING_SD * matching + 0.1 * learnt - 0.004 * (seating.position - 8)) / 2),
            math.exp(0.07 * pace - 0.05 * learnt),
        )

    def marks(self, seating, shift=0.0):
        """From 1 to 5, with spreads of 0.3 for the evening, 0.5 for the player, 0.3 for the game and 0.6 left over."""
        mood = 0.3 * self.evenings[seating.evening, 2] + self.chance.normal(0, 0.3)
        order = 0.06 * (seating.evening - 2.5) - 0.02 * seating.position - 0.2 * (seating.position == 1)
        own = self.kindness[seating.people] + self.chance.normal(0, 0.6, len(seating.people))
        return np.clip(np.round(3.45 + shift + mood + order + own), 1, 5)

    def rounds(self, tables, form, teams, count):
        """For games at these tables, all at once: each side's points and its clock after each of `count` Rounds."""
        chance, (games, size) = self.chance, tables.shape
        shape, lanes = (games, count, size), size // 2 if teams else 1
        obvious = np.repeat(chance.uniform(*_OBVIOUSNESS, (games, count, lanes)), size // lanes, axis=2)
        common = chance.random(shape) < (self.common[tables] * form[0])[:, None, :]
        words = np.where(common, chance.geometric(obvious), -1 - np.arange(size))
        seconds = chance.gamma(TIME_SHAPE, 1 / TIME_SHAPE, shape) * (self.pace[tables] * form[1])[:, None, :]
        words = np.where(seconds < TIMER, words, -1 - np.arange(size))
        slowest = np.minimum(seconds, TIMER).reshape(games, count, lanes, -1).max(axis=3)
        points = words[..., ::2] == words[..., 1::2] if teams else (words[..., None] == words[..., None, :]).sum(3) - 1
        return points, np.broadcast_to((np.cumsum(slowest + PAUSE, axis=1) - PAUSE) / 60, points.shape)

    def true_scoring(self, size, teams, games=300):
        """Over all these friends' tables and evenings: a function from a Target to the mean minutes to reach it, and
        the matches that a side gets in five minutes."""
        tables = np.array([self.chance.choice(self.pool, size, replace=size > self.pool) for _ in range(games)])
        form = np.exp(self.chance.normal(0, (EVENING_SD / 2, 0.07), (games, 2))).T[:, :, None]
        points, clock = self.rounds(tables, form, teams, 250 if teams or size < 6 else 120)
        scores = points.cumsum(axis=1)

        def minutes(target):
            return float(np.where(scores >= target, clock, clock[:, -1:]).min(axis=(1, 2)).mean())

        return minutes, float(((points > 0) & (clock < 5)).sum(axis=1).mean())

    def games(self, evenings, programme=PROGRAMME):
        """Each game's seating, final state, events, and marks by seat."""
        chance = random.Random(int(self.chance.integers(2**32)))
        for seating in self.seatings(evenings, len(programme)):
            mode, settings = programme[(seating.position + 4 * seating.evening) % len(programme)]
            size = {"classic_pair": 2, "triangles": 3}.get(mode, len(seating.people))
            seating = seating._replace(people=chance.sample(seating.people, size - size % 2 * ("duos" in mode)))
            form, game = self.form(seating), chance.random()
            players = [_Friend(self.common[who] * form[0], self.pace[who] * form[1], game) for who in seating.people]
            ids = tuple(f"Friend {who}" for who in seating.people)
            start = c.Start(mode, ids, {} if settings is _LEAVER else settings, "room")
            leaving = _leave if settings is _LEAVER else None
            yield seating, *play_game(start, players, chance, _day(seating), leaving), self.marks(seating)


class _Friend(NamedTuple):
    common: float
    seconds: float
    game: float

    def answer(self, prompt, theme, lone_aim, chance):
        idea = random.Random(f"{self.game} {prompt.references} {len(prompt.used)}")
        obvious, stem, rank = idea.uniform(*_OBVIOUSNESS), idea.getrandbits(40), 0
        while chance.random() > obvious:
            rank += 1
        if prompt.refusal or chance.random() > self.common * (1 - 0.3 * lone_aim):
            stem = chance.getrandbits(40)
        word = "zq" + "".join("bdfgjlmvwz"[int(digit)] for digit in str(stem + rank))
        return word, round(1000 * self.seconds * chance.gammavariate(TIME_SHAPE, 1 / TIME_SHAPE))


def _leave(state):
    return c.Leave(0) if not state.left and len(state.history) == 6 else None


def _day(seating):
    return date(2026, 3, 2) + timedelta(7 * seating.evening)


def store_games(store, games):
    logs, ratings, names = [], [], set()
    for seating, state, events, marks in games:
        started = datetime.combine(_day(seating), time(18)) + timedelta(minutes=10 * seating.position)
        logs.append((game := Game(day=_day(seating), evening=_day(seating), started_at=started), events))
        names |= set(state.setup.players)
        for player, mark in zip(state.setup.players, map(int, marks), strict=False):  # AI seats come last.
            ratings.append(Rating(game_id=game.id, player_id=player, fun=mark, fairness=mark, pace=mark))
    with store.bulk_transaction() as tx:
        new = [name for name in names if tx.session.get(Player, name) is None]
        tx.session.add_all([*ratings, *(Player(id=name, name=name) for name in new)])
        add_games(tx, *as_frames(logs))


def script_of(seating, state, events, marks):
    """A game of one lane that nobody left, as a line for `meld import`."""
    names, entries = state.setup.players, {False: [], True: []}
    for played in state.history:
        turns = played.round.turns.items()
        entry = {names[seat]: [[turn.word, turn.ms / 1000]] for seat, turn in turns if turn.word}
        entries[played.round.opened.phase == SUDDEN_DEATH].append(entry)
    seeds = [event.seed for event in events if getattr(event, "seed", None)]
    return json.dumps(
        {
            "id": f"{seating.evening}-{seating.position}",
            "mode": state.setup.mode,
            "players": names,
            "settings": state.setup.settings,
            "seeds": [*seeds, "zqspare"],
            "rounds": [*entries[False], {}],
            "sudden_death": entries[True],
            "day": str(_day(seating)),
            "playtest": "Friends",
            "ratings": {name: {"fun": int(mark)} for name, mark in zip(names, marks, strict=True)},
        }
    )
