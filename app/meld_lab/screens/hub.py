"""Keeps every connected browser's screen up to date, and carries out their actions one at a time."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from meld_engine.errors import MeldError
from meld_lab.play.awake import keep_awake
from meld_lab.play.clock import GAP_SECONDS
from meld_lab.play.desk import EVERYONE, LAPTOP
from meld_lab.play.rooms import Rooms
from meld_lab.screens.parts import Message, Timer
from meld_lab.screens.viewers import Laptop, Viewer
from meld_lab.store.connection import StorageError

MAX_MESSAGE = 20_000
"""Characters. The longest real message, a note, has a tenth of that."""
_TICK_SECONDS = 0.05
_RETRY_SECONDS = 2
_STORE_CHECK_SECONDS = 0.5
_SENDERS_KEPT = 1000
_CANNOT_SAVE = "The laptop could not save that. Tell the facilitator, and then try again."
_log = logging.getLogger(__name__)


class Update(msgspec.Struct, omit_defaults=True):
    """To a browser. A move is acknowledged only after its commit."""

    key: str | None = None
    html: str | None = None
    timer: Timer | None = None
    ack: int | None = None
    error: str | None = None
    refused: bool = False
    """The message could not be read, and must not be sent again."""
    warning: str | None = None
    """Stays on the screen until an empty one is sent."""


class _Link:
    """One browser."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.topic = ""
        self.sent: tuple[str, str] | None = None
        self.warning = ""
        self.inbox: asyncio.Queue[Message | None] = asyncio.Queue(maxsize=16)
        """Its actions, and None for 'look again'."""
        self.arrivals: deque[float] = deque()
        """When each action arrived that has not been carried out yet."""
        self.loop = asyncio.get_running_loop()

    def nudge(self) -> None:
        if self.inbox.empty():
            self.inbox.put_nowait(None)


