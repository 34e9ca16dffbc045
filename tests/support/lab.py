"""The live lab without a browser, on a clock that tests move by hand."""

import re

from meld_lab.decisions.planning.agenda import note_arrival
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.clock import PlayClock
from meld_lab.play.desk import Desk, GameSetup, Showing
from meld_lab.play.rooms import Rooms
from meld_lab.screens.hub import Hub
from meld_lab.screens.parts import Message
from meld_lab.screens.viewers import Laptop, Phone
from meld_lab.store.log import read_log
from tests.support.games import NAMES, enrolled


class Lab:
    def __init__(self, store):
        self.store, self.now, self.wall, self.phones = store, 1000.0, 0.0, {}
        self.restart()

    def restart(self):
        self.desk = Desk(self.store, PlayClock(lambda: self.now, lambda: self.wall))
        self.rooms = Rooms(self.desk, note_arrival, JoinAddresses(lambda: ["http://127.0.0.1/join"]))
        self.hub = Hub(self.rooms)
        self.laptop = Seat(Laptop(self.rooms, controls=True))
        self.window = Seat(Laptop(self.rooms, controls=False))
        for name in self.phones:
            self.phone(name)

    def phone(self, name, address=None):
        self.phones[name] = Seat(Phone(self.rooms, f"phone-{name}", address or name))
        return self.phones[name]

    def start(self, mode, players, ai=0, **settings):
        game = self.desk.start(GameSetup(mode, settings, ai=ai), enrolled(self.store, players))
        self.desk.show(Showing("game", game.row.id))
        return game

    def wait(self, seconds, silent=()):
        """Let time pass, with every browser connected but the `silent` ones: phones by name, or "laptop"."""
        for _ in range(round(seconds * 4)):
            self.now, self.wall = self.now + 0.25, self.wall + 0.25
            for name, seat in {**self.phones, "laptop": self.laptop}.items():
                if name not in silent:
                    seat.viewer.heard()
            self.desk.tick_clock()  # As Hub.tick does, but a failure fails the test.
            self.desk.tick()
            for room in list(self.rooms.open.values()):
                self.rooms.tick(room)

    def sleep(self, seconds, clock_runs=True):
        """The app stands still. The monotonic clock runs on for a stopped process, and for sleep only on Windows."""
        self.wall += seconds
        self.now += seconds if clock_runs else 0

    def logged(self, game, kind):
        return [each for each in read_log(self.store, game.row.key) if isinstance(each, kind)]

    def room(self, mode, players, **settings):
        """The laptop's room with the first `players` of NAMES in its lobby, and their phones."""
        room = self.rooms.host(GameSetup(mode, settings))
        return room, [self.phone(name).do("join", name=name, code=room.code) for name in NAMES[:players]]

    def host(self, mode, players, **settings):
        """A game in the laptop's room, with its first Round open, and the phones."""
        room, phones = self.room(mode, players, **settings)
        if room.game_id is None:
            self.rooms.start(room)
        self.wait(4)
        return self.rooms.game_of(room), phones


class Seat:
    def __init__(self, viewer):
        self.viewer = viewer

    @property
    def screen(self):
        return self.viewer.screen()

    @property
    def text(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self.screen.html()).split())

    def do(self, action, value="", ms=None, **values):
        screen = self.screen
        assert f'"{action}"' in screen.html(), f"The {screen.template} screen has no control for {action}."
        self.viewer.heard()
        screen.actions[action](Message(values={"value": str(value), **values}, ms=ms))
        return self
