"""When each browser was last heard from. Any thread may report one."""

from meld_lab.play.clock import PlayClock

AWAY_SECONDS = 8
"""A browser that is silent for longer is away. A connected one reports every second."""
LONG_GONE_SECONDS = 90
"""After this much silence a phone no longer reserves its name, or a room that has no host."""


class Presence:
    def __init__(self, clock: PlayClock) -> None:
        self._clock, self._started = clock, clock()
        self._heard: dict[str, float] = {}
        self._heard_by_wall: dict[str, float] = {}

    def heard_from(self, browser: str) -> None:
        self._heard[browser], self._heard_by_wall[browser] = self._clock(), self._clock.wall()

    def forget(self, browser: str) -> None:
        self._heard.pop(browser, None)
        self._heard_by_wall.pop(browser, None)

    def last_heard(self, browser: str) -> float:
        """The app's start, for one that has not been heard since."""
        return self._heard.get(browser, self._started)

    def silence(self, browser: str) -> float:
        return self._clock() - self.last_heard(browser)

    def is_connected(self, browser: str) -> bool:
        return browser in self._heard and self.silence(browser) < AWAY_SECONDS

    def is_long_silent(self, browser: str) -> bool:
        """Unlike `silence`, this counts the time for which the app was stopped or the laptop slept."""
        heard = self._heard_by_wall.get(browser)
        return heard is None or max(self.silence(browser), self._clock.wall() - heard) > LONG_GONE_SECONDS
