"""What the running app has one of, for its pages to reach."""

from meld_lab.play.rooms import Rooms
from meld_lab.store.database import Store

_rooms: Rooms


def install(rooms: Rooms) -> None:
    """Called before any page is drawn."""
    global _rooms
    _rooms = rooms


def store() -> Store:
    return _rooms.desk.store


def rooms() -> Rooms:
    return _rooms
