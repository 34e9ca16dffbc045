"""The stored tables. Everything else in the database is derived from them and can be rebuilt.

Times are UTC. Ids are unique across laptops. There are no foreign keys, since DuckDB has no cascades.
A shared table's docstrings are its entries in the data dictionary: the first paragraph says what a row is.
"""

import json
from datetime import UTC, date, datetime
from typing import Annotated, Any, ClassVar
from uuid import uuid4

from pydantic import NaiveDatetime
from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from meld_engine.settings import Value
from meld_lab.store.declarations import (
    AUTHOR,
    GAME,
    PLAYER,
    PLAYTEST,
    THEME_IN_SETTINGS,
    ExportedAs,
    FreeText,
    Local,
    RefersTo,
    Shared,
    Since,
)


def new_id() -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "m" + uuid4().hex[-15:]


def utc_now() -> datetime:
    now = datetime.now(UTC)
    return now.replace(tzinfo=None, microsecond=now.microsecond // 1000 * 1000)


class Stored(SQLModel):
    """A stored table. declarations.py has what it can say about itself."""

    model_config = SQLModel.model_config | {"use_attribute_docstrings": True}
    shared: ClassVar[Shared | None] = None
    """Without this, its rows stay in this database and its backups."""


class Preference(Stored, table=True):
    """A value that belongs to this database alone, such as its format version or the current playtest."""

    __tablename__ = "preferences"
    name: str = Field(primary_key=True)
    value: str
    """JSON."""


class Batch(Stored, table=True):
    """Games that arrived together, and can be removed together."""

    __tablename__ = "batches"
    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    """import, simulation or demo."""
    name: Annotated[str, FreeText("file name", label=True)]
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class Game(Stored, table=True):
    """A row a game, running ones included.

    It says where the game belongs. What happened in it is in its events.
    """

    __tablename__ = "games"
    shared = Shared(view="picked")
    key: Annotated[int, Local()] = Field(default=0, primary_key=True, sa_column_kwargs={"autoincrement": False})
    """This database's short handle for the game, given when it is stored."""
    id: str = Field(default_factory=new_id, unique=True)
    """The game. Unique across laptops."""
    source: str = "played"
    laptop: str | None = None
    """The id of the database that it was played into. Only there can it go on."""
    playtest_id: Annotated[str | None, PLAYTEST] = None
    batch_id: Annotated[str | None, RefersTo("batches"), Local()] = None
    label: Annotated[str | None, FreeText("game's text", label=True)] = None
    """A typed-up game's game_id, or a script's id, in the file that it came from."""
    started_at: NaiveDatetime = Field(default_factory=utc_now)
    """When it began. For an imported game, noon of the day that its script gives, or else when it was imported."""
    day: date = Field(default_factory=date.today)
    """The date on the clock where it was played. For an imported game, the day that its script gives, or else that of
    its import."""
    preset: Annotated[str | None, FreeText("game's text")] = None
    """The preset that it was set up from."""
    experiment_id: Annotated[str | None, RefersTo("experiments")] = None
    """The A/B comparison that it was part of; see experiments."""
    arm: str | None = None
    """Its arm of that comparison: a or b."""
    excluded: Annotated[str | None, FreeText("exclusion's reason", prose=True)] = None
    """Why it is left out of statistics; empty if it counts."""
    evening: Annotated[date | None, Since(3)] = None
    """The day on which its evening began, which can run past midnight. Empty if the day of play is unknown."""


class StoredEvent(Stored, table=True):
    """Each game's log, from which rounds, submissions, results, seats and points are derived.

    Append-only, but for erasing a name from a Theme. It has no index, which would double the file and slow bulk
    writes; the log checks the order.
    """

    __tablename__ = "events"
    __mapper_args__: ClassVar[dict[str, Any]] = {"primary_key": ["game_key", "seq"]}
    shared = Shared()
    game_key: Annotated[int, Local()]
    seq: int
    type: str
    """What happened, such as word_accepted. An event that is still secret is of type withheld."""
    version: int
    """The format of the payload."""
    wall_time: NaiveDatetime
    payload: Annotated[str, FreeText("Theme", theme_at="$.settings.theme", only_where="seq = 1")]
    """The event's fields as a JSON object. Players appear as seats and ids, never by name."""


class Player(Stored, table=True):
    """A row for each player of the exported games or, if every game is exported, with a roster record.

    This is the only place where a name is stored. A `same_as` never leads to another.
    """

    __tablename__ = "players"
    shared = Shared(view="exported_players", needed_if="id IN (SELECT player_id FROM fact_seats)")
    id: str = Field(default_factory=new_id, primary_key=True)
    """The player. One person has another id on each laptop."""
    name: Annotated[str, ExportedAs("player")]
    kind: str = "person"
    """person, unnamed (a seat with no name), ai or simulated."""
    same_as: Annotated[str | None, PLAYER] = None
    """The player_id under which this person is counted, if they were linked."""


class Playtest(Stored, table=True):
    """A row for each playtest that has an exported game or note."""

    __tablename__ = "playtests"
    shared = Shared(
        only_if_used=True, needed_if="id IN (SELECT value ->> '$' FROM preferences WHERE name = 'playtest')"
    )
    id: str = Field(default_factory=new_id, primary_key=True)
    name: Annotated[str, FreeText("playtest's name"), ExportedAs("playtest")]
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class RosterEntry(Stored, table=True):
    __tablename__ = "roster"
    playtest_id: Annotated[str, PLAYTEST] = Field(primary_key=True)
    player_id: Annotated[str, AUTHOR] = Field(primary_key=True)
    position: int


class Rating(Stored, table=True):
    """A row for each player who rated a game."""

    __tablename__ = "ratings"
    shared = Shared()
    game_id: Annotated[str, GAME] = Field(primary_key=True)
    player_id: Annotated[str, PLAYER] = Field(primary_key=True)
    fun: int | None = None
    """From 1 (poor) to 5 (great)."""
    fairness: int | None = None
    """From 1 (poor) to 5 (great)."""
    pace: int | None = None
    """From 1 (poor) to 5 (great)."""


class Note(Stored, table=True):
    """A row for each note on an exported game or its playtest."""

    __tablename__ = "notes"
    shared = Shared()
    id: str = Field(default_factory=new_id, primary_key=True)
    playtest_id: Annotated[str | None, PLAYTEST] = None
    game_id: Annotated[str | None, GAME] = None
    """The game that it is about; empty for a note on the playtest."""
    text: Annotated[str, FreeText("note", prose=True)]
    """The note, which may have several lines."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)
    tag: Annotated[str | None, Since(2)] = None
    """confusion, delight, dragging, dispute, idea or bug."""
    round_id: Annotated[int | None, Since(2)] = None
    """The Round that was on the screen when the note was begun; see rounds."""


class Preset(Stored, table=True):
    """A row for each saved preset."""

    __tablename__ = "presets"
    shared = Shared()
    mode: str = Field(primary_key=True)
    name: Annotated[str, FreeText("preset's name"), ExportedAs("preset")] = Field(primary_key=True)
    """The preset's name."""
    settings: Annotated[dict[str, Any], THEME_IN_SETTINGS] = Field(sa_type=JSON)


class Experiment(Stored, table=True):
    """A row for each A/B comparison that an exported game was part of.

    It keeps its own copy of both presets, so editing them later cannot change it.
    """

    __tablename__ = "experiments"
    shared = Shared(only_if_used=True)
    id: str = Field(default_factory=new_id, primary_key=True)
    """The A/B comparison."""
    mode: str
    name_a: Annotated[str, FreeText("A/B name")]
    """The name of arm a's preset."""
    name_b: Annotated[str, FreeText("A/B name")]
    """The name of arm b's preset."""
    settings_a: Annotated[dict[str, Any], THEME_IN_SETTINGS] = Field(sa_type=JSON)
    """Arm a's settings, as a JSON object."""
    settings_b: Annotated[dict[str, Any], THEME_IN_SETTINGS] = Field(sa_type=JSON)
    """Arm b's settings, as a JSON object."""
    measure: str = "fun"
    """The measure that was chosen beforehand to decide it."""
    active: Annotated[bool, Local(on_import=False)] = True
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class WordList(Stored, table=True):
    """A row for each of the designer's lists of words, each retired Seed, and each word kept under a Theme.

    A game records the words that it draws on, so a list can be edited or deleted at any time.
    """

    __tablename__ = "word_lists"
    shared = Shared(
        since=2,
        needed_if="""EXISTS (FROM presets WHERE word_lists.id IN settings::VARCHAR)
        OR EXISTS (FROM experiments WHERE active AND word_lists.id IN settings_a::VARCHAR || settings_b::VARCHAR)""",
    )
    id: Annotated[str, ExportedAs("list_id")] = Field(default_factory=new_id, primary_key=True)
    """The list, as the settings seed_list and card_list name it."""
    kind: str
    """seeds, theme or cards for a list; retired for a Seed that is no longer drawn; kept for a word that a Theme
    accepts."""
    name: Annotated[str, FreeText("word list's name"), ExportedAs("list")]
    """The list's name. For theme and kept it is the Theme, and for retired it is empty."""
    words: str
    """Its words today, in order, with a comma and a space between them. A game's own copy is in its list_chosen
    events."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class Question(Stored, table=True):
    """A row for each of the designer's own questions."""

    __tablename__ = "questions"
    shared = Shared(since=2, needed_if="active")
    id: str = Field(default_factory=new_id, primary_key=True)
    text: Annotated[str, FreeText("question"), ExportedAs("question")]
    """What is asked."""
    kind: str
    """scale (from 1 to 5) or choice."""
    choices: Annotated[str, FreeText("question")]
    """A choice's answers, one a line; for a scale, the words for 1 and for 5."""
    asked_after: str
    """game or evening."""
    mode: str | None = None
    """The mode whose games it follows; empty if it follows every game, or the evening."""
    active: Annotated[bool, Local(on_import=False)] = True
    created_at: NaiveDatetime = Field(default_factory=utc_now)

    @property
    def options(self) -> list[str]:
        return self.choices.split("\n")


class Answer(Stored, table=True):
    """A row for each answer to one of those questions, on an exported game or its evening."""

    __tablename__ = "answers"
    shared = Shared(since=2, view="picked_answers")
    id: str = Field(primary_key=True)
    question_id: Annotated[str, RefersTo("questions")]
    """The question; see questions."""
    playtest_id: Annotated[str | None, PLAYTEST] = None
    day: date
    game_id: Annotated[str | None, GAME] = None
    """The game that it is about; empty if it is about the evening."""
    player_id: Annotated[str, PLAYER]
    value: int
    """The mark from 1 to 5, or the number of the choice from 1."""


class Comment(Stored, table=True):
    """A row for each player's comment on an exported game or its evening. Those of people who refused consent are left
    out."""

    __tablename__ = "comments"
    shared = Shared(since=2, view="picked_comments")
    id: str = Field(default_factory=new_id, primary_key=True)
    playtest_id: Annotated[str | None, PLAYTEST] = None
    day: date
    game_id: Annotated[str | None, GAME] = None
    """The game that it is about; empty if it is about the evening."""
    player_id: Annotated[str, AUTHOR]  # What a person wrote can give them away without their name.
    text: Annotated[str, FreeText("comment", prose=True)]
    """What the player wrote."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)


class RosterRecord(Stored, table=True):
    """A row for each entry on a player's consent, or on their being new to the game. A refusal of consent holds until
    an entry lifts it, and otherwise a person's latest entry of each kind does."""

    __tablename__ = "roster_records"
    shared = Shared(
        since=2,
        needed_if="""kind = 'consent' AND NOT value
        AND NOT EXISTS (FROM roster_records AS later WHERE roster_records.id IN string_split(later.lifts, ' '))""",
    )
    id: Annotated[str, ExportedAs("record_id")] = Field(default_factory=new_id, primary_key=True)
    """The entry."""
    player_id: Annotated[str, PLAYER]
    kind: str
    """consent, or newcomer (new to the game when they first came)."""
    value: bool | None = None
    """Yes or no. Empty if it was set back to not asked."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)
    lifts: Annotated[str | None, Since(3)] = None
    """The record_id of each refusal that it takes back, with spaces between them."""


class Withdrawal(Stored, table=True):
    """Something that was deleted or taken back here, and that no import is to bring back."""

    __tablename__ = "withdrawals"
    digest: str = Field(primary_key=True)


class Decision(Stored, table=True):
    """A row for each time a card was decided or reopened. A card's latest row stands.

    It holds all that play needs, so defaults are found without the board.
    """

    __tablename__ = "decisions"
    shared = Shared(
        since=2,
        view="exported_decisions",
        needed_if="EXISTS (FROM editions WHERE files NOTNULL AND contains(decision_ids, decisions.id))",
    )
    id: str = Field(default_factory=new_id, primary_key=True)
    """The entry."""
    card: str
    """The card of the Decision board."""
    action: str = "decided"
    """decided or reopened. A reopening repeats the value that it gives up."""
    source: str = "designer"
    """designer; adopted for a value from a database of format 1; or demo, which is simulated and changes no default."""
    modes: str
    """The written modes that it bears on, with spaces between them."""
    setting: str | None = None
    """The setting whose default it gives; empty if it gives none."""
    value: Annotated[str, FreeText("Theme", theme_at="$", only_where="setting = 'theme'")]
    """The value, as JSON."""
    by_players: str = "{}"
    """The value for each room size, as a JSON object; {} if one value holds for all."""
    statement: Annotated[str, FreeText("decision")]
    """The decision in plain words."""
    basis: str | None = None
    """evidence or judgement; empty for a reopening or an adopted value."""
    reason: Annotated[str | None, FreeText("decision's reason", prose=True)] = None
    """The designer's reason, which may have several lines."""
    evidence: Annotated[str | None, FreeText("decision's evidence")] = None
    """The evidence as it stood, a sentence to a line."""
    support: str | None = None
    """for or against if the games had settled so, or else open."""
    games: int = 0
    """How many games the evidence rested on."""
    day: date | None = None
    """The day on which it was made; empty for an adopted value."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)
    """When it was stored. An adopted value has the start of 1970, so that it comes first."""

    @property
    def sizes(self) -> dict[int, Value]:
        return {int(size): value for size, value in json.loads(self.by_players).items()}

    def value_for(self, players: int | None) -> Value:
        general: Value = json.loads(self.value)
        return self.sizes.get(players or 0, general)


class Edition(Stored, table=True):
    """A row for each edition of the rulebook that was shipped."""

    __tablename__ = "editions"
    shared = Shared(since=3)
    id: str = Field(default_factory=new_id, primary_key=True)
    number: int
    """From 1. Two laptops may each have shipped an edition with one number."""
    name: Annotated[str, FreeText("game's name", label=True)]
    """The game's name in it."""
    day: date
    """The day on which it was shipped."""
    decision_ids: str | None = None
    """The decisions that stood then, with spaces between them."""
    files: Annotated[str | None, Local()] = None
    """Its three files by their endings, as JSON. They hold no typed text: see decisions/rulebook/editions.py."""
    created_at: NaiveDatetime = Field(default_factory=utc_now)
    """When it was stored."""


class GameName(Stored, table=True):
    """One row, once the designer has named the game on this laptop. A table, so that erasure and masks reach it."""

    __tablename__ = "game_name"
    id: str = Field(default="game", primary_key=True)
    name: Annotated[str, FreeText("game's name", label=True)]
