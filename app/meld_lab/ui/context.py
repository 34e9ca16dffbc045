"""What the running app has one of, for its pages to reach."""

from collections.abc import Callable

from meld_lab.play.rooms import Rooms
from meld_lab.store.database import Store

_rooms: Rooms
_let_phones_in: Callable[[], None]


def install(rooms: Rooms, let_phones_in: Callable[[], None] = lambda: None) -> None:
    """Called before any page is drawn."""
    global _rooms, _let_phones_in
    _rooms, _let_phones_in = rooms, let_phones_in


def store() -> Store:
    return _rooms.desk.store


def rooms() -> Rooms:
    return _rooms


def let_phones_in() -> None:
    _let_phones_in()
