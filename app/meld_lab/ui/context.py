"""What the running app has one of, for its pages to reach."""

from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.rooms import Rooms
from meld_lab.store.database import Store

_rooms: Rooms
_addresses: JoinAddresses


def install(rooms: Rooms, addresses: JoinAddresses) -> None:
    """Called before any page is drawn."""
    global _rooms, _addresses
    _rooms, _addresses = rooms, addresses


def store() -> Store:
    return _rooms.desk.store


def rooms() -> Rooms:
    return _rooms


def join_url() -> str:
    """Where phones join; empty without --lan."""
    return _addresses.url()
