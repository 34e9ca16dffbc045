"""The second listener, which Use phones opens in a running app. It serves the players' page and nothing else."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager, suppress
from hashlib import sha256
from typing import Any

import click
import msgspec
import uvicorn
from starlette.applications import Starlette

from meld_engine.errors import MeldError
from meld_lab.screens.hub import Hub
from meld_lab.server import network
from meld_lab.server.gate import OwnSiteOnly
from meld_lab.server.routes import players_routes
from meld_lab.store.evenings import EVENING_GAP
from meld_lab.store.log import last_move
from meld_lab.store.state import StateKey


class _Press(msgspec.Struct):
    port: int = 0
    time: float = 0
    holds_for: str = ""
    """A digest of the database's path and the address listened on. Empty once a start has not resumed."""


_LAST_PRESS = StateKey("phones", _Press, _Press(), analysed=False)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is for the app's own server, which then stops this one."""
        yield


class PhoneListener:
    """It runs on the loop of the app's own server, so the hub has one loop for all its browsers."""

    def __init__(self, hub: Hub, host: str | None, own_port: int) -> None:
        self._hub, self._rooms, self._store = hub, hub.rooms, hub.rooms.desk.store
        self._address, self._own_port = network.listening_address(lan=True, host=host), own_port
        self._holds_for = sha256(ascii((self._store.path.resolve(), self._address)).encode()).hexdigest()[:16]
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._serving: tuple[_Server, Future[None]] | None = None

    def open(self) -> None:
        """Let phones in, unless they can join already. Any thread may call it."""
        with self._lock:
            if not self._rooms.addresses.urls():
                self._remember(_Press(self._listen(), time.time(), self._holds_for))

    @asynccontextmanager
    async def available(self) -> AsyncIterator[None]:
        """For as long as the app runs. It begins by listening again, if the app was stopped in mid-evening."""
        self._loop = asyncio.get_running_loop()
        press = self._store.get(_LAST_PRESS)
        if self._is_mid_evening(press):
            try:
                self._listen()
            except MeldError as error:
                click.echo(str(error), err=True)
        elif press.holds_for:
            self._remember(_Press(press.port))
        try:
            yield
        finally:
            self._loop = None
            if self._serving:
                server, stopped = self._serving
                server.should_exit = True
                await asyncio.wrap_future(stopped)

    def _listen(self) -> int:
        if (loop := self._loop) is None:
            raise MeldError("The app is stopping. Start it again.")
        listener = network.listen_beside(self._address, self._own_port, self._store.get(_LAST_PRESS).port)
        port: int = listener.getsockname()[1]
        app = OwnSiteOnly(Starlette(routes=players_routes(self._hub)))
        options: dict[str, Any] = {**network.SERVER_OPTIONS, "ws_max_size": network.LARGEST_PHONE_MESSAGE}
        server = _Server(uvicorn.Config(app, lifespan="off", log_config=None, **options))
        self._serving = server, asyncio.run_coroutine_threadsafe(server.serve([listener]), loop)
        self._rooms.addresses.follow(lambda: network.phone_urls(self._address, port))
        return port

    def _is_mid_evening(self, press: _Press) -> bool:
        """An open room is not enough, since the laptop's may be left open from one week to the next."""
        rooms = self._rooms.open.values()
        if press.holds_for != self._holds_for or not rooms or self._rooms.addresses.urls():
            return False
        games = [game for room in rooms for game in (room.game_id, room.last_game_id) if game]
        return abs(time.time() - max(press.time, last_move(self._store, games))) < EVENING_GAP.total_seconds()

    def _remember(self, press: _Press) -> None:
        with suppress(MeldError):  # Play says so as soon as it has something of its own to store.
            self._store.put(_LAST_PRESS, press)