class Hub:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms, self._desk = rooms, rooms.desk
        self._links: frozenset[_Link] = frozenset()
        self._acting: _Link | None = None
        self._carried_out: dict[str, int] = {}
        """For each sender, the id of its latest action."""
        self._retry_at: dict[str, float] = {}
        self._drawer = ThreadPoolExecutor(1, "meld-screens")
        """All its work holds the desk's lock, so more threads would only compete for that."""
        rooms.desk.announce = self._announce

    def keep_time(self, stop: threading.Event) -> None:
        """Run the games' clocks, and keep the laptop awake for its rooms, until `stop` is set."""
        threading.Thread(target=keep_awake, args=(self.rooms.in_use, stop), daemon=True).start()
        while not stop.wait(_TICK_SECONDS):
            with self._desk.lock:
                if not stop.is_set():
                    self.tick()

    def tick(self) -> None:
        """A part that fails is tried again shortly, and holds up no other."""
        self._desk.tick_clock()
        now = self._desk.clock()
        self._retry_at = {part: instant for part, instant in self._retry_at.items() if instant > now}
        if "The laptop" not in self._retry_at:
            with self._retried("The laptop"):
                self._desk.tick(self._read_until())
        for room in list(self.rooms.open.values()):
            if f"Room {room.code}" not in self._retry_at:
                with self._retried(f"Room {room.code}"):
                    self.rooms.tick(room, self._read_until())
        if "The list of players" not in self._retry_at:
            self._retry_at["The list of players"] = now + _STORE_CHECK_SECONDS
            with self._retried("The list of players"):
                self.rooms.follow_store()

    @contextmanager
    def _retried(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._retry_at[part] = self._desk.clock() + _RETRY_SECONDS
            _log.error("%s cannot be kept up to date for now. %s", part, _message_for(error))

    def _read_until(self) -> float:
        """When the oldest waiting action arrived. A browser that has stopped reading holds nobody up for long."""
        now = self._desk.clock()
        waiting = [instant for link in self._links for instant in link.arrivals.copy() if instant > now - GAP_SECONDS]
        return min(waiting, default=now)

    async def serve(self, socket: WebSocket, viewer: Viewer) -> None:
        await socket.accept()
        viewer.heard()
        link = _Link(viewer)
        self._links |= {link}
        link.nudge()
        tasks = [asyncio.create_task(work(socket, link)) for work in (self._listen, self._answer)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                done.pop().result()
        finally:
            self._links -= {link}
            for task in tasks:
                task.cancel()

    async def _listen(self, socket: WebSocket, link: _Link) -> None:
        """Takes no lock, so that a message is timed as it arrives whatever else the app is doing."""
        while (received := await socket.receive())["type"] == "websocket.receive":
            link.viewer.heard()
            message = _read(received.get("text") or "")
            if isinstance(message, Update):
                await _send(socket, message)
            elif message.action:
                message.arrived = self._desk.clock()
                link.arrivals.append(message.arrived)
                await link.inbox.put(message)
            else:  # A heartbeat.
                await _send(socket, Update(ack=message.id))
                if message.redraw:
                    link.sent = None
                if link.sent is None:
                    link.nudge()

    async def _answer(self, socket: WebSocket, link: _Link) -> None:
        while True:
            update = await link.loop.run_in_executor(self._drawer, self._update, link, await link.inbox.get())
            if update != Update():
                await _send(socket, update)

    def _update(self, link: _Link, message: Message | None) -> Update:
        update, viewer = Update(), link.viewer
        with self._desk.lock:
            if message:
                link.arrivals.popleft()
                update.ack, self._acting = message.id, link
                with _reported(update, viewer):
                    self.act(viewer, message)
                self._acting = None
            sent, link.sent = link.sent, None  # If drawing fails, the next heartbeat tries again.
            with _reported(update, viewer):
                screen, link.topic = viewer.screen(), viewer.topic()
                link.sent = screen.key, screen.html()
                if link.sent != sent:
                    (update.key, update.html), update.timer = link.sent, screen.timer
                if (warning := viewer.warning()) != link.warning:
                    update.warning = link.warning = warning
        return update

    def act(self, viewer: Viewer, message: Message) -> None:
        """Carry out the action, unless it was sent twice or its screen has gone. Hold the desk's lock."""
        if message.sender and message.id <= self._carried_out.get(message.sender, -1):
            return
        self._desk.tick_clock()  # A gap that has only just ended must not be charged to this action.
        screen, room_before = viewer.screen(), viewer.room()
        if not screen.accepts(message):
            if message.action == "note":
                raise MeldError("The game was closed before your note arrived. Add it on the Plan page.")
            return
        screen.actions[message.action](message)
        self._carried_out.pop(message.sender, None)
        self._carried_out[message.sender] = message.id
        if len(self._carried_out) > _SENDERS_KEPT:
            del self._carried_out[next(iter(self._carried_out))]
        if room := viewer.room() or room_before:
            if screen.body.private and message.action in screen.body.actions:
                self._desk.announce(LAPTOP)
            elif message.action != "time_out":  # A browser repeats that one until the server's clock agrees.
                self.rooms.redraw(room)
            with self._retried(f"Room {room.code}"):
                self.rooms.tick(room, self._read_until())
        else:
            self._desk.tick(self._read_until())
            self._desk.announce(viewer.topic())

    def _announce(self, topic: str) -> None:
        for link in self._links:
            if topic in (link.topic, EVERYONE) and link is not self._acting:  # That one is about to be drawn.
                link.loop.call_soon_threadsafe(link.nudge)


class _Numbered(msgspec.Struct):
    id: int | None = None


def _read(text: str) -> Message | Update:
    """The message, or the answer that refuses it."""
    if len(text) <= MAX_MESSAGE:
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(text, type=Message)
    error = "That was too long or could not be read, so nothing was done. Shorten it to 2,000 characters and try again."
    refusal = Update(error=error, refused=True)
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        refusal.ack = msgspec.json.decode(text, type=_Numbered).id
    return refusal


async def _send(socket: WebSocket, update: Update) -> None:
    await socket.send_text(msgspec.json.encode(update).decode())


@contextmanager
def _reported(update: Update, viewer: Viewer) -> Iterator[None]:
    """A failure is told to the viewer, whose connection and screen stay as they are."""
    try:
        yield
    except Exception as error:
        for_players = isinstance(error, StorageError) and not (isinstance(viewer, Laptop) and viewer.controls)
        update.error = _CANNOT_SAVE if for_players else _message_for(error)
        if for_players:
            _log.error("%s", error)


def _message_for(error: Exception) -> str:
    if isinstance(error, MeldError):
        return str(error)
    _log.error("Play met an unexpected fault", exc_info=error)
    return "That did not work, and the game is as it was. Try again; the app's terminal has the details."
