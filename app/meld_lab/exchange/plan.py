"""Compares a file with the database, and works out what importing it would change. Nothing is written here."""

from dataclasses import dataclass, field

import polars as pl

from meld_engine.wording import count
from meld_engine.words import normalise
from meld_lab.exchange.incoming import COLUMNS, KEYS, Incoming, Log, by_game
from meld_lab.exchange.recorded import STEM_LENGTH
from meld_lab.exchange.tables import without_names
from meld_lab.store import codec, tables
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.free_text import FREE_TEXT, with_erased
from meld_lab.store.names import erased_name

_SECRET_TYPES = ("word_accepted", "word_refused", "deck_shuffled", "cards_drawn", "withheld")
_GAMES_AT_A_TIME = 2000


@dataclass
class Plan:
    added: dict[str, pl.DataFrame] = field(default_factory=dict)
    """The new rows of each stored table but events."""
    grown: dict[str, str] = field(default_factory=dict)
    """The file's id of each game that it extends, and the id here. They differ only for a typed-up game."""
    known: int = 0
    refused: set[str] = field(default_factory=set)
    """The games that are in conflict."""
    exclusions: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.grown or self.exclusions or self.links or any(rows.height for rows in self.added.values()))

    def summary(self) -> str:
        parts = [
            count(self.added["games"].height, "new game"),
            f"{len(self.grown)} extended" * bool(self.grown),
            f"{self.known} already here" * bool(self.known),
            f"{len(self.exclusions)} now excluded" * bool(self.exclusions),
            *(
                count(rows, f"new {name[:-1]}")
                for name in ("ratings", "notes", "presets")
                if (rows := len(self.added[name]))
            ),
            count(len(self.conflicts), "conflict") * bool(self.conflicts),
        ]
        return ", ".join(filter(None, parts))


def plan_import(store: Store, incoming: Incoming) -> Plan:
    plan = Plan()
    with store.cursor() as cursor:
        here = {
            name: cursor.sql(f"SELECT {', '.join(columns)} FROM {name}").pl().cast(pl.Schema(columns))
            for name, columns in COLUMNS.items()
            if name != "events"
        }
        new_games, apart = _compare_games(cursor, store.laptop, incoming, here["games"], plan)
    plan.refused = {game_id for game_id, kept_as in apart.items() if kept_as is None}
    erased = {key for key, name in here["players"].select("id", "name").rows() if name == erased_name(key)}
    names = incoming.tables["players"].filter(kind="person").select("name", "id").rows()
    returning = {key for name, key in names if key in erased and name != erased_name(key)}
    hide = with_erased(names if returning else (), returning)
    for name, present in here.items():
        rows = incoming.tables[name]
        if returning:
            rows = without_names(name, rows, FREE_TEXT.get(name, ()), hide)
        if "game_id" in rows.columns:
            kept_as = pl.col("game_id").replace(apart)
            rows = rows.filter(pl.col("game_id").is_null() | kept_as.is_not_null()).with_columns(kept_as)
        plan.added[name] = rows.join(present, on=KEYS[name], how="anti", maintain_order="left")
        both = rows.join(present, on=KEYS[name], suffix="_here", maintain_order="left")
        if name == "games":
            plan.added[name] = plan.added[name].filter(pl.col("id").is_in(new_games))
            newly = both.filter(
                pl.col("excluded").is_not_null(), pl.col("excluded_here").is_null(), ~pl.col("id").is_in(list(apart))
            )
            plan.exclusions = dict(newly.select("id", "excluded").rows())
        elif not (incoming.typed_up or incoming.pseudonyms):
            plan.conflicts += _differences(name, both, erased)
    if incoming.typed_up and not (new_games or plan.grown):
        plan.added = {name: rows.clear() for name, rows in plan.added.items()}
    plan.links = _links(incoming, here["players"], plan.added["players"])
    return plan


