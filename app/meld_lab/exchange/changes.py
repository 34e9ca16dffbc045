"""Compares a file with the database, and works out what importing it would change. Nothing is written here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date

import msgspec
import polars as pl

from meld_engine import events as e
from meld_engine.wording import count
from meld_lab.exchange.headings import MARKS
from meld_lab.exchange.identity import Match, Relation
from meld_lab.exchange.incoming import COLUMNS, KEYS, Incoming, Log, by_game, spans
from meld_lab.exchange.recognition import recognise, seating
from meld_lab.store import codec, formats
from meld_lab.store.database import Store
from meld_lab.store.exchange import events_of, stored_players, stored_rows, stored_themes
from meld_lab.store.free_text import holds_stand_in, may_be_masked, replacements, with_erased
from meld_lab.store.names import erased_name
from meld_lab.store.schema import SHARED
from meld_lab.words.own import KINDS

_SECRET_TYPES = ("word_accepted", "word_refused", "deck_shuffled", "cards_drawn", "withheld")
_GAMES_AT_A_TIME = 2000
_COUNTED = [
    name for name in SHARED if name not in ("games", "events", "players", "playtests", "experiments", "word_lists")
]


@dataclass
class ImportPlan:
    tables: dict[str, pl.DataFrame]
    """The file's, with the ids that its games and players have here."""
    added: dict[str, pl.DataFrame] = field(default_factory=dict)
    """The new rows of each stored table but events."""
    extended: set[str] = field(default_factory=set)
    corrected: dict[str, str] = field(default_factory=dict)
    """What changes in each game whose log is replaced."""
    dated: dict[str, date] = field(default_factory=dict)
    """Games here whose day of play was unknown."""
    marks: list[tuple[str, str, str, int]] = field(default_factory=list)
    """What ratings here lacked: game, player, which mark, and its value."""
    elsewhere: list[str] = field(default_factory=list)
    """As in `Recognised`."""
    known: set[str] = field(default_factory=set)
    """The games that it adds no Round to."""
    refused: set[str] = field(default_factory=set)
    """The games that are in conflict."""
    exclusions: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        changed = self.extended, self.corrected, self.dated, self.marks, self.exclusions, self.links
        return any(changed) or any(rows.height for rows in self.added.values())

    def summary(self) -> str:
        counts = {
            "extended": len(self.extended),
            "corrected": len(self.corrected),
            "already here": len(self.known),
            "now dated": len(self.dated),
            "now excluded": len(self.exclusions),
        }
        others = {f"new {SHARED[name].noun}": self.added[name].height for name in _COUNTED}
        others["completed rating"] = len({each[:2] for each in self.marks})
        kinds = self.added["word_lists"]["kind"].to_list()
        others["new word list"] = sum(kind in KINDS for kind in kinds)
        others |= {"newly retired Seed": kinds.count("retired"), "newly kept word": kinds.count("kept")}
        return ", ".join(
            [
                count(self.added["games"].height, "new game"),
                *(f"{number} {what}" for what, number in counts.items() if number),
                *(
                    count(number, what)
                    for what, number in (others | {"conflict": len(self.conflicts)}).items()
                    if number
                ),
            ]
        )


