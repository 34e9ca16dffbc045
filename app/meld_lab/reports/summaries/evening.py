"""What happened on an evening, and what people said about it."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

import polars as pl

from meld_engine.registry import settings_of
from meld_engine.variant import Variant
from meld_lab.reports.questions.answers import ALL, answers, findings
from meld_lab.reports.style import VENUES
from meld_lab.store.evenings import Evening, evenings
from meld_lab.store.names import clean_name
from meld_lab.store.reader import EVERYTHING, Reader

MAX_GAMES = 300
"""More than any table plays. A simulation can bring a hundred thousand in a day."""
_GOOD_PACE = 4
"""From this average mark on, a game did not drag."""
_PRIOR_RATINGS = 2
"""Without them a pair's game would usually be both the best and the worst, since two marks vary more than eight."""
_MORNING = timedelta(hours=12)
"""Notes are often written up afterwards, so an evening's reach until noon, unless the playtest goes on that day
and the evening was over by midnight."""


class Marks(NamedTuple):
    """Averages, from 1 to 5."""

    fun: float | None
    fairness: float | None
    pace: float | None
    raters: int


@dataclass(frozen=True)
class GameSummary:
    number: int
    title: str
    settings: str
    """Those that differ from the written defaults."""
    names: list[str]
    rounds: int
    minutes: float | None
    marks: Marks


class Person(NamedTuple):
    name: str
    new: bool
    games: int
    minutes: float


class Asked(NamedTuple):
    question: str
    finding: str
    tally: list[tuple[str, int]]
    """For a choice: each answer, and how often it was given."""


class Remark(NamedTuple):
    """A note or a comment."""

    text: str
    game: GameSummary | None
    round: int | None = None
    tag: str | None = None


class Mishap(NamedTuple):
    kind: str
    times: int
    games: list[int]


@dataclass(frozen=True)
class Summary:
    evening: Evening
    simulated: bool
    venues: list[str]
    games: list[GameSummary]
    left_out: int
    """Games that are excluded from statistics, or were over before their first Round."""
    earlier: int
    """Games before the latest MAX_GAMES."""
    people: list[Person]
    marks: Marks
    asked: list[Asked]
    comments: list[Remark]
    notes: list[Remark]
    mishaps: list[Mishap]

    @property
    def minutes(self) -> float:
        return sum(game.minutes or 0 for game in self.games)

    @property
    def best(self) -> GameSummary | None:
        """The most fun."""
        rated = [game for game in self.games if game.marks.fun]
        return max(rated, key=lambda game: self._shrunk(game, "fun"), default=None)

    @property
    def slowest(self) -> GameSummary | None:
        """The lowest pace; of equals, or if nobody rated the pace, the longest."""
        if rated := [game for game in self.games if game.marks.pace]:
            return min(rated, key=lambda game: (self._shrunk(game, "pace"), -(game.minutes or 0)))
        return max((game for game in self.games if game.minutes), key=lambda game: game.minutes or 0, default=None)

    @property
    def dragged(self) -> bool:
        slowest = self.slowest
        return bool(slowest and slowest.marks.pace and slowest.marks.pace < _GOOD_PACE)

    def _shrunk(self, game: GameSummary, aspect: str) -> float:
        """The game's Bayesian average: its marks, with a few more at the evening's average."""
        own, usual, raters = getattr(game.marks, aspect), getattr(self.marks, aspect), game.marks.raters
        return round(float(own * raters + usual * _PRIOR_RATINGS) / (raters + _PRIOR_RATINGS), 6)


def summarise(reader: Reader, evening: Evening) -> Summary:
    """Of the whole evening: of the reader's filters, only the choice between people's and simulated games applies."""
    return reader.cached(("summary", evening.id), lambda: _summary(reader, evening))


