"""Which phones are there, and for how long the others have been missed."""

from meld_lab.play.live import Clock

GRACE_SECONDS = 90
"""A phone that keeps its room waiting for longer has left."""
CONNECTED_SECONDS = 8
"""Phones report every three seconds."""


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._heard: dict[str, float] = {}
        self._missed_since: dict[str, float] = {}

    def heard_from(self, phone: str) -> None:
        self._heard[phone] = self._missed_since[phone] = self._clock()

    def forget(self, phone: str) -> None:
        self._heard.pop(phone, None)
        self._missed_since.pop(phone, None)

    def is_connected(self, phone: str) -> bool:
        return phone in self._heard and self._clock() - self._heard[phone] < CONNECTED_SECONDS

    def has_left(self, phone: str, needed: bool) -> bool:
        """Ask at every tick. Silence counts only while the phone is needed, since an idle one locks itself."""
        if not needed or phone not in self._missed_since:
            self._missed_since[phone] = self._clock()
        return self._clock() - self._missed_since[phone] > GRACE_SECONDS
