"""The screens of play, served on loopback from the test's own process. Without Streamlit they are up in an instant."""

import socket
import threading
import time
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route

from meld_lab.decisions.planning.agenda import note_arrival
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import Desk, GameSetup, Showing
from meld_lab.play.rooms import Rooms
from meld_lab.screens.hub import Hub
from meld_lab.screens.screen import TEMPLATES
from meld_lab.server.routes import routes
from meld_lab.store.log import read_log
from tests.support.games import enrolled
from tests.support.screens import screen


class Served:
    def __init__(self, store, port):
        self.store, self.url = store, f"http://127.0.0.1:{port}"
        self.desk = Desk(store)
        self.rooms = Rooms(self.desk, note_arrival, JoinAddresses(lambda: [f"{self.url}/join"]))

    def start(self, page, mode, players, ai=0, **settings):
        """A game on one keyboard, at its introduction."""
        game = self.desk.start(GameSetup(mode, settings, ai=ai), enrolled(self.store, players))
        self.desk.show(Showing("game", game.row.id))
        page.goto(self.url)
        screen(page, "intro")
        return game

    def host(self, page, mode, **settings):
        with self.desk.lock:
            room = self.rooms.host(GameSetup(mode, settings))
        page.goto(self.url)
        return room

    def logged(self, game, kind):
        return [each for each in read_log(self.store, game.row.key) if isinstance(each, kind)]


def _laptop(request):
    return HTMLResponse(TEMPLATES.get_template("page.html").render(viewer="laptop"))


@contextmanager
def serving(store):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        lab, stop = Served(store, listener.getsockname()[1]), threading.Event()
        hub = Hub(lab.rooms)
        app = Starlette(routes=[Route("/", _laptop), *routes(hub)])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        threads = [
            threading.Thread(target=server.run, args=([listener],)),
            threading.Thread(target=hub.keep_time, args=(stop,)),
        ]
        for thread in threads:
            thread.start()
        try:
            while threads[0].is_alive() and not server.started:
                time.sleep(0.01)
            yield lab
        finally:
            server.should_exit = True
            stop.set()
            for thread in threads:
                thread.join()
