"""Puts a view into words and rows, for the parts that all game screens share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from meld_engine import teaching
from meld_engine.events import Refusal
from meld_engine.settings import Value
from meld_engine.views import LaneView, Shown, View
from meld_engine.wording import as_last, count, listed, with_names
from meld_engine.words import MAX_PHRASE_LENGTH
from meld_lab.play.live import LiveGame
from meld_lab.screens import path

_NUMBERED = ("stage", "leg", "turn", "link")
_REFUSALS = {
    "invalid": "One word, letters only, with at most one apostrophe or hyphen inside. Try again.",
    "filtered": "That word is not allowed here. Try another.",
    "repeat": "That word has already appeared. Try another.",
    "blocked": "That word is blacked out this Round. Try another.",
    "off_theme": "That does not seem to fit the Theme. Try another.",
}
_VOIDS = {
    "facilitator": "The Round was voided. Its words can still be played.",
    "buzzer": "Buzzer! The game clock ran out, so that Round does not count.",
    "after_end": "The race was already over by then, so that Round does not count.",
    "left": "A player left, so that Round does not count.",
    "ended": "The game ended during that Round.",
}
_PAUSES = {
    "restart": "The app restarted.",
    "gap": "The laptop slept or lost touch with the players, so the game paused itself.",
    "stall": "The app could not work or save for a moment, so the game paused itself.",
}
_STANDINGS = {"safe": "✓ Safe", "out": "✕ Out", "left": "Left", "pending": "Pending", "watching": ""}


def lesson(mode: str, settings: Mapping[str, object]) -> teaching.Lesson:
    return _lesson(mode, tuple(settings.items()))


@lru_cache(maxsize=64)
def _lesson(mode: str, settings: tuple[tuple[str, Value], ...]) -> teaching.Lesson:
    """Cached, since the engine plays the worked Round and every screen carries it."""
    return teaching.how_to_play(mode, dict(settings))


@dataclass
class ScoreRow:
    seats: tuple[int, ...]
    score: int | None
    provisional: int
    status: str
    place: int | None


class Display:
    """What a template may use. It is built from a view, so it can hold no secret."""

    def __init__(self, game: LiveGame, seat: int | None = None, lane: int | None = None) -> None:
        self.view: View = game.view(seat)
        self.rules, self.names, self.practice = game.rules, game.names, game.practice
        self.setup = self.view.setup
        self._match_size = self.rules.match_size(len(self.names))
        self._forms_repeat = game.state.forms_repeat
        self.lane = self.view.lanes[lane or 0]
        current = game.state.lanes[0].round
        self._written_ms = (current.written_ms or 0) if current else 0
        closed = game.closed.get(lane or 0)
        self.shown = next((shown for shown in self.view.reveals if shown.reveal.round == closed), None)
        self.void = _VOIDS[game.voids[closed]] if closed in game.voids else None

    def say(self, sentence: str) -> str:
        return with_names(sentence, self.names)

    def why(self, shown: Shown) -> str:
        why = " ".join(shown.reveal.why)
        return self.say(as_last(why) if self.view.result else why)

    def who(self, seats: Iterable[int]) -> str:
        return listed([self.names[seat] for seat in seats])

    def clusters(self, shown: Shown) -> list[path.Cluster]:
        return path.clusters(shown, self._match_size)

    def phase(self, kind: str, number: int) -> str:
        if kind in _NUMBERED:
            return f"{kind.capitalize()} {number}"
        return {"final": "The Final", "sudden_death": "Sudden death"}.get(kind, "")

    def where(self, at: Shown | LaneView | None = None) -> str:
        at = at or self.lane
        step = f"Attempt {at.attempt}" if self.rules.cards else f"Round {at.number}"
        return " · ".join(filter(None, [self.phase(at.phase, at.phase_number), step]))

    @property
    def ms_left(self) -> int | None:
        """On the game clock, when the open Round opened or its slips came in, or when the next will open."""
        if self.lane.buzzer_ms is None or self.view.result or self.practice or self.has_stopped(self.lane):
            return None
        return self.lane.buzzer_ms - self.lane.clock_ms - self._written_ms

    @property
    def badges(self) -> list[str]:
        badges = teaching.badges(self.view)
        if self.setup.ai:
            badges.append(f"🤖 AI plays as {self.who(self.setup.ai)}")
        return badges

    @property
    def lesson(self) -> teaching.Lesson:
        return lesson(self.setup.mode, self.setup.settings)

    @property
    def why_paused(self) -> str:
        """Empty if it was the facilitator's choice."""
        return _PAUSES.get(self.view.pause_reason or "", "")

    @property
    def lost_teammate(self) -> tuple[int, ...]:
        """The viewer's teammate, if they have left."""
        teams = [seats for seats in self.setup.sides if self.rules.teams and self.view.seat in seats]
        return tuple(seat for seats in teams for seat in seats if self.view.standings[seat] == "left")

    def has_stopped(self, lane: LaneView) -> bool:
        """Whether it is a team's lane, and one of the team has left."""
        return self.rules.secret_lanes and any(self.view.standings[seat] == "left" for seat in lane.phase_seats)

    @property
    def headline(self) -> str:
        """The result. Medium's pairs overlap, so a tie between them is easier read from the standings."""
        result = self.view.result
        assert result
        if self.rules.cards and (winners := result.places.count(1)) > 1:
            return f"{winners} pairs share the win with {count(max(self.view.scores), 'point')} each."
        return self.say(result.why)

    @property
    def stage_ended(self) -> bool:
        """Whether the Reveal on show was the last of its Stage."""
        shown = self.shown
        return shown is not None and shown.phase == "stage" and shown.phase_number != self.lane.phase_number

    @property
    def knocked_out(self) -> str:
        """Whom the Reveal on show put out, if anyone."""
        seats = self.shown.seats if self.shown and self.stage_ended else ()
        out = tuple(seat for seat in seats if self.view.standings[seat] == "out")
        return f"{self.who(out)} {'is' if len(out) == 1 else 'are'} out." if out else ""

    @property
    def refusal(self) -> str | None:
        reason = self.view.prompt.refusal if self.view.prompt else None
        return self.why_refused(reason) if reason else None

    def why_refused(self, reason: Refusal) -> str:
        if reason == "invalid" and self.rules.cards:
            return f"An answer needs a letter or a digit, and at most {MAX_PHRASE_LENGTH} characters. Try again."
        if reason == "repeat" and self._forms_repeat:
            return "That word, or a form of it, has already appeared. Try another."
        return _REFUSALS[reason]

    @property
    def rows(self) -> list[ScoreRow]:
        """The scoreboard, or who is Pending, Safe and out."""
        view, result = self.view, self.view.result
        if self.rules.ends_on_match:
            return []
        rows = []
        for side, seats in enumerate(self.setup.sides):
            standings = [view.standings[seat] for seat in seats]
            status = "left" if "left" in standings else "watching" if self.rules.scored or result else standings[0]
            settled = view.settled_scores[side]
            place = result.places[side] if result and result.places else None
            score = settled if self.rules.scored else None
            rows.append(ScoreRow(seats, score, view.scores[side] - settled, _STANDINGS[status], place))
        return sorted(rows, key=lambda row: (row.place or 0, -(row.score or 0), row.status in ("✕ Out", "Left")))

    @property
    def strands(self) -> list[path.Strand]:
        return path.strands(self.view.reveals, self._match_size)

    @property
    def trail(self) -> list[path.Strand]:
        """The way to the Reveal on show, where earlier Rounds led to it."""
        if self.shown is None or not self.shown.words:
            return []
        same = [shown for shown in self.view.reveals if path.phase_of(shown) == path.phase_of(self.shown)]
        since = next((place for place in reversed(range(len(same))) if path.is_from_a_seed(same[place])), 0)
        return [strand for strand in path.strands(same[since:], self._match_size)[-1:] if len(strand.columns) > 1]