def plan_import(store: Store, incoming: Incoming) -> ImportPlan:
    here = {
        name: stored_rows(store, name, columns).cast(pl.Schema(columns))
        for name, columns in COLUMNS.items()
        if name != "events"
    }
    themes = stored_themes(store)

    def theme_here(game_id: str, theme: str) -> str:
        """A name in it may be masked or erased on one side only."""
        return themes.get(game_id, theme) if holds_stand_in(theme + themes.get(game_id, "")) else theme

    incoming = replace(
        incoming, tables=incoming.tables | {"events": with_themes(incoming.tables["events"], theme_here)}
    )
    tables, imported, elsewhere = recognise(store, incoming, here)
    plan = ImportPlan(tables, elsewhere=elsewhere, known=set(incoming.known))
    _compare_games(store, imported, here["games"], plan, incoming.by_name)
    frames = tables | (_needed_by(tables, here["games"]) if incoming.by_name else {})
    erased = {key for key, name in here["players"].select("id", "name").rows() if name == erased_name(key)}
    names = frames["players"].filter(kind="person").select("name", "id").rows()
    returning = {key for name, key in names if key in erased and name != erased_name(key)}
    hide = with_erased(names if returning else (), returning)
    for name, present in here.items():
        rows = frames[name]
        for column in SHARED[name].exported:
            if column.free_text and not column.free_text.theme_at and returning:
                changed = replacements(column, rows[column.name].drop_nulls(), hide)
                rows = rows.with_columns(pl.col(column.name).replace(changed))
            if column.refers_to and column.refers_to.erased_too:
                rows = rows.filter(~pl.col(column.name).is_in(erased).fill_null(False))
        if "game_id" in rows.columns:
            rows = rows.filter(~pl.col("game_id").is_in(plan.refused).fill_null(False))
        if name == "presets":  # Its title is its key, so a masked copy of one that is here would pass for another.
            titles = present.select("mode", "name").rows()
            masked = [
                any(mode == ours and may_be_masked(title, here) for ours, here in titles)
                for mode, title in rows.select("mode", "name").rows()
            ]
            rows = rows.filter(~pl.Series(masked, dtype=pl.Boolean))
        rows = rows.unique(KEYS[name], keep="last", maintain_order=True)
        plan.added[name] = rows.join(present, on=KEYS[name], how="anti", maintain_order="left")
        both = rows.join(present, on=KEYS[name], suffix="_here", maintain_order="left")
        if name == "ratings":
            both = _with_marks_shared(both, plan)
        if name == "games":
            newly = both.filter(
                pl.col("excluded").is_not_null(), pl.col("excluded_here").is_null(), ~pl.col("id").is_in(plan.refused)
            )
            plan.exclusions = dict(newly.select("id", "excluded").rows())
            undated = both.filter(pl.col("evening_here").is_null(), pl.col("id").is_in(imported.keys() - plan.refused))
            plan.dated = dict(undated.select("id", "evening").drop_nulls().rows())
        elif not incoming.pseudonyms and (name == "ratings" or not incoming.by_name):
            plan.conflicts += _differences(name, both, erased)
    plan.links = _links(store, tables["players"])
    return plan


def with_themes(events: pl.DataFrame, new_theme: Callable[[str, str], str]) -> pl.DataFrame:
    """`new_theme` is given the id and the Theme of each game that has one."""
    starts = (
        events.with_row_index()
        .filter(seq=1)
        .with_columns(theme=pl.col("payload").str.json_path_match("$.settings.theme"))
    )
    payloads = {}
    for index, game_id, payload, theme in (
        starts.drop_nulls("theme").select("index", "game_id", "payload", "theme").rows()
    ):
        if (new := new_theme(game_id, theme)) != theme and isinstance(
            start := _decoded("game_started", payload), e.GameStarted
        ):
            payloads[index] = codec.encode(msgspec.structs.replace(start, settings=start.settings | {"theme": new}))[1]
    return (
        events.with_columns(events["payload"].clone().scatter(list(payloads), list(payloads.values())))
        if payloads
        else events
    )


def _with_marks_shared(both: pl.DataFrame, plan: ImportPlan) -> pl.DataFrame:
    """A mark that only one copy of a rating has is no conflict. Notes in the plan those that are new here."""
    for mark in MARKS:
        new = both.filter(pl.col(f"{mark}_here").is_null()).drop_nulls(mark)
        plan.marks += [(game, player, mark, value) for game, player, value in new["game_id", "player_id", mark].rows()]
        both = both.with_columns(pl.coalesce(mark, f"{mark}_here"), pl.coalesce(f"{mark}_here", mark))
    return both


