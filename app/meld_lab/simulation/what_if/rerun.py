"""Plays a recorded game's words through the engine again, under other rules, for as far as the log can answer.

A recorded word stands only where the re-run shows the same players the same reference words.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.decide import play
from meld_engine.errors import IllegalMove
from meld_engine.evolve import evolve
from meld_engine.outcome import in_sudden_death
from meld_engine.registry import rules_of
from meld_engine.state import Round, State
from meld_engine.steps import lane_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_lab.simulation.what_if.log import Gap, LogSupply, Unanswered

_REFUSED_UNDER = {"repeat": {"accents", "matching", "repeats"}, "off_theme": {"theme_check"}}


class Rerun(NamedTuple):
    state: State
    """As far as it got."""
    gap: Gap | None
    """Why it has no result, if it has none."""


def rerun(log: Sequence[e.Event], settings: Mapping[str, object]) -> Rerun:
    """The game of `log` under its own settings overlaid with `settings`."""
    return _Rerunner(log, settings).run()


class _Rerunner:
    def __init__(self, log: Sequence[e.Event], settings: Mapping[str, object]) -> None:
        self.log = log
        self.setup = setup = cast(e.GameStarted, log[0])
        recorded = evolve(None, setup).setup.settings
        self.changed = changed = {name for name, value in settings.items() if value != recorded.get(name)}
        self.supply = LogSupply(log, checks_theme="theme_check" in changed)
        start = c.Start(
            setup.mode, setup.players, {**setup.settings, **settings}, setup.venue, setup.ai, setup.hide_reveals
        )
        self.state = play(None, start, self.supply)[0]
        self.rules = rules_of(self.state)
        self.limit_ms = evolve(None, setup).limit_ms or 0
        self.lacks_seeds = any(isinstance(each, e.RoundOpened) and not all(each.references.values()) for each in log)
        self.rereads = "accents" in changed
        self.rechecks = {reason for reason, names in _REFUSED_UNDER.items() if changed & names}
        """The kinds of refusal that the new settings may not give."""
        self.lanes: dict[int, int] = {}
        """The lane of each recorded Round that the re-run plays."""
        self.ahead: set[int] = set()
        """Lanes that have finished a phase early, and wait for the log to reach their next."""
        self.gaps: dict[int, Gap] = {}
        """Lanes that the log has lost. Another lane may still end the game before they matter."""

    def run(self) -> Rerun:
        for place, event in enumerate(self.log):
            self.supply.place = place
            if self.state.result or len(self.gaps) == len(self.state.lanes):
                break
            if isinstance(event, e.PlayerLeft | e.PlayerReturned | e.GameEnded) and (self.gaps or self.ahead):
                break
            lane = event.lane if isinstance(event, e.RoundOpened) else self.lanes.get(getattr(event, "round", 0))
            if lane in self.gaps or (lane is None and hasattr(event, "round")):
                continue
            try:
                self._follow(event, lane or 0)
            except Unanswered as unanswered:
                self.gaps[lane or 0] = unanswered.gap
            except IllegalMove:
                self.gaps[lane or 0] = "more_play"
        if self.state.result:
            return Rerun(self.state, None)
        gap: Gap = next(iter(self.gaps.values()), "more_play")
        return Rerun(self.state, "sudden_death" if in_sudden_death(self.state) and gap != "longer_timer" else gap)

    def _do(self, command: c.Command) -> list[e.Event]:
        self.state, events = play(self.state, command, self.supply)
        return events

    def _follow(self, event: e.Event, lane: int) -> None:
        """Give the command that led to `event`. Events that only follow from others need none."""
        match event:
            case e.TurnEvent():
                self._turn(event, lane)
            case e.RoundOpened():
                self._open(event)
            case e.RoundRevealed():
                self._do(c.Reveal(lane, order=event.order))
            case e.SlipsCollected():
                if event.length_ms > (self.state.limit_ms or event.length_ms):  # Nobody knows who took longest.
                    raise Unanswered("diverged")
                self._do(c.AllIn(event.length_ms))
            case e.ClockRanOut():
                if "game_minutes" in self.changed:
                    raise Unanswered("more_play")
                self._do(c.Buzzer())
            case e.RoundVoided(reason="facilitator"):
                self._do(c.Void(lane))
            case e.RoundVoided(length_ms=int(waited)) if self.state.lanes[lane].round:  # AllIn may have voided it.
                self._cut_off(lane, waited)
            case e.CardPlayed(seat=int(seat)):
                self._do(c.PlayCard(seat, event.card))
            case e.MatchRuled() if (step := lane_step(self.state, lane)) and step.kind == "ruling":
                self._do(c.Rule(event.same))
            case e.PlayerLeft():
                self._do(c.Leave(event.seat))
            case e.PlayerReturned():
                self.state = evolve(self.state, event)
            case e.GameEnded(outcome="unfinished"):
                self._do(c.End())

    def _open(self, recorded: e.RoundOpened) -> None:
        lane = recorded.lane
        phase = self.state.lanes[lane].phase
        if lane_step(self.state, lane) is None:
            return
        if (recorded.phase == SUDDEN_DEATH, recorded.phase_number) < (phase.kind == SUDDEN_DEATH, phase.number):
            self.ahead.add(lane)
            return
        self.ahead.discard(lane)
        if (recorded.phase, recorded.phase_number) != (phase.kind, phase.number):
            raise Unanswered("more_play")
        state, events = play(self.state, c.Open(lane), self.supply)
        opened = cast(e.RoundOpened, events[0])
        typed_up = self.setup.venue == "recorded" or (opened.seed and not recorded.seed and self.lacks_seeds)
        if typed_up:  # It may have opened without a Seed, and shows what people saw.
            state = evolve(self.state, replace(opened, references=recorded.references, seed=recorded.seed))
        elif opened.references != recorded.references and self._prompts(opened) != self._prompts(recorded):
            raise Unanswered("diverged")
        self.state, self.lanes[recorded.round] = state, lane

    def _prompts(self, opened: e.RoundOpened) -> dict[int, set[str]]:
        return {seat: set(map(self._compared, words)) for seat, words in opened.references.items()}

    def _compared(self, word: str) -> str:
        return self.rules.read(self.state, word) or word

    def _turn(self, event: e.TurnEvent, lane: int) -> None:
        state = self.state
        current = state.lanes[lane].round
        if current is None or event.seat not in current.turns:
            raise Unanswered("diverged")
        turn = current.turns[event.seat]
        match event:
            case e.RetypeAllowed() if turn.word is not None or self.setup.venue == "slips":
                self._do(c.AllowRetype(event.seat))
            case _ if turn.done:  # A shorter timer has already ended this turn.
                pass
            case e.WordAccepted() | e.TurnMissed() if self.setup.venue == "recorded":
                self.state = evolve(state, self._as_imported(event, current))
            case e.WordAccepted():
                if isinstance(self._do(c.Submit(event.seat, self._word(event), event.ms))[0], e.WordRefused):
                    raise Unanswered("diverged")
            case e.WordRefused() if event.reason in self.rechecks:
                tried = play(state, c.Submit(event.seat, event.text, event.ms), self.supply)[1][0]
                if isinstance(tried, e.WordAccepted):
                    raise Unanswered("diverged")
            case e.TurnMissed():
                if self.limit_ms < (state.limit_ms or 0):
                    raise Unanswered("longer_timer")
                self._do(c.Miss(event.seat))

    def _word(self, accepted: e.WordAccepted) -> str:
        return (self.rules.read(self.state, accepted.text) if self.rereads else None) or accepted.word

    def _as_imported(self, event: e.WordAccepted | e.TurnMissed, current: Round) -> e.Event:
        """An imported game was played without a referee, so its turns are taken as they are."""
        reveal = next(later for later in self.log[self.supply.place :] if isinstance(later, e.RoundRevealed))
        event = replace(event, round=current.id, ms=None if reveal.length_ms is None else event.ms)
        if isinstance(event, e.TurnMissed):
            return event
        if event.flag == "filtered":  # Masks look alike, so only the Reveal knows who shared the word.
            return replace(event, word=str(next((group for group in reveal.groups if event.seat in group), event.seat)))
        return replace(event, word=self._word(event))

    def _cut_off(self, lane: int, waited_ms: int) -> None:
        """A Round that ran past the recorded game's end. Whoever was still thinking may be out of time by now."""
        current, limit = self.state.lanes[lane].round, self.state.limit_ms
        if current and limit and limit <= waited_ms and self.changed:
            for seat in current.waiting:
                self._do(c.Miss(seat))
        self._do(c.Reveal(lane, waited_ms))
