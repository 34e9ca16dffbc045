"""The clock that games are timed by. It runs only while the app does."""

import time
from collections.abc import Callable

MAX_STEP_SECONDS = 0.5
"""The most that the clock advances between two ticks, which are normally a tenth of this apart."""
GAP_SECONDS = 5
"""A longer wait between ticks is a gap: the laptop slept, or the app was stopped. A busy laptop stays under it."""


class PlayClock:
    """Call it for seconds from a fixed instant. Any thread may read it; one at a time may tick it."""

    def __init__(
        self, monotonic: Callable[[], float] = time.perf_counter, wall: Callable[[], float] = time.time
    ) -> None:
        self._monotonic, self.wall = monotonic, wall
        self._wall_at_tick = wall()
        self._at_tick = (monotonic(),) * 2
        """The monotonic clock's reading and this clock's, in one value so that no reader sees half an update."""

    def __call__(self) -> float:
        monotonic, own = self._at_tick
        return own + min(self._monotonic() - monotonic, MAX_STEP_SECONDS)

    def stood_still(self) -> float:
        """For how many seconds in all it has not run."""
        return self._monotonic() - self()

    def tick(self) -> float | None:
        """Let it run on. If there was a gap since the last tick, returns the instant at which that began.

        The monotonic clock runs on during sleep on Windows, and stands still elsewhere. The wall clock shows both.
        """
        (monotonic_before, before), wall_before = self._at_tick, self._wall_at_tick
        monotonic, self._wall_at_tick = self._monotonic(), self.wall()
        self._at_tick = monotonic, before + min(monotonic - monotonic_before, MAX_STEP_SECONDS)
        return before if max(monotonic - monotonic_before, self._wall_at_tick - wall_before) > GAP_SECONDS else None
