"""The stored tables. Everything else in the database is derived from them and can be rebuilt.

Times are UTC. Ids are unique across laptops. There are no foreign keys, since DuckDB has no cascades.
"""

import json
from datetime import UTC, date, datetime
from typing import Any, ClassVar
from uuid import uuid4

from pydantic import NaiveDatetime
from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from meld_engine.settings import Value


def new_id() -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "m" + uuid4().hex[-15:]


def utc_now() -> datetime:
    now = datetime.now(UTC)
    return now.replace(tzinfo=None, microsecond=now.microsecond // 1000 * 1000)


class Preference(SQLModel, table=True):
    """A value that belongs to this database alone, such as its format version or the current playtest."""

    __tablename__ = "preferences"
    name: str = Field(primary_key=True)
    value: str
    """JSON."""


class Playtest(SQLModel, table=True):
    __tablename__ = "playtests"
    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class Player(SQLModel, table=True):
    """The only place where a name is stored."""

    __tablename__ = "players"
    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    kind: str = "person"
    """person, unnamed (a seat in an imported game), ai or simulated."""
    same_as: str | None = None
    """The id under which analysis counts this person, if they have several. That player has no `same_as`."""


class RosterEntry(SQLModel, table=True):
    __tablename__ = "roster"
    playtest_id: str = Field(primary_key=True)
    player_id: str = Field(primary_key=True)
    position: int


class Preset(SQLModel, table=True):
    __tablename__ = "presets"
    mode: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    settings: dict[str, Any] = Field(sa_type=JSON)


class Experiment(SQLModel, table=True):
    """An A/B comparison. It keeps its own copy of both presets, so editing them later cannot change it."""

    __tablename__ = "experiments"
    id: str = Field(default_factory=new_id, primary_key=True)
    mode: str
    name_a: str
    name_b: str
    settings_a: dict[str, Any] = Field(sa_type=JSON)
    settings_b: dict[str, Any] = Field(sa_type=JSON)
    measure: str = "fun"
    """The one that decides it, chosen before any game is played."""
    active: bool = True
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class Decision(SQLModel, table=True):
    """An entry in a card's history. It holds all that play needs, so defaults are found without the board."""

    __tablename__ = "decisions"
    id: str = Field(default_factory=new_id, primary_key=True)
    card: str
    action: str = "decided"
    """decided or reopened."""
    source: str = "designer"
    """designer, adopted (a value from format 1) or demo."""
    modes: str
    """With spaces between them."""
    setting: str | None = None
    """The setting whose default it gives, if any."""
    value: str
    """JSON."""
    by_players: str = "{}"
    """JSON: the value for each room size, if they differ."""
    statement: str
    basis: str | None = None
    """evidence or judgement."""
    reason: str | None = None
    evidence: str | None = None
    """As it stood, a sentence to a line."""
    support: str | None = None
    """Whether the games had settled for this value or against it, or left it open."""
    games: int = 0
    day: date | None = None
    created_at: NaiveDatetime = Field(default_factory=utc_now)

    @property
    def sizes(self) -> dict[int, Value]:
        return {int(size): value for size, value in json.loads(self.by_players).items()}

    def value_for(self, players: int | None) -> Value:
        general: Value = json.loads(self.value)
        return self.sizes.get(players or 0, general)


class Batch(SQLModel, table=True):
    """Games that arrived together, and can be removed together."""

    __tablename__ = "batches"
    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    """import, simulation or demo."""
    name: str
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class Game(SQLModel, table=True):
    """Where a game belongs. What happened in it is in its events."""

    __tablename__ = "games"
    key: int = Field(default=0, primary_key=True, sa_column_kwargs={"autoincrement": False})
    """This database's short handle for the game, given when it is stored. It is never exported."""
    id: str = Field(default_factory=new_id, unique=True)
    source: str = "played"
    """played (in the app), imported (recorded as played), simulated or demo."""
    laptop: str | None = None
    """The id of the database that it was played into. Only there can it go on."""
    playtest_id: str | None = None
    batch_id: str | None = None
    label: str | None = None
    """Its name in the file that it was imported from."""
    started_at: NaiveDatetime = Field(default_factory=utc_now)
    day: date = Field(default_factory=date.today)
    """The date on the clock where it was played."""
    preset: str | None = None
    experiment_id: str | None = None
    arm: str | None = None
    """a or b."""
    excluded: str | None = None
    """Why it is left out of statistics."""
    evening: date | None = None
    """The day on which its evening began. None if the day of play is unknown."""


class StoredEvent(SQLModel, table=True):
    """Append-only. It has no index, which would double the file and slow bulk writes; the log checks the order."""

    __tablename__ = "events"
    __mapper_args__: ClassVar[dict[str, Any]] = {"primary_key": ["game_key", "seq"]}
    game_key: int
    seq: int
    """From 1."""
    type: str
    version: int
    wall_time: NaiveDatetime
    payload: str
    """JSON: the fields of the event in meld_engine/events.py."""


class Rating(SQLModel, table=True):
    """A player's private marks for a game, each from 1 (poor) to 5 (great)."""

    __tablename__ = "ratings"
    game_id: str = Field(primary_key=True)
    player_id: str = Field(primary_key=True)
    fun: int | None = None
    fairness: int | None = None
    pace: int | None = None


class Note(SQLModel, table=True):
    __tablename__ = "notes"
    id: str = Field(default_factory=new_id, primary_key=True)
    playtest_id: str | None = None
    game_id: str | None = None
    text: str
    created_at: NaiveDatetime = Field(default_factory=utc_now)
    tag: str | None = None
    round_id: int | None = None
    """The Round that was on the screen when the note was begun."""


class Question(SQLModel, table=True):
    """One of the designer's own."""

    __tablename__ = "questions"
    id: str = Field(default_factory=new_id, primary_key=True)
    text: str
    kind: str
    """scale (from 1 to 5) or choice."""
    choices: str
    """One a line. A scale has two: the words for its ends."""
    asked_after: str
    """game or evening."""
    mode: str | None = None
    """If it follows only games of one mode."""
    active: bool = True
    created_at: NaiveDatetime = Field(default_factory=utc_now)

    @property
    def options(self) -> list[str]:
        return self.choices.split("\n")


class Answer(SQLModel, table=True):
    """A player's private answer on a game or, without one, on the evening that began on `day`."""

    __tablename__ = "answers"
    id: str = Field(primary_key=True)
    question_id: str
    playtest_id: str | None = None
    day: date
    game_id: str | None = None
    player_id: str
    value: int
    """A mark, or the number of a choice from 1."""


class Comment(SQLModel, table=True):
    """What a player wrote on a game or, without one, on the evening that began on `day`."""

    __tablename__ = "comments"
    id: str = Field(default_factory=new_id, primary_key=True)
    playtest_id: str | None = None
    day: date
    game_id: str | None = None
    player_id: str
    text: str
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class RosterRecord(SQLModel, table=True):
    """An entry about a person, which holds in every playtest until there is a later one of its kind."""

    __tablename__ = "roster_records"
    id: str = Field(default_factory=new_id, primary_key=True)
    player_id: str
    kind: str
    """consent or newcomer."""
    value: bool | None = None
    """None is not known."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class WordList(SQLModel, table=True):
    """A game records the words that it draws on, so a list can be edited or deleted at any time."""

    __tablename__ = "word_lists"
    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    """seeds, theme or cards; or, with one word a row, retired (a Seed) or kept (under a Theme)."""
    name: str
    """Its title, which for theme and kept is the Theme. Empty for retired."""
    words: str
    """In order, with a comma and a space between them."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)
