"""Keeps every connected browser's screen up to date, and carries out their actions one at a time."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from meld_engine.errors import MeldError
from meld_lab.play.rooms import Rooms
from meld_lab.screens.screen import Message, Timer
from meld_lab.screens.viewers import Viewer

_TICK_SECONDS = 0.05
_RETRY_SECONDS = 2
_MAX_MESSAGE = 20_000
_log = logging.getLogger(__name__)


class Update(msgspec.Struct, omit_defaults=True):
    """To a browser. A move is acknowledged only after its commit."""

    key: str | None = None
    html: str | None = None
    timer: Timer | None = None
    ack: int | None = None
    error: str | None = None


class _Link:
    """One browser."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.topic = ""
        self.sent: tuple[str, str] | None = None
        self.inbox: asyncio.Queue[Message | None] = asyncio.Queue(maxsize=16)
        """Its messages, and None for 'look again'."""
        self.loop = asyncio.get_running_loop()

    def nudge(self) -> None:
        if self.inbox.empty():
            self.inbox.put_nowait(None)


class Hub:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms
        self._links: frozenset[_Link] = frozenset()
        rooms.desk.announce = self._announce

    def keep_time(self, stop: threading.Event) -> None:
        """Run the rooms' clocks until `stop` is set."""
        retry_at: dict[str, float] = {}
        while not stop.wait(_TICK_SECONDS):
            with self.rooms.desk.lock:
                now = self.rooms.desk.clock()
                retry_at = {code: instant for code, instant in retry_at.items() if instant > now}
                for room in [room for room in self.rooms.open.values() if room.code not in retry_at]:
                    try:
                        self.rooms.tick(room)
                    except Exception as error:
                        retry_at[room.code] = now + _RETRY_SECONDS
                        _log.error("Room %s cannot go on for now. %s", room.code, _explained(error))

    async def serve(self, socket: WebSocket, viewer: Viewer) -> None:
        await socket.accept()
        link = _Link(viewer)
        self._links |= {link}
        link.nudge()
        tasks = [asyncio.create_task(work(socket, link)) for work in (self._listen, self._answer)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._links -= {link}
            for task in tasks:
                task.cancel()

    async def _listen(self, socket: WebSocket, link: _Link) -> None:
        while (received := await socket.receive())["type"] == "websocket.receive":
            with suppress(msgspec.DecodeError, UnicodeError):
                await link.inbox.put(msgspec.json.decode((received.get("text") or "")[:_MAX_MESSAGE], type=Message))

    async def _answer(self, socket: WebSocket, link: _Link) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                message = await link.inbox.get()
                update = await asyncio.to_thread(self._update, link, message)
                if message or update.error or update.html is not None:
                    await socket.send_text(msgspec.json.encode(update).decode())

    def _update(self, link: _Link, message: Message | None) -> Update:
        update = Update(ack=message.id if message else None)
        with self.rooms.desk.lock:
            if message or link.sent is None:
                link.viewer.heard()
            with _reported(update):
                if message and message.action:  # Without one it is a heartbeat.
                    self._act(link.viewer, message)
            with _reported(update):
                screen, link.topic = link.viewer.screen(), link.viewer.topic()
                if (drawn := (screen.key, screen.html())) != link.sent:
                    link.sent = drawn
                    update.key, update.html, update.timer = *drawn, screen.timer
        return update

    def _act(self, viewer: Viewer, message: Message) -> None:
        screen = viewer.screen()
        if message.action == "note" and "note" not in screen.actions:
            raise MeldError("The game was closed before your note arrived. Add it on the Playtest page.")
        # A note is the one action that is as good a screen later.
        if message.action in screen.actions and (message.key == screen.key or message.action == "note"):
            screen.actions[message.action](message)
            if room := viewer.room():
                self.rooms.tick(room)  # It announces whatever has changed.
            else:
                self._announce(viewer.topic())

    def _announce(self, topic: str) -> None:
        for link in self._links:
            if link.topic == topic:
                link.loop.call_soon_threadsafe(link.nudge)


@contextmanager
def _reported(update: Update) -> Iterator[None]:
    """A failure is told to the viewer, whose connection and screen stay as they are."""
    try:
        yield
    except Exception as error:
        update.error = _explained(error)


def _explained(error: Exception) -> str:
    if isinstance(error, MeldError):
        return str(error)
    _log.error("Play met an unexpected fault", exc_info=error)
    return "That did not work, and the game is as it was. Try again; the app's terminal has the details."
