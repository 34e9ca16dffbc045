"""Plays a recorded game's words through the engine again, under other rules, for as far as the log can answer.

A recorded word stands only where the re-run shows the same players the same reference words.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.decide import play
from meld_engine.errors import IllegalMove
from meld_engine.evolve import evolve
from meld_engine.registry import rules_of
from meld_engine.state import State
from meld_engine.steps import lane_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_lab.simulation.outcome import in_sudden_death
from meld_lab.words.seeds import general_seeds

T = TypeVar("T")
Gap = Literal["more_play", "sudden_death", "diverged", "longer_timer", "lots"]
GAPS: dict[Gap, str] = {
    "more_play": "The game would have gone on after the last recorded word",
    "sudden_death": "It would have been a tie, and that sudden death was never played",
    "diverged": "The games diverge: other players, reference words or refusals would have followed",
    "longer_timer": "Someone timed out, and the log cannot say what they would have typed with more time",
    "lots": "Lots would have been drawn",
}


class Rerun(NamedTuple):
    state: State
    """As far as it got."""
    gap: Gap | None
    """Why it has no result, if it has none."""


class _Unanswered(Exception):
    def __init__(self, gap: Gap) -> None:
        self.gap = gap


class _LogSupply:
    """Hands the engine the Seeds, shuffles and lots that come next in the log. Recorded words pass every check."""

    def __init__(self, log: Sequence[e.Event]) -> None:
        self.log = log
        self.place = 0
        self._shuffles = [event.cards for event in log if isinstance(event, e.DeckShuffled)]

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        now = self.log[self.place]
        phases = (event for event in self.log[self.place :] if isinstance(event, e.PhaseBegan) and event.seed)
        drawn = now if isinstance(now, e.RoundOpened) else next(phases, None)
        if drawn and drawn.seed:
            yield drawn.seed, drawn.general_seed
        yield from ((seed, True) for seed in general_seeds())  # No recorded Round will fit these.

    def shuffled(self, items: Sequence[T]) -> list[T]:
        lots = self.log[self.place - 1]
        order: Sequence[object] = ()
        if isinstance(items[0], str) and self._shuffles:
            order = self._shuffles.pop(0)
        elif isinstance(lots, e.LotsDrawn):
            order = lots.order
        if set(order) != set(items):
            raise _Unanswered("lots")
        return cast(list[T], list(order))

    def blocks(self, text: str) -> bool:
        return False

    def mask(self, text: str) -> str:
        return text

    def fits(self, word: str, theme: str) -> bool:
        return True

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return ()

    def all_seeds(self) -> Sequence[str]:
        return [next(iter(self.seeds(None)))[0]]

    def card_sets(self) -> Sequence[Sequence[str]]:
        return self._shuffles[:1]

    def today(self) -> str:
        first = next(event for event in self.log if isinstance(event, e.PhaseBegan))
        return date.fromisoformat(str(first.number)).isoformat()


def rerun(log: Sequence[e.Event], settings: Mapping[str, object], forgive_plurals: bool = False) -> Rerun:
    """The game of `log` under its own settings overlaid with `settings`."""
    return _Rerunner(log, settings, forgive_plurals).run()


class _Rerunner:
    def __init__(self, log: Sequence[e.Event], settings: Mapping[str, object], forgive_plurals: bool) -> None:
        self.log, self.forgive_plurals = log, forgive_plurals
        self.setup = setup = cast(e.GameStarted, log[0])
        self.supply = _LogSupply(log)
        start = c.Start(
            setup.mode, setup.players, {**setup.settings, **settings}, setup.venue, setup.ai, setup.hide_reveals
        )
        self.state = play(None, start, self.supply)[0]
        self.rules = rules_of(self.state)
        self.rereads = self.state.choice("accents") != str(setup.settings.get("accents"))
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
            if isinstance(event, e.PlayerLeft | e.GameEnded) and (self.gaps or self.ahead):
                break
            lane = event.lane if isinstance(event, e.RoundOpened) else self.lanes.get(getattr(event, "round", 0))
            if lane in self.gaps or (lane is None and hasattr(event, "round")):
                continue
            try:
                self._follow(event, lane or 0)
            except _Unanswered as unanswered:
                self.gaps[lane or 0] = unanswered.gap
            except IllegalMove:
                self.gaps[lane or 0] = "more_play"
        if self.state.result:
            return Rerun(self.state, None)
        gap = next(iter(self.gaps.values()), "more_play")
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
                self._do(c.Reveal(lane))
            case e.RoundVoided(reason="facilitator"):
                self._do(c.Void(lane))
            case e.RoundVoided(length_ms=int(waited)):
                self._cut_off(lane, waited)
            case e.CardPlayed(seat=int(seat)):
                self._do(c.PlayCard(seat, event.card))
            case e.MatchRuled() if (step := lane_step(self.state, lane)) and step.kind == "ruling":
                self._do(c.Rule(event.same))
            case e.PlayerLeft():
                self._do(c.Leave(event.seat))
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
            raise _Unanswered("more_play")
        state, events = play(self.state, c.Open(lane), self.supply)
        opened = cast(e.RoundOpened, events[0])
        if self.setup.venue == "recorded":  # An import may have opened without a Seed, and shows what people saw.
            state = evolve(self.state, replace(opened, references=recorded.references, seed=recorded.seed))
        elif opened.references != recorded.references and self._prompts(opened) != self._prompts(recorded):
            raise _Unanswered("diverged")
        self.state, self.lanes[recorded.round] = state, lane

    def _prompts(self, opened: e.RoundOpened) -> dict[int, set[str]]:
        return {seat: set(map(self._compared, words)) for seat, words in opened.references.items()}

    def _compared(self, word: str) -> str:
        word = self.rules.read(self.state, word) or word
        if not self.forgive_plurals:
            return word
        from meld_lab.words.meaning import singular  # The word table loads only for this.

        return singular(word)

    def _turn(self, event: e.TurnEvent, lane: int) -> None:
        state = self.state
        current = state.lanes[lane].round
        if current is None or event.seat not in current.turns:
            raise _Unanswered("diverged")
        turn = current.turns[event.seat]
        match event:
            case e.RetypeAllowed() if turn.word is not None:
                self._do(c.AllowRetype(event.seat))
            case _ if turn.done:  # A shorter timer has already ended this turn.
                pass
            case e.WordAccepted():
                word = (self.rules.read(state, event.text) if self.rereads else None) or event.word
                if self.forgive_plurals:  # Both were accepted, so playing one for the other refuses nobody.
                    same = self._compared(word)
                    word = next((other for other in current.words.values() if self._compared(other) == same), word)
                if self.setup.venue == "recorded":  # Played without a referee.
                    self.state = evolve(state, replace(event, round=current.id, word=word))
                elif isinstance(self._do(c.Submit(event.seat, word, event.ms))[0], e.WordRefused):
                    raise _Unanswered("diverged")
            case e.WordRefused(reason="repeat") if self.rereads:
                if self.rules.read(state, event.text) not in state.lanes[lane].used:
                    raise _Unanswered("diverged")
            case e.TurnMissed():
                if event.ms is not None and event.ms < (state.limit_ms or 0):
                    raise _Unanswered("longer_timer")
                self._do(c.Miss(event.seat))

    def _cut_off(self, lane: int, waited_ms: int) -> None:
        """A Round that ran past the recorded game's end. Whoever was still thinking may be out of time by now."""
        current, limit = self.state.lanes[lane].round, self.state.limit_ms
        if current and limit and limit <= waited_ms and limit < self._recorded_limit_ms():
            for seat in current.waiting:
                self._do(c.Miss(seat))
        self._do(c.Reveal(lane, waited_ms))

    def _recorded_limit_ms(self) -> int:
        return cast(int, self.setup.settings["round_seconds"]) * 1000
