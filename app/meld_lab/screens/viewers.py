"""Who can be at the other end of a socket, and which screen each gets."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from meld_engine.errors import MeldError
from meld_lab.play.desk import LAPTOP
from meld_lab.play.room import Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import hot_seat
from meld_lab.screens.host import host_screen
from meld_lab.screens.phone import phone_screen
from meld_lab.screens.screen import Screen


class Viewer(Protocol):
    """Call these with the desk's lock held."""

    def screen(self) -> Screen: ...

    def room(self) -> Room | None:
        """The room that the viewer's actions change."""

    def topic(self) -> str:
        """What the viewer's screen depends on."""

    def heard(self) -> None: ...


@dataclass
class Laptop:
    """The Play page, or with `controls` off the room's window. Both follow what the desk is showing."""

    rooms: Rooms
    join_url: str
    controls: bool

    def screen(self) -> Screen:
        desk, room = self.rooms.desk, self.room()
        if room:
            screen = host_screen(self.rooms, room, self.join_url)
            screen.actions = screen.actions if self.controls else {}
            return screen
        if desk.showing and desk.showing.kind == "game":
            game = None
            with suppress(MeldError):  # It has been removed.
                game = desk.game(desk.showing.name)
            if game:
                return hot_seat.laptop_screen(desk, game) if self.controls else hot_seat.room_screen(game)
        if desk.showing:
            desk.show(None)
        return Screen("idle", "idle")

    def room(self) -> Room | None:
        showing = self.rooms.desk.showing
        return self.rooms.open.get(showing.name) if showing and showing.kind == "room" else None

    def topic(self) -> str:
        return LAPTOP

    def heard(self) -> None:
        pass


@dataclass
class Phone:
    rooms: Rooms
    join_url: str
    phone: str
    address: str

    def screen(self) -> Screen:
        return phone_screen(self.rooms, self.phone, self.address, self.join_url)

    def room(self) -> Room | None:
        return self.rooms.room_of(self.phone)

    def topic(self) -> str:
        room = self.room()
        return room.code if room else ""

    def heard(self) -> None:
        self.rooms.heard_from(self.phone)
