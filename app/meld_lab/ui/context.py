"""What the running app has one of, for pages and sockets to reach.

The database opens in the background while the server starts, so these wait for it.
"""

from concurrent.futures import Future
from threading import Event
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meld_lab.play.rooms import Rooms
    from meld_lab.screens.hub import Hub
    from meld_lab.store.database import Store

opened_hub: "Future[Hub]" = Future()
simulator_loaded = Event()
"""Loading it earlier, for set-up's estimate, would hold up the first page."""
phone_address: Future[str] = Future()


def store() -> "Store":
    return rooms().desk.store


def rooms() -> "Rooms":
    return opened_hub.result().rooms


def join_url() -> str:
    """Where phones join; empty without --lan."""
    return phone_address.result()
