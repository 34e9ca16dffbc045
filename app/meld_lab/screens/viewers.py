"""Who can be at the other end of a socket, and which screen each gets."""

from dataclasses import dataclass
from typing import Protocol

from meld_lab.play.desk import LAPTOP
from meld_lab.play.room import Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens.screen import Screen, laptop_screen, phone_screen

_CANNOT_WRITE = "The app cannot save anything just now, so the clocks have stopped."


class Viewer(Protocol):
    """Call all but `heard` with the desk's lock held. None of them writes to the store."""

    def screen(self) -> Screen: ...

    def warning(self) -> str:
        """What is wrong with the database, if anything."""

    def room(self) -> Room | None:
        """The room that the viewer's actions change."""

    def topic(self) -> str:
        """What the viewer's screen depends on."""

    def heard(self) -> None: ...


@dataclass
class Laptop:
    """The Play page, or with `controls` off the room's window. Both follow what the desk is showing."""

    rooms: Rooms
    controls: bool

    def screen(self) -> Screen:
        return laptop_screen(self.rooms, self.room(), read_only=not self.controls)

    def warning(self) -> str:
        desk, room = self.rooms.desk, self.room()
        game = self.rooms.game_of(room) if room else desk.shown_game()
        if game and game.write_error and not game.state.result:
            return f"{_CANNOT_WRITE} {game.write_error}" if self.controls else _CANNOT_WRITE
        return desk.store.warning if self.controls else ""  # It names paths.

    def room(self) -> Room | None:
        """While the laptop is at set-up, the window goes on inviting phones to its room."""
        showing = self.rooms.desk.showing
        if showing is None:
            return self.rooms.hosted() if self.rooms.addresses.urls() and not self.controls else None
        return self.rooms.open.get(showing.name) if showing.kind == "room" else None

    def topic(self) -> str:
        return LAPTOP

    def heard(self) -> None:
        if self.controls:
            self.rooms.desk.presence.heard_from(LAPTOP)


@dataclass
class Phone:
    rooms: Rooms
    phone: str
    address: str

    def screen(self) -> Screen:
        return phone_screen(self.rooms, self.phone, self.address)

    def warning(self) -> str:
        room = self.room()
        game = self.rooms.game_of(room) if room else None
        return _CANNOT_WRITE if game and game.write_error and not game.state.result else ""

    def room(self) -> Room | None:
        return self.rooms.room_of(self.phone)

    def topic(self) -> str:
        room = self.room()
        return room.code if room else self.rooms.looked_up.get(self.phone, "")

    def heard(self) -> None:
        self.rooms.heard_from(self.phone)
