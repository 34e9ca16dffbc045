"""A game in play: its state, its log, and the clocks of its open turns."""

from collections.abc import Callable, Sequence

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.decide import play
from meld_engine.evolve import replay
from meld_engine.registry import rules_of
from meld_engine.state import Turn
from meld_engine.views import View, view
from meld_lab.play.ai import play_ai_seats
from meld_lab.play.supply import WordSupply
from meld_lab.store import log
from meld_lab.store.database import Store
from meld_lab.store.roster import names_of
from meld_lab.store.tables import Game

Clock = Callable[[], float]
"""Seconds from any fixed instant."""

LATENCY_MS = 2000
"""The most by which a browser's own timing may be shorter than the server's: the allowance for a slow network."""


class LiveGame:
    def __init__(self, store: Store, row: Game, events: Sequence[e.Event], supply: WordSupply, clock: Clock) -> None:
        self.store, self.row, self.supply, self.clock = store, row, supply, clock
        self.state = replay(events)
        self.rules = rules_of(self.state)
        self.names = names_of(store, self.state.setup.players)
        self.logged = len(events)
        self.closed: dict[int, int] = {}
        """For each lane between Rounds: the Round that has just been revealed or voided."""
        self.voids: dict[int, str] = {}
        self.lane_since = dict.fromkeys(range(len(self.state.lanes)), clock())
        """When each lane last opened or closed a Round."""
        self.bookmark = ""
        """Where the laptop is among screens that no event tells apart. Any event clears it."""
        self.begun = False
        """Whether a Round has opened, or a player has played a card."""
        self.cut_off = False
        """Whether it is paused only because the app restarted."""
        self.last_note: tuple[int, str] | None = None
        """Its message's id, and its text."""
        self.rated: dict[int, int] = {}
        """How many rating questions each seat has been through."""
        self._lanes: dict[int, int] = {}
        self._running_since: dict[int, float] = {}
        self._note(events)

    def do(self, *commands: c.Command) -> None:
        """Carry out the commands, and the AI's answers to them, in one commit. If any of it fails, nothing happened."""
        state, events = self.state, []
        for command in commands:
            state, made = play(state, command, self.supply)
            events += made
        state, made = play_ai_seats(state, self.supply)
        events += made
        if events:
            log.append(self.store, self.row.key, self.logged, events)
            self.state, self.logged, self.bookmark = state, self.logged + len(events), ""
            self._note(events)

    def view(self, seat: int | None = None) -> View:
        return view(self.state, seat)

    @property
    def broken_off(self) -> bool:
        """Whether it ended otherwise than by a Round."""
        return self.state.result is not None and self.state.result.reason in ("facilitator", "left", "walkover")

    def turn(self, seat: int) -> Turn | None:
        current = self.state.lanes[self.state.lane_of(seat)].round
        return current.turns.get(seat) if current else None

    def on_the_clock(self) -> list[int]:
        """The seats whose thinking time is running."""
        at_once = self.state.setup.venue == "room"
        turns = [(seat, self.turn(seat)) for seat in self.state.seats if seat not in self.state.setup.ai]
        running = [seat for seat, turn in turns if turn and not turn.done and (at_once or turn.started)]
        return [] if self.state.paused else running

    def elapsed_ms(self, seat: int) -> int:
        turn = self.turn(seat)
        return (turn.spent_ms if turn else 0) + round((self.clock() - self._running_since[seat]) * 1000)

    def clock_id(self, seat: int) -> str:
        """The same for as long as the seat's clock runs without a break."""
        return f"{self.row.id}:{seat}:{self._running_since[seat]}"

    def answer(self, seat: int, text: str, claimed_ms: int | None) -> None:
        """Submit a word with the browser's Timestamp, held to what the server's clock makes possible."""
        elapsed = self.elapsed_ms(seat)
        ms = elapsed if claimed_ms is None else min(max(claimed_ms, elapsed - LATENCY_MS, 0), elapsed)
        self.do(c.Submit(seat, text, ms))

    def time_out(self, seat: int) -> None:
        """A browser's countdown has ended. It starts after the server's, so it cannot rightly end before it."""
        limit = self.state.limit_ms
        if limit and self.elapsed_ms(seat) >= limit - 100:
            self.do(c.Miss(seat))

    def pause(self) -> None:
        self.do(*(c.Interrupt(seat, "pause", self.elapsed_ms(seat)) for seat in self.on_the_clock()), c.Pause())

    def recover(self) -> None:
        """After a restart of the app, offer again the turns that it cut off. A room waits for its phones."""
        interrupts: list[c.Command] = [c.Interrupt(seat, "restart") for seat in self.on_the_clock()]
        wait = self.state.setup.venue == "room" and not (self.state.paused or self.state.result)
        self.do(*interrupts, *[c.Pause()] * wait)
        self.cut_off = wait

    def _note(self, events: Sequence[e.Event]) -> None:
        now = self.clock()
        for event in events:
            match event:
                case e.RoundOpened():
                    self._lanes[event.round], self.lane_since[event.lane] = event.lane, now
                    self._running_since.update(dict.fromkeys(event.references, now))
                    self._play_on(event.lane)
                case e.RoundRevealed() | e.RoundVoided() | e.MatchRuled():
                    lane = self._lanes[event.round]
                    self.closed.setdefault(lane, event.round)
                    self.lane_since[lane] = now
                    if isinstance(event, e.RoundVoided):
                        self.voids[event.round] = event.reason
                case e.CardPlayed() if event.seat is not None:
                    self._play_on(0)
                case e.TurnStarted() | e.TurnInterrupted():
                    self._running_since[event.seat] = now
                case e.GameResumed():
                    self._running_since = dict.fromkeys(self._running_since, now)
                    self.lane_since, self.cut_off = dict.fromkeys(self.lane_since, now), False

    def _play_on(self, lane: int) -> None:
        self.begun = True
        if self.state.setup.venue == "room":
            self.closed.pop(lane, None)
        else:  # One screen shows one Round at a time.
            self.closed.clear()
