"""Stops the real app's process in mid-turn, as sleep does."""

import json
import time
from contextlib import ExitStack
from hashlib import sha256

import psutil
from websockets.sync.client import connect

from meld_engine import events as e
from meld_lab.play.clock import GAP_SECONDS
from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.lab import Lab


class Browser:
    def __init__(self, socket):
        self.socket, self.shown = socket, {"html": ""}

    def send(self, action, value="", ms=None):
        self.socket.send(json.dumps({"key": self.shown["key"], "action": action, "values": {"value": value}, "ms": ms}))

    def is_on(self, screen):
        """After a heartbeat."""
        self.socket.send('{"id": -1}')
        while (update := json.loads(self.socket.recv(60))).get("ack") != -1:
            self.shown |= update
        return f'data-screen="{screen}"' in self.shown["html"]


def until(expected):
    deadline = time.monotonic() + 60
    while sum(browser.is_on(screen) for browser, screen in expected.items()) < len(expected):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_stopped_process_pauses_a_room_and_a_hot_seat_game_and_takes_the_word_sent_meanwhile(database):
    with Store(database) as store:
        lab = Lab(store)
        in_room, _ = lab.host("points", 2, round_seconds=5)
        room = lab.rooms.hosted()
        for member, secret in zip(room.members, ("ana", "bo"), strict=True):
            lab.rooms.change_phone(room, member, sha256(secret.encode()).hexdigest()[:32])
        hot_seat = lab.start("classic_pair", ["Cy", "Dee"])
        lab.laptop.do("next")
    with App(database, "--lan") as app, ExitStack() as stack:

        def browser(path, cookie):
            url = f"ws://127.0.0.1:{app.port}/screens/{path}"
            return Browser(stack.enter_context(connect(url, additional_headers={"Cookie": cookie}, proxy=None)))

        laptop = browser("socket/laptop", f"meld_key_{app.port}={app.key}")
        until({laptop: "hand_over"})
        laptop.send("ready")
        ana, bo = browser("phone", "meld_phone=ana"), browser("phone", "meld_phone=bo")
        until({laptop: "prompt", ana: "prompt", bo: "prompt"})
        process = psutil.Process(app.process.pid)
        process.suspend()
        ana.send("word", "waters", 4000)
        time.sleep(GAP_SECONDS + 0.5)
        process.resume()
        until({laptop: "paused"})
        until({bo: "paused"})
        until({ana: "waiting", bo: "prompt"})
    with Store(database) as store:
        lab = Lab(store)
        assert [(event.seat, event.ms) for event in lab.logged(in_room, e.WordAccepted)] == [(0, 4000)]
        assert not lab.logged(in_room, e.TurnMissed) + lab.logged(in_room, e.PlayerLeft)
        for game, seats in ((in_room, {0, 1}), (hot_seat, {0})):
            gaps = [event for event in lab.logged(game, e.TurnInterrupted) if event.reason == "gap"]
            assert {event.seat for event in gaps} == seats and all(event.ms < 5000 for event in gaps)
