"""A game in play: its state, its log, and the clocks of its open turns."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, cast

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.evolve import replay
from meld_engine.registry import rules_of
from meld_engine.state import Round, Turn
from meld_engine.steps import lane_step
from meld_engine.undo import in_effect
from meld_engine.views import View, view
from meld_lab.play.ai import play_ai_seats
from meld_lab.play.clock import PlayClock
from meld_lab.play.supply import WordSupply
from meld_lab.store import log
from meld_lab.store.database import Store
from meld_lab.store.roster import names_of
from meld_lab.store.tables import Game

LATENCY_MS = 2000
"""The most by which a browser's own timing may be shorter than the server's: the allowance for a slow network."""
_MAX_STALL_MS = 30_000
"""The most by which it may be longer after a stall of the app. Beyond this, the browser's clock ran during sleep."""
_PAUSE_DELAY_SECONDS = 1
"""From stopping the clocks to storing the pause. Words that were sent meanwhile arrive in this time, and count."""

StopReason = Literal["restart", "gap", "stall"]


class Stop(NamedTuple):
    """The lab has stopped a game's clocks, and has yet to store that."""

    reason: StopReason
    instant: float
    store_at: float


class _Stretch(NamedTuple):
    """A time for which a seat's clock has run without a break."""

    round: int
    spent_before_ms: int
    since: float
    stood_still_before: float


