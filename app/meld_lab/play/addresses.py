"""The addresses at which phones join, and whether they can reach them."""

import time
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

_RECHECK_SECONDS = 3
"""Reading the network adapters takes too long to do for every screen."""


class JoinAddresses:
    """The addresses that `find` gives, kept up to date as the laptop changes networks, and the one to show."""

    def __init__(self, find: Callable[[], list[str]], clock: Callable[[], float] = time.monotonic) -> None:
        self._find, self._clock = find, clock
        self._urls, self._checked = find(), clock()
        self._chosen = ""

    def follow(self, find: Callable[[], list[str]]) -> None:
        """From now on, the addresses are those that this gives."""
        self._find, self._urls = find, find()

    def urls(self) -> list[str]:
        """The likeliest first; none until phones are let in. The order changes only when one comes or goes."""
        if self._clock() - self._checked >= _RECHECK_SECONDS:
            found, self._checked = self._find(), self._clock()
            if set(found) != set(self._urls):
                self._urls = found
        return self._urls

    def url(self) -> str:
        """The facilitator's choice for as long as the laptop has that address, else the likeliest."""
        urls = self.urls()
        return self._chosen if self._chosen in urls else next(iter(urls), "")

    def choose(self, url: str) -> None:
        self._chosen = url


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def out_of_reach(url: str) -> str:
    """What to tell the facilitator if no phone can reach this address."""
    advice = "Phones cannot reach this address. Put this laptop on their network or hotspot."
    return advice if is_loopback(urlsplit(url).hostname or "") else ""
