"""Compares a file with the database, and works out what importing it would change. Nothing is written here."""

from dataclasses import dataclass, field, replace
from datetime import date

import polars as pl

from meld_engine import events as e
from meld_engine.wording import count, listed
from meld_lab.exchange import consent, sifting
from meld_lab.exchange.erased import without_erased
from meld_lab.exchange.headings import MARKS
from meld_lab.exchange.identity import Match, Relation
from meld_lab.exchange.incoming import COLUMNS, KEYS, Incoming, Log, by_game, spans
from meld_lab.exchange.recognition import recognise, seating
from meld_lab.exchange.texts import with_themes_here
from meld_lab.store import codec, formats, withdrawals
from meld_lab.store.database import Store
from meld_lab.store.exchange import events_of, stored_players, stored_rows, stored_themes
from meld_lab.store.free_text import holds_stand_in
from meld_lab.store.names import erased_name
from meld_lab.store.renewal import Tables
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
    erases: dict[str, str] = field(default_factory=dict)
    erased_names: list[tuple[str, str]] = field(default_factory=list)
    """Both as in `Cleared`."""
    other_names: list[tuple[str, str]] = field(default_factory=list)
    """What the file calls players who have another name here. Its texts may too, so masking must know these."""
    conflicts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        changed = self.extended, self.corrected, self.dated, self.marks, self.exclusions, self.links, self.erases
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
    withdrawn = withdrawals.checker(store)
    players = sifting.without_withdrawn_links(incoming.tables["players"], withdrawn)
    cleared = without_erased(store, replace(incoming, tables=incoming.tables | {"players": players}))
    events = with_themes_here(cleared.incoming.tables["events"], stored_themes(store))
    incoming = replace(cleared.incoming, tables=cleared.incoming.tables | {"events": events})
    tables, imported, elsewhere = recognise(store, incoming, here)
    plan = ImportPlan(tables, elsewhere=elsewhere, known=set(incoming.known), erases=cleared.erases)
    plan.erased_names = cleared.new_names
    _compare_games(store, imported, here["games"], plan, incoming.by_name)
    frames = tables | (_needed_by(tables, here["games"]) if incoming.by_name else {})
    for name, present in here.items():
        rows = frames[name]
        if "game_id" in rows.columns:
            rows = rows.filter(~pl.col("game_id").is_in(plan.refused).fill_null(False))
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
            plan.conflicts += _differences(name, both)
    plan.links = _links(store, tables["players"])
    plan.other_names = [*_other_names(tables["players"], here["players"]), *incoming.former_names]
    _sift(plan, here, withdrawn)
    plan.conflicts += consent.conflicts(here, tables, plan.added, plan.links)
    plan.remarks += consent.remarks(here, tables, plan.added)
    if plan.erases:
        plan.remarks.append(
            f"The file links {listed(sorted({*plan.erases.values()}))} to an erased player. "
            "Importing it erases them here too, which Undo does not take back."
        )
    return plan


def _sift(plan: ImportPlan, here: Tables, withdrawn: sifting.Withdrawn) -> None:
    added = plan.added
    added["presets"] = sifting.without_masked_copies(added["presets"], here["presets"])
    plan.remarks += sifting.drop_withdrawn(added, plan.exclusions, withdrawn)
    added["word_lists"], renamed = sifting.with_distinct_names(added["word_lists"], here["word_lists"])
    plan.remarks += renamed


def _other_names(theirs: pl.DataFrame, here: pl.DataFrame) -> list[tuple[str, str]]:
    both = theirs.join(here, on="id", suffix="_here").filter(pl.col("name") != pl.col("name_here"), kind="person")
    named = both.select("name", "id", "name_here").rows()
    return [(name, key) for name, key, ours in named if not holds_stand_in(name) and ours != erased_name(key)]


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


def _differences(name: str, both: pl.DataFrame) -> list[str]:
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
            found.append(f'The {name[:-1]} "{row["name_here"]}" is "{row["name"]}" in the file. The name here is kept.')
        elif name == "word_lists":
            if row["words"] != row["words_here"] or sifting.unnumbered(row["name"]) != sifting.unnumbered(
                row["name_here"]
            ):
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