def _summary(reader: Reader, evening: Evening) -> Summary:
    simulated = reader.filters.simulated
    with reader.refiltered(**vars(replace(EVERYTHING, simulated=simulated))) as everything:
        keys = everything.frame("evenings/keys", day=evening.day, playtest=evening.playtest_id)
        days = {each.day: each for each in evenings(everything) if each.playtest_id == evening.playtest_id}
    counted = keys.filter("counts")["game_key"]
    with reader.among(counted.head(MAX_GAMES).to_list()) as own:
        own.keep("picked_seats")
        people = own.frame("evenings/people")
        names = {key: clean_name(name) for key, name, _ in people.rows()}
        played = own.frame("evenings/games")
        games = {row["game_id"]: _game(number, row, names) for number, row in enumerate(played.to_dicts(), 1)}
        comments = own.frame("reports/comments").reverse().select("comment", "game_id")
        notes = own.frame("evenings/notes", **_note_hours(evening.day, days))
        return Summary(
            replace(evening, playtest=evening.playtest and own.hide(evening.playtest)),
            bool(simulated),
            [VENUES.get(venue, venue) for venue in played["venue"].unique(maintain_order=True)],
            list(games.values()),
            keys.height - len(counted),
            len(counted) - len(games),
            _people(played, names, set(people.filter("new")["id"])),
            Marks(*own.frame("evenings/marks").row(0)),
            _asked(answers(own)),
            [Remark(text, games.get(game_id)) for text, game_id in comments.rows()],
            [Remark(text, games.get(game_id), number, tag) for game_id, number, tag, text in notes.rows()],
            _mishaps(own.frame("evenings/mishaps"), games),
        )


def _game(number: int, row: dict[str, Any], names: dict[str, str]) -> GameSummary:
    settings, variant = json.loads(row["settings"]), Variant.named(row["variant"])
    own = [
        each for each in settings_of(variant.mode) if not each.chooses_words and each.name not in dict(variant.changes)
    ]
    return GameSummary(
        number,
        variant.title,
        ", ".join(f"{each.label}: {each.shown(settings[each.name])}" for each in own if each.is_changed(settings)),
        [names.get(player_id, "Unknown") for player_id in row["seats"]],
        row["rounds"],
        row["minutes"],
        Marks(*(row[name] for name in Marks._fields)),
    )


def _people(played: pl.DataFrame, names: dict[str, str], new: set[str]) -> list[Person]:
    seats = played.select("people", "minutes").explode("people").drop_nulls("people")
    totals = seats.group_by("people").agg(pl.len(), pl.col("minutes").sum()).rows()
    people = [Person(names.get(key, "Unknown"), key in new, games, minutes) for key, games, minutes in totals]
    return sorted(people, key=lambda person: (-person.games, person.name))


def _asked(frame: pl.DataFrame) -> list[Asked]:
    choices = frame.filter(kind="choice", mode=ALL).select("question", "answer", "total").rows()
    return [
        Asked(question, finding, [(each, total) for own, each, total in choices if own == question])
        for question, finding in findings(frame).items()
    ]


def _mishaps(frame: pl.DataFrame, games: dict[str, GameSummary]) -> list[Mishap]:
    by_kind: dict[str, Counter[int]] = {}
    for kind, game_id, times in frame.rows():
        by_kind.setdefault(kind, Counter())[games[game_id].number] = times
    return [Mishap(kind, times.total(), sorted(times)) for kind, times in by_kind.items()]


def _note_hours(day: date, days: dict[date, Evening]) -> dict[str, datetime]:
    """From when and until when, in UTC, a note on the playtest is about this one of its `days`."""

    def end_of(own: date) -> datetime:
        next_day = own + timedelta(days=1)
        has_morning = own in days and (days[own].past_midnight or next_day not in days)
        return datetime.combine(next_day, time()) + (_MORNING if has_morning else timedelta())

    hours = {"first": end_of(day - timedelta(days=1)), "last": end_of(day)}
    return {name: local.astimezone(UTC).replace(tzinfo=None) for name, local in hours.items()}
