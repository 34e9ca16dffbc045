"""Random evenings with sleep, silence, reloads, restarts and repeated presses: only what was meant is stored."""

import random
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_lab.screens.parts import Message
from tests.support.games import NAMES

STEPS = 60
# What only a press can store, and which presses can.
MEANT_BY = {
    "word_accepted": {"word"},
    "word_refused": {"word"},
    "card_played": {"card"},
    "match_ruled": {"rule"},
    "player_left": {"leave"},
    "game_started": {"rematch"},
    "rating": {"rate"},
    "note": {"note"},
    "facilitator": {"end"},
    "left": {"leave"},
    "walkover": {"leave"},
}
BY_THE_CLOCK = {"turn_missed", "round_revealed", "round_voided", "game_ended"}
# How likely each offered action is to be pressed.
WEIGHTS = dict.fromkeys(("next", "ready", "word", "reveal", "card", "rule", "resume", "rate", "ratings"), 40)
WEIGHTS |= {"rematch": 15, "time_out": 5, "note": 2, "pause": 1, "leave": 1, "end": 1}
STORED = """
    SELECT type FROM events
    UNION ALL SELECT payload ->> 'reason' FROM events WHERE type = 'game_ended'
    UNION ALL SELECT 'note' FROM notes
"""


class Evening:
    def __init__(self, lab, seed):
        self.lab, self.chance, self.ids = lab, random.Random(seed), count(1)
        self.page, self.last = 0, None
        self.attended = 0.0
        """Seconds in which the app ran and a player's browser was connected."""

    def stored(self):
        with self.lab.store.cursor() as cursor:
            kinds = Counter(kind for (kind,) in cursor.execute(STORED).fetchall())
            return kinds, sorted(cursor.execute("SELECT * FROM ratings").fetchall(), key=str)

    def seats(self):
        return {"laptop": self.lab.laptop, **self.lab.phones}

    def send(self, name, message):
        viewer = self.seats()[name].viewer
        viewer.heard()
        with suppress(MeldError):
            self.lab.hub.act(viewer, message)

    def press(self):
        screens = {name: seat.screen for name, seat in self.seats().items()}
        offered = [(name, action) for name, screen in screens.items() for action in screen.actions if action in WEIGHTS]
        name, action = self.chance.choices(offered, [WEIGHTS[action] for _, action in offered])[0]
        screen, number = screens[name], next(self.ids)
        value = {"word": self.chance.choice(["alpha", "omega"]) + "".join(self.chance.choices("bdk", k=2))}.get(action)
        if action == "card":
            value = screen.body.display.view.hand[0]
        value = value or {"rule": "same", "rate": str(self.chance.randint(1, 5))}.get(action, "1")
        # Some browsers' clocks run on during sleep.
        ms = screen.timer and self.chance.choice([screen.timer.elapsed_ms, 1_800_000])
        self.last = name, Message(number, f"{name}{self.page}", screen.key, action, {"value": value}, ms)
        self.send(*self.last)
        return action

    def wait(self):
        seconds = self.chance.choice([1, 4, 8])
        self.attended += seconds
        self.lab.wait(seconds, silent=self.chance.sample(NAMES[:4], self.chance.choice([0, 0, 1])))

    def resend(self):
        if self.last:
            self.send(*self.last)

    def press_twice(self):
        """The second press of a double click, made before the screen changed."""
        if self.last and self.last[1].action not in ("note", "time_out"):
            self.send(self.last[0], replace(self.last[1], id=next(self.ids)))

    def reload(self):
        self.page, self.ids, self.last = self.page + 1, count(1), None
        for seat in (*self.seats().values(), self.lab.window):
            seat.screen.html()

    def sleep(self):
        self.lab.sleep(self.chance.choice([6, 95, 1800]), clock_runs=self.chance.random() < 0.5)
        self.lab.wait(self.chance.choice([0.25, 3]), silent=self.seats())

    def silence(self):
        self.lab.wait(30, silent=self.seats())

    def restart(self):
        self.lab.restart()
        self.last = None


GAMES = [
    *(("hot_seat", mode) for mode in ("classic_pair", "elimination", "duos", "medium")),
    *(("room", mode) for mode in ("points", "duos", "medium")),
    ("friend", "classic_pair"),
]


@pytest.mark.parametrize(("venue", "mode"), GAMES)
def test_nothing_ends_and_nothing_is_stored_without_a_press_that_meant_it(lab, venue, mode):
    players = 2 if mode == "classic_pair" else 4
    settings = {"round_seconds": 10, "game_minutes": 1} if mode in ("points", "duos") else {}
    if venue == "friend":
        room = lab.phone("Ana").do("invite", name="Ana", mode=mode, theme="").viewer.room()
        lab.phone("Bo").do("join", name="Bo", code=room.code)
    else:
        (lab.host if venue == "room" else lab.start)(mode, players, **settings)
    evening = Evening(lab, f"{venue} {mode}")
    steps = {"press": 14, "wait": 5, "resend": 2, "press_twice": 2, "reload": 1, "sleep": 2, "silence": 1, "restart": 1}
    after = evening.stored()
    for _ in range(STEPS):
        (step,) = evening.chance.choices(list(steps), list(steps.values()))
        if step == "press" and not any(WEIGHTS.keys() & seat.screen.actions for seat in evening.seats().values()):
            step = "wait"
        action, before = getattr(evening, step)(), after
        after = evening.stored()
        new = after[0] - before[0] + Counter(["rating"] if after[1] != before[1] else [])
        for kind in new.keys() & MEANT_BY.keys():
            assert action in MEANT_BY[kind] and new[kind] == 1, (step, action, new)
        if step in ("sleep", "silence", "restart", "reload"):
            assert BY_THE_CLOCK.isdisjoint(new), (step, new)
    assert after[0]["word_accepted"]
    with lab.store.cursor() as cursor:
        query = "SELECT max((payload ->> 'ms')::INT) FROM events WHERE type IN ('word_accepted', 'turn_interrupted')"
        longest = cursor.execute(query).fetchone()[0] or 0  # Spoken answers have no Timestamp.
    assert longest <= min(evening.attended, 60) * 1000
