"""The one open database of the running app, for pages to reach."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meld_lab.store.database import Store

opened_store: "Future[Store]" = Future()


def store() -> "Store":
    return opened_store.result()