class LiveGame:
    def __init__(
        self,
        store: Store,
        row: Game,
        events: Sequence[e.Event],
        supply: WordSupply,
        clock: PlayClock,
        practice: bool = False,
    ) -> None:
        self.store, self.row, self.supply, self.clock = store, row, supply, clock
        self.practice = practice
        """A practice game is never stored, and lasts for one Round."""
        self.state = replay(events)
        self.rules = rules_of(self.state)
        self.names = names_of(store, self.state.setup.players)
        self.logged = len(events)
        self.closed: dict[int, int] = {}
        """For each lane between Rounds: the Round that has just been revealed or voided."""
        self.voids: dict[int, str] = {}
        self.lane_since = dict.fromkeys(range(len(self.state.lanes)), clock())
        """When each lane last opened or closed a Round."""
        self.since = clock()
        """When the game last started, paused or resumed."""
        self.bookmark = ""
        """Where the laptop is among screens that no event tells apart. Any event clears it."""
        self.slip_order: tuple[int, ...] = ()
        """The order of the open Round's slips, as far as the facilitator has given it. Any event clears it."""
        self.begun = False
        """Whether a Round has opened, or a player has played a card."""
        self.settling_seconds = 0
        """How much longer than usual a room waits before the first Round."""
        self.stop: Stop | None = None
        self.outage: tuple[float, float] | None = None
        """From when until when none of its phones was last heard, if that was too brief for a pause."""
        self.resumes_at: float | None = None
        """Set while a room that the lab has paused is about to go on."""
        self.write_error = ""
        """Why the latest commit failed, if it did."""
        self._lanes: dict[int, int] = {}
        self._log: list[e.Event] = []
        self._running: dict[int, _Stretch] = {}
        self._follow(events)

    def do(self, *commands: c.Command) -> None:
        """Carry out the commands, and the AI's answers to them, in one commit. If any of it fails, nothing happened."""
        state, events = self.state, []
        for command in commands:
            state, made = play(state, command, self.supply)
            events += made
        state, made = play_ai_seats(state, self.supply)
        events += made
        if events:
            self._commit(events)
            self.state, self.logged, self.bookmark = state, self.logged + len(events), ""
            self.slip_order = ()
            self._follow(events)
            if not self.runs_on_time:
                self.stop = None

    def _commit(self, events: Sequence[e.Event]) -> None:
        try:
            if not self.practice:
                log.append(self.store, self.row.key, self.logged, events)
        except Exception as error:
            self.write_error = str(error) if isinstance(error, MeldError) else "The database cannot be written."
            self.stop_clocks("stall", self.clock())
            raise
        self.write_error = ""

    @property
    def cut_off(self) -> bool:
        """Whether it was paused by the lab, and not by the facilitator."""
        return self.state.paused and self.state.pause_reason != "facilitator"

    def view(self, seat: int | None = None) -> View:
        return view(self.state, seat)

    @property
    def broken_off(self) -> bool:
        """Whether it ended otherwise than by a Round."""
        return self.state.result is not None and self.state.result.reason in ("facilitator", "left", "walkover")

    def practised(self, lane: int) -> bool:
        """Whether this is a practice game in which the lane has nothing more to play."""
        if not self.practice:
            return False
        step = lane_step(self.state, lane)
        return step is None or (self.state.lanes[lane].revealed > 0 and step.kind != "ruling")

    # The clocks

    def open_round(self, seat: int) -> Round | None:
        return self.state.lanes[self.state.lane_of(seat)].round

    def turn(self, seat: int) -> Turn | None:
        current = self.open_round(seat)
        return current.turns.get(seat) if current else None

    def on_the_clock(self) -> list[int]:
        """The seats whose thinking time is running."""
        return [seat for seat in self._running if seat not in self.state.setup.ai]

    @property
    def runs_on_time(self) -> bool:
        """Whether time that passes now would be charged to anyone, or move the game on."""
        if self.state.paused or self.state.result:
            return False
        return bool(self.on_the_clock()) or (self.state.setup.venue == "room" and self.state.limit_ms is not None)

    def elapsed_ms(self, seat: int, at: float | None = None) -> int:
        """The seat's thinking time, now or at an earlier instant."""
        stretch, instant = self._running.get(seat), self.clock() if at is None else at
        if stretch is None:
            return turn.spent_ms if (turn := self.turn(seat)) else 0
        if self.stop:
            instant = min(instant, self.stop.instant)
        return stretch.spent_before_ms + max(0, round((instant - stretch.since) * 1000))

    def clock_id(self, seat: int) -> str:
        """The same for as long as the seat's clock runs without a break."""
        return f"{self.row.id}:{seat}:{self._running.get(seat)}"

    def answer(self, seat: int, text: str, claimed_ms: int | None, arrived: float | None = None) -> None:
        ms = self._timestamp(seat, claimed_ms, arrived)
        if self.takes_late_word(seat):
            self.do(c.Resume(), c.Submit(seat, text, ms), c.Pause(cast(StopReason, self.state.pause_reason)))
        else:
            self.do(*self._interruption(seat), c.Submit(seat, text, ms))

    def takes_late_word(self, seat: int) -> bool:
        """Whether the lab has paused the seat's turn, so that a word which its phone could not deliver still counts."""
        turn = self.turn(seat)
        return self.cut_off and turn is not None and not (turn.done or turn.appealing)

    def appeal(self, seat: int, claimed_ms: int | None, arrived: float | None = None) -> None:
        ms = self._timestamp(seat, claimed_ms, arrived)
        self.do(*self._interruption(seat), c.Appeal(seat, ms))

    def _interruption(self, seat: int) -> list[c.Command]:
        """What marks the seat's turn as interrupted, if the lab has stopped the clocks."""
        return [c.Interrupt(seat, self.stop.reason, self.elapsed_ms(seat))] if self.stop else []

    def _timestamp(self, seat: int, claimed_ms: int | None, arrived: float | None) -> int:
        """The browser's own timing, if the server's clock made that possible when the message arrived."""
        elapsed = self.elapsed_ms(seat, arrived)
        stretch = self._running.get(seat)
        stalled = round((self.clock.stood_still() - stretch.stood_still_before) * 1000) if stretch else _MAX_STALL_MS
        latest = elapsed + min(stalled, _MAX_STALL_MS)
        if limit := self.state.limit_ms:
            latest = min(latest, limit - 1)
        if claimed_ms is None or claimed_ms > latest:
            return elapsed
        return max(claimed_ms, self.elapsed_ms(seat, self.in_touch_until(arrived)) - LATENCY_MS)

    def in_touch_until(self, at: float | None) -> float:
        """`at` (by default now), or the start of an outage if words that it held up could still be arriving then."""
        at = self.clock() if at is None else at
        return min(at, self.outage[0]) if self.outage and at <= self.outage[1] + LATENCY_MS / 1000 else at

    def time_out(self, seat: int) -> None:
        if self.has_run_out(seat, self.state.limit_ms):
            self.do(c.Miss(seat))

    def has_run_out(self, seat: int, limit: int | None) -> bool:
        """Whether a browser's countdown can have ended. It starts after the server's, so it cannot end before it."""
        return limit is not None and not self.stop and self.elapsed_ms(seat) >= limit - 100

    def pause(self) -> None:
        self.do(*(c.Interrupt(seat, "pause", self.elapsed_ms(seat)) for seat in self.on_the_clock()), c.Pause())

    def stop_clocks(self, reason: StopReason, instant: float) -> None:
        """Charge nobody for the time since `instant`. Writes nothing: `store_stop` does."""
        if self.runs_on_time and not self.stop:
            delay = 0 if reason == "restart" else _PAUSE_DELAY_SECONDS
            self.stop = Stop(reason, instant, self.clock() + delay)

    def store_stop(self, read_until: float | None = None) -> None:
        """Pause a game whose clocks were stopped, if that is due. If the commit fails, it is due again shortly."""
        stop = self.stop
        if stop is None or (self.clock() if read_until is None else read_until) < stop.store_at:
            return
        self.stop = stop._replace(store_at=self.clock() + _PAUSE_DELAY_SECONDS)
        commands = [command for seat in self.on_the_clock() for command in self._interruption(seat)]
        # After a restart on one keyboard, the hand-over screen is pause enough.
        if stop.reason != "restart" or self.state.setup.venue != "hot_seat":
            commands.append(c.Pause(stop.reason))
        with suppress(MeldError):
            self.do(*commands)

    def _follow(self, events: Sequence[e.Event]) -> None:
        """Keep the clocks, and what the screens show between Rounds, in step with new events."""
        self._log += events
        if any(isinstance(event, e.Undone) for event in events):
            self.closed, self.voids, self.begun = {}, {}, False
            events = in_effect(self._log)
        now = self.clock()
        for event in events:
            match event:
                case e.RoundOpened():
                    self._lanes[event.round], self.lane_since[event.lane] = event.lane, now
                    self._play_on(event.lane)
                case e.RoundRevealed() | e.RoundVoided() | e.MatchRuled():
                    lane = self._lanes[event.round]
                    self.closed.setdefault(lane, event.round)
                    self.lane_since[lane] = now
                    if isinstance(event, e.RoundVoided):
                        self.voids[event.round] = event.reason
                case e.CardPlayed() if event.seat is not None:
                    self._play_on(0)
                case e.GamePaused() | e.GameResumed():
                    self.lane_since, self.since = dict.fromkeys(self.lane_since, now), now
                    self.resumes_at = None
        running = {}
        for seat in self.state.seats:
            if (current := self.open_round(seat)) and self._is_thinking(seat):
                stretch = _Stretch(current.id, current.turns[seat].spent_ms, now, self.clock.stood_still())
                before = self._running.get(seat, stretch)
                running[seat] = before if before[:2] == stretch[:2] else stretch
        self._running = running

    def _is_thinking(self, seat: int) -> bool:
        turn = self.turn(seat)
        if turn is None or turn.done or turn.appealing or self.state.paused:
            return False
        if self.state.setup.venue == "slips":
            return (current := self.open_round(seat)) is not None and current.written_ms is None
        return turn.started or self.state.setup.venue == "room"

    def _play_on(self, lane: int) -> None:
        self.begun = True
        if self.state.setup.venue == "room":
            self.closed.pop(lane, None)
        else:  # One screen shows one Round at a time.
            self.closed.clear()
