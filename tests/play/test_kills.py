"""Kills the real app at random moments of play."""

import json
import random
import re
import threading
from collections import Counter
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from meld_engine import events as e
from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.lab import Lab

ACTIONS = {"intro": "next", "hand_over": "ready", "prompt": "word", "all_in": "reveal", "reveal": "next"}


def play_until_killed(app, chance, acknowledged):
    """Sends every move twice, as a double Enter or a second tab would."""
    with connect(f"ws://127.0.0.1:{app.port}/screens/socket/laptop", proxy=None) as socket, suppress(ConnectionClosed):
        screen, sent = json.loads(socket.recv(60)), 0
        kill_from = chance.randrange(10, 40, 2)
        while True:
            if sent == kill_from:
                threading.Timer(chance.uniform(0, 0.05), app.process.kill).start()
            action = ACTIONS[re.search(r'data-screen="(\w+)"', screen["html"])[1]]
            word = "".join(chance.choices("bcdghjlmpqrvwxz", k=12))
            move = {"key": screen["key"], "action": action, "values": {"value": word}, "ms": 0}
            sent += 2
            for number in (sent - 1, sent):
                socket.send(json.dumps({"id": number, **move}))
            while True:
                update = json.loads(socket.recv(60))
                screen |= update
                if update.get("ack") == sent - 1 and action == "word":
                    acknowledged.append(word)
                if update.get("ack") == sent:
                    break


def test_no_acknowledged_word_is_lost_or_doubled_and_the_game_resumes(database, kills=3):
    """tests/benchmarks makes many more kills."""
    with Store(database) as store:
        game = Lab(store).start("triangles", 3)
    acknowledged = []
    for kill in range(kills):
        with App(database) as app:
            play_until_killed(app, random.Random(kill), acknowledged)
        assert "Traceback" not in app.output.read_text()
    with Store(database) as store:
        lab = Lab(store)
        accepted = lab.logged(game, e.WordAccepted)
        assert lab.laptop.screen.template in ACTIONS
    assert len(acknowledged) >= kills
    assert set(acknowledged) <= {event.word for event in accepted}
    assert set(Counter((event.round, event.seat) for event in accepted).values()) == {1}
    assert len({event.word for event in accepted}) == len(accepted)