def _compare_games(
    cursor: Connection, laptop: str, incoming: Incoming, here: pl.DataFrame, plan: Plan
) -> tuple[list[str], dict[str, str | None]]:
    """The new games; and the id here of each that is kept under another, or None if it is in conflict."""
    laptops = dict(here.select("id", "laptop").rows())
    typed: dict[str, list[str]] = {}
    for game_id in here.filter(source="imported")["id"]:
        typed.setdefault(game_id[:STEM_LENGTH], []).append(game_id)
    theirs = dict(by_game(incoming.tables["events"]))
    new: list[str] = []
    apart: dict[str, str | None] = {}
    for games in incoming.tables["games"].select("id", "source").iter_slices(_GAMES_AT_A_TIME):
        # A typed-up game's id follows from its words, so the same game with more or fewer Rounds has another.
        kin = {
            game_id: [game_id] if game_id in laptops else typed.get(game_id[:STEM_LENGTH], []) * (source == "imported")
            for game_id, source in games.rows()
        }
        ours = _logs(cursor, [other for others in kin.values() for other in others])
        for game_id, source in games.rows():
            recorded = source == "imported"
            log = theirs[game_id].select("type", "payload").rows() if kin[game_id] else []
            free = [
                other
                for other in kin[game_id]
                if other == game_id or not (other in theirs or other in plan.grown.values())
            ]
            same = next((other for other in free if _parting(ours[other], log, recorded) is None), None)
            if game_id in laptops and recorded:  # Its words are the same, though another filter may have masked others.
                plan.known += 1
            elif same is None and game_id not in laptops:
                new.append(game_id)
            elif same is None:
                apart[game_id] = None
                place = _parting(ours[game_id], log, recorded)
                plan.conflicts.append(
                    f"Game {game_id} differs from the copy here from event {place} on. The copy here is kept."
                )
            elif len(log) <= len(ours[same]):
                plan.known += 1
                apart |= {game_id: same} if same != game_id else {}
            elif laptops[same] == laptop:
                apart[game_id] = None
                plan.conflicts.append(
                    f"Game {game_id} is longer in the file, but is still being played here. The copy here is kept."
                )
            else:
                plan.grown[game_id] = same
    return new, apart


def _logs(cursor: Connection, game_ids: list[str]) -> dict[str, Log]:
    cursor.register("wanted", pl.DataFrame({"id": game_ids}, {"id": pl.String}))
    query = "SELECT id AS game_id, type, payload FROM events JOIN games ON key = game_key SEMI JOIN wanted USING (id)"
    events = cursor.sql(f"{query} ORDER BY game_key, seq").pl()
    return {game_id: log.select("type", "payload").rows() for game_id, log in by_game(events)}


def _parting(ours: Log, theirs: Log, recorded: bool) -> int | None:
    """The number of the first event in which two copies disagree; None if one is the start of the other."""
    for seq, (one, other) in enumerate(zip(ours, theirs, strict=False), 1):
        if one == other or ("withheld" in (one[0], other[0]) and one[0] in _SECRET_TYPES and other[0] in _SECRET_TYPES):
            continue
        if recorded and {one[0], other[0]} == {"game_ended", "round_opened"}:
            return None
        if codec.decode(one[0], tables.EVENT_VERSION, one[1]) != codec.decode(other[0], tables.EVENT_VERSION, other[1]):
            return seq
    return None


def _differences(name: str, both: pl.DataFrame, erased: set[str]) -> list[str]:
    compared = [column for column in COLUMNS[name] if column not in (*KEYS[name], "created_at", "same_as", "kind")]
    values = {column: pl.col(column, f"{column}_here") for column in compared if column.startswith("settings")}
    both = both.with_columns(texts.str.json_path_match("$") for texts in values.values())  # Spacing is no difference.
    differing = both.filter(
        pl.any_horizontal(pl.col(column).ne_missing(pl.col(f"{column}_here")) for column in compared)
    )
    found = []
    for row in differing.iter_rows(named=True):
        if name in ("players", "playtests"):
            if row["id"] not in erased:
                found.append(
                    f'The {name[:-1]} "{row["name_here"]}" is "{row["name"]}" in the file. The name here is kept.'
                )
        else:
            which = " ".join(row[column] for column in KEYS[name])
            found.append(f"The {name[:-1]} {which} differs in the file. The one here is kept.")
    return found


def _links(incoming: Incoming, here: pl.DataFrame, added: pl.DataFrame) -> dict[str, str]:
    """Players here who gain a link. A typed-up name that one person here already has is that person, as on a roster."""
    person = {key: same_as or key for key, same_as in here.select("id", "same_as").rows()}
    if incoming.typed_up:
        namesakes: dict[str, set[str]] = {}
        for key, name in here.filter(kind="person").select("id", "name").rows():
            namesakes.setdefault(normalise(name), set()).add(person[key])
        found = {
            key: namesakes.get(normalise(name), set())
            for key, name in added.filter(kind="person").select("id", "name").rows()
        }
        return {key: min(people) for key, people in found.items() if len(people) == 1}
    linked = incoming.tables["players"].select("id", "same_as").drop_nulls().rows()
    return {key: other for key, other in linked if person.get(key, key) == key and person.get(other, other) != key}
