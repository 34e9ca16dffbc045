"""The live lab without a browser, on a clock that tests move by hand."""

import re

from meld_lab.play.desk import Desk, Plan, Showing
from meld_lab.play.rooms import Rooms
from meld_lab.screens.screen import Message
from meld_lab.screens.viewers import Laptop, Phone
from meld_lab.store.log import read_log
from tests.support.games import enrolled


class Lab:
    def __init__(self, store):
        self.store, self.now, self.phones = store, 1000.0, {}
        self.restart()

    def restart(self):
        self.desk = Desk(self.store, lambda: self.now)
        self.rooms = Rooms(self.desk)
        self.laptop = Seat(Laptop(self.rooms, "http://127.0.0.1/join", controls=True))
        self.window = Seat(Laptop(self.rooms, "http://127.0.0.1/join", controls=False))
        for name in self.phones:
            self.phone(name)

    def phone(self, name, address=None):
        self.phones[name] = Seat(Phone(self.rooms, "http://127.0.0.1/join", f"phone-{name}", address or name))
        return self.phones[name]

    def start(self, mode, players, ai=0, **settings):
        game = self.desk.start(Plan(mode, settings, ai=ai), enrolled(self.store, players))
        self.desk.show(Showing("game", game.row.id))
        return game

    def wait(self, seconds, silent=()):
        """Let time pass, with every phone but the `silent` ones connected."""
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            for name in self.phones.keys() - set(silent):
                self.phones[name].viewer.heard()
            for room in list(self.rooms.open.values()):
                self.rooms.tick(room)

    def logged(self, game, kind):
        return [each.event for each in read_log(self.store, game.row.key) if isinstance(each.event, kind)]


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
        screen.actions[action](Message(values={"value": str(value), **values}, ms=ms))
        return self