def _compare_games(
    store: Store, imported: dict[str, Match], here: pl.DataFrame, plan: ImportPlan, corrects: bool
) -> None:
    """Notes in the plan what becomes of each game that is here already. Another laptop's copy corrects nothing."""
    for game_id, (_, _, relation, changes) in imported.items():
        if relation == Relation.CORRECTED and corrects:
            plan.corrected[game_id] = changes
        else:
            conflict = f"differs in the file ({changes or 'other words'})" * (relation > Relation.LONGER)
            _settle(plan, game_id, relation == Relation.LONGER, conflict)
    events = plan.tables["events"]
    theirs = dict(spans(events))
    played = here.filter(pl.col("id").is_in(theirs.keys() - imported.keys()))
    for games in played.iter_slices(_GAMES_AT_A_TIME):
        laptops = dict(games.select("id", "laptop").rows())
        for game_id, stored in by_game(events_of(store, list(laptops))):
            ours, log = (each.select("type", "payload").rows() for each in (stored, events[theirs[game_id]]))
            longer, conflict = len(log) > len(ours), ""
            if place := _first_difference(ours, log):
                conflict = f"differs from the copy here from event {place} on"
            elif longer and laptops[game_id] == store.laptop:
                conflict = "is longer in the file, but is still being played here"
            _settle(plan, game_id, longer, conflict)


def _settle(plan: ImportPlan, game_id: str, longer: bool, conflict: str) -> None:
    (plan.refused if conflict else plan.extended if longer else plan.known).add(game_id)
    if conflict:
        plan.conflicts.append(f"Game {game_id} {conflict}. The copy here is kept.")


def _needed_by(tables: dict[str, pl.DataFrame], here: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The players and playtests of the new games alone, so that a game that is here already brings no name back."""
    games = tables["games"].join(here, on="id", how="anti")
    seated = seating(tables["events"].filter(pl.col("game_id").is_in(games["id"].implode())))
    return {
        "players": tables["players"].filter(pl.col("id").is_in({key for each in seated.values() for key in each})),
        "playtests": tables["playtests"].filter(pl.col("id").is_in(games["playtest_id"].implode())),
    }


def _decoded(kind: str, payload: str) -> e.Event:
    return codec.decode(kind, formats.EVENT_VERSION, payload)


def _first_difference(ours: Log, theirs: Log) -> int | None:
    """The number of the first event in which two copies disagree; None if one is the start of the other."""
    for seq, (one, other) in enumerate(zip(ours, theirs, strict=False), 1):
        if one == other or ("withheld" in (one[0], other[0]) and one[0] in _SECRET_TYPES and other[0] in _SECRET_TYPES):
            continue
        if _decoded(*one) != _decoded(*other):
            return seq
    return None


def _differences(name: str, both: pl.DataFrame, erased: set[str]) -> list[str]:
    compared = [column for column in COLUMNS[name] if column not in (*KEYS[name], "created_at", "same_as", "kind")]
    if not compared:
        return []
    values = {column: pl.col(column, f"{column}_here") for column in compared if SHARED[name].columns[column].is_json}
    both = both.with_columns(texts.str.json_path_match("$") for texts in values.values())  # Spacing is no difference.
    differing = both.filter(
        pl.any_horizontal(pl.col(column).ne_missing(pl.col(f"{column}_here")) for column in compared)
    )
    found = []
    for row in differing.iter_rows(named=True):
        changed = [f"{row[each]} {row[f'{each}_here']}" for each in compared if row[each] != row[f"{each}_here"]]
        if all(map(holds_stand_in, changed)):  # A name is masked or erased on one side only.
            continue
        if name in ("players", "playtests"):
            if row["id"] not in erased:
                found.append(
                    f'The {name[:-1]} "{row["name_here"]}" is "{row["name"]}" in the file. The name here is kept.'
                )
        elif name == "word_lists":
            found.append(f'The word list "{row["name_here"]}" differs in the file. The one here is kept.')
        else:
            which = " ".join(str(row[column]) for column in KEYS[name])
            found.append(f"The {name[:-1]} {which} differs in the file. The one here is kept.")
    return found


def _links(store: Store, theirs: pl.DataFrame) -> dict[str, str]:
    """Players here who gain a link."""
    person = {player_id: person_id for player_id, person_id, *_ in stored_players(store)}
    linked = theirs.select("id", "same_as").drop_nulls().rows()
    return {key: other for key, other in linked if person.get(key, key) == key and person.get(other, other) != key}
