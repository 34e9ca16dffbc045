"""Compares a file with the database, and works out what importing it would change. Nothing is written here."""

from dataclasses import dataclass, field

import polars as pl
from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.wording import count
from meld_lab.exchange.export import without_names
from meld_lab.exchange.incoming import COLUMNS, KEYS, Incoming, Log, by_game, spans
from meld_lab.exchange.new_games import STEM_LENGTH
from meld_lab.store import codec, formats
from meld_lab.store.database import Store
from meld_lab.store.exchange import events_of, stored_rows
from meld_lab.store.free_text import FREE_TEXT, holds_pseudonym, with_erased
from meld_lab.store.names import erased_name, name_key
from meld_lab.words.own import KINDS

_SECRET_TYPES = ("word_accepted", "word_refused", "deck_shuffled", "cards_drawn", "withheld")
_GAMES_AT_A_TIME = 2000
_COUNTED = ("ratings", "questions", "answers", "comments", "notes", "roster_records", "presets", "decisions")


@dataclass
class ImportPlan:
    events: pl.DataFrame
    """The file's events, as they are to be stored."""
    added: dict[str, pl.DataFrame] = field(default_factory=dict)
    """The new rows of each stored table but events."""
    extended: dict[str, str] = field(default_factory=dict)
    """The file's id of each game that it extends, and the id here. They differ only for an imported game."""
    known: dict[str, str] = field(default_factory=dict)
    """Likewise for each game that it adds nothing to."""
    seated: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The players of each typed-up or scripted game that is here already. They stay, whatever became of their names."""
    refused: set[str] = field(default_factory=set)
    """The games that are in conflict."""
    exclusions: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.extended or self.exclusions or self.links or any(rows.height for rows in self.added.values()))

    def summary(self) -> str:
        counts = {
            "extended": len(self.extended),
            "already here": len(self.known),
            "now excluded": len(self.exclusions),
        }
        others = {f"new {name[:-1].replace('_', ' ')}": self.added[name].height for name in _COUNTED}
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
    plan = ImportPlan(incoming.tables["events"])
    here = {
        name: stored_rows(store, name, columns).cast(pl.Schema(columns))
        for name, columns in COLUMNS.items()
        if name != "events"
    }
    new_games = _compare_games(store, incoming, here["games"], plan)
    frames = _with_stored_players(incoming, plan)
    if incoming.by_name:
        frames |= _needed_by(frames, new_games)
    # A game that is kept under another id, or (None) left out.
    renamed = {theirs: ours for theirs, ours in plan.known.items() if theirs != ours} | dict.fromkeys(plan.refused)
    erased = {key for key, name in here["players"].select("id", "name").rows() if name == erased_name(key)}
    names = frames["players"].filter(kind="person").select("name", "id").rows()
    returning = {key for name, key in names if key in erased and name != erased_name(key)}
    hide = with_erased(names if returning else (), returning)
    # A game that is extended takes the file's id, and its ratings go with it.
    taken_over = pl.col("game_id").replace({ours: theirs for theirs, ours in plan.extended.items()})
    here["ratings"] = here["ratings"].with_columns(taken_over)
    for name, present in here.items():
        rows = frames[name]
        if returning:
            rows = without_names(name, rows, FREE_TEXT.get(name, ()), hide)
        if name == "comments":
            rows = rows.filter(~pl.col("player_id").is_in(erased))
        if "game_id" in rows.columns:
            kept_as = pl.col("game_id").replace(renamed)
            rows = rows.filter(pl.col("game_id").is_null() | kept_as.is_not_null()).with_columns(kept_as)
            rows = rows.unique(KEYS[name], keep="last", maintain_order=True)
        plan.added[name] = rows.join(present, on=KEYS[name], how="anti", maintain_order="left")
        both = rows.join(present, on=KEYS[name], suffix="_here", maintain_order="left")
        if name == "games":
            plan.added[name] = plan.added[name].filter(pl.col("id").is_in(new_games))
            newly = both.filter(
                pl.col("excluded").is_not_null(), pl.col("excluded_here").is_null(), ~pl.col("id").is_in(list(renamed))
            )
            plan.exclusions = dict(newly.select("id", "excluded").rows())
        elif not incoming.pseudonyms and (name == "ratings" or not incoming.by_name):
            plan.conflicts += _differences(name, both, erased)
    plan.links = _links(incoming, here["players"], plan.added["players"])
    return plan


def _compare_games(store: Store, incoming: Incoming, here: pl.DataFrame, plan: ImportPlan) -> list[str]:
    """Returns the new games, and notes in the plan what becomes of the others."""
    laptops = dict(here.select("id", "laptop").rows())
    by_stem: dict[str, list[str]] = {}
    for game_id in here.filter(source="imported")["id"]:
        by_stem.setdefault(game_id[:STEM_LENGTH], []).append(game_id)
    events = incoming.tables["events"]
    theirs = dict(spans(events))
    taken = set(theirs)
    new: list[str] = []
    for games in incoming.tables["games"].select("id", "source").iter_slices(_GAMES_AT_A_TIME):
        # The games here that each may be a copy of. An imported game's id follows from its words, so the same game
        # with more or fewer Rounds has another.
        candidates: dict[str, list[str]] = {}
        for game_id, source in games.rows():
            same = [key for key in (game_id, incoming.earlier_ids.get(game_id, game_id)) if key in laptops]
            similar = by_stem.get(game_id[:STEM_LENGTH], []) if source == "imported" else []
            candidates[game_id] = same[:1] or similar
        stored = events_of(store, [other for others in candidates.values() for other in others])
        ours: dict[str, Log] = {game_id: log.select("type", "payload").rows() for game_id, log in by_game(stored)}
        for game_id, source in games.rows():
            log = events[theirs[game_id]].select("type", "payload").rows() if candidates[game_id] else []
            if source == "imported":
                ids = game_id, incoming.earlier_ids.get(game_id, game_id)
                free = {key: ours[key] for key in candidates[game_id] if key in ids or key not in taken}
                if not _find_imported(game_id, ids, log, free, plan):
                    new.append(game_id)
                elif game_id in plan.extended:
                    taken.add(plan.extended[game_id])
            elif game_id in laptops:
                _compare_played(game_id, ours[game_id], log, laptops[game_id] == store.laptop, plan)
            else:
                new.append(game_id)
    return new


def _find_imported(game_id: str, ids: tuple[str, str], log: Log, stored: dict[str, Log], plan: ImportPlan) -> bool:
    """Whether one of the `stored` games has one of these ids, or the same turns as far as both go."""
    for other, other_log in stored.items():
        # Under the same id the words are the same, though another filter may have masked others.
        theirs, ours = ([], []) if other in ids else (_turns(log), _turns(other_log))
        if theirs[: len(ours)] == ours[: len(theirs)]:
            (plan.extended if len(theirs) > len(ours) else plan.known)[game_id] = other
            plan.seated[game_id] = _start(other_log[0][1]).players
            return True
    return False


def _turns(log: Log) -> list[tuple[int, int, str | None, int | None]]:
    events = (_decoded(kind, payload) for kind, payload in log if kind in ("word_accepted", "turn_missed"))
    return [
        (event.round, event.seat, getattr(event, "word", None), event.ms)
        for event in events
        if isinstance(event, e.WordAccepted | e.TurnMissed)
    ]


def _compare_played(game_id: str, ours: Log, theirs: Log, played_here: bool, plan: ImportPlan) -> None:
    if place := _first_difference(ours, theirs):
        conflict = f"differs from the copy here from event {place} on"
    elif len(theirs) > len(ours) and played_here:
        conflict = "is longer in the file, but is still being played here"
    else:
        (plan.extended if len(theirs) > len(ours) else plan.known)[game_id] = game_id
        return
    plan.refused.add(game_id)
    plan.conflicts.append(f"Game {game_id} {conflict}. The copy here is kept.")


def _with_stored_players(incoming: Incoming, plan: ImportPlan) -> dict[str, pl.DataFrame]:
    """The file's tables, with the players of `plan.seated` in their seats. Sets `plan.events` likewise."""
    ratings, events = incoming.tables["ratings"], incoming.tables["events"]
    affected = [game_id for game_id in {*plan.extended, *ratings["game_id"]} if game_id in plan.seated]
    starts = events.with_row_index().filter(pl.col("game_id").is_in(affected), seq=1)
    swapped: dict[tuple[str, str], str] = {}
    payloads = []
    for game_id, payload in starts.select("game_id", "payload").rows():
        start = _start(payload)
        swapped |= {(game_id, old): new for old, new in zip(start.players, plan.seated[game_id], strict=False)}
        payloads.append(codec.encode(replace(start, players=plan.seated[game_id]))[1])
    if payloads:
        plan.events = events.with_columns(events["payload"].clone().scatter(starts["index"], payloads))
        raters = [swapped.get(key, key[1]) for key in ratings.select("game_id", "player_id").rows()]
        ratings = ratings.with_columns(player_id=pl.Series(raters, dtype=pl.String))
    return incoming.tables | {"ratings": ratings}


def _needed_by(frames: dict[str, pl.DataFrame], games: list[str]) -> dict[str, pl.DataFrame]:
    """The players and playtests of these games alone, so that a game that is here already brings no name back."""
    starts = frames["events"].filter(pl.col("game_id").is_in(games), seq=1)["payload"]
    players = [player for payload in starts for player in _start(payload).players]
    playtests = frames["games"].filter(pl.col("id").is_in(games))["playtest_id"]
    return {
        "players": frames["players"].filter(pl.col("id").is_in(players)),
        "playtests": frames["playtests"].filter(pl.col("id").is_in(playtests.implode())),
    }


def _decoded(kind: str, payload: str) -> e.Event:
    return codec.decode(kind, formats.EVENT_VERSION, payload)


def _start(payload: str) -> e.GameStarted:
    start = _decoded("game_started", payload)
    assert isinstance(start, e.GameStarted)
    return start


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
    values = {column: pl.col(column, f"{column}_here") for column in compared if column.startswith("settings")}
    both = both.with_columns(texts.str.json_path_match("$") for texts in values.values())  # Spacing is no difference.
    differing = both.filter(
        pl.any_horizontal(pl.col(column).ne_missing(pl.col(f"{column}_here")) for column in compared)
    )
    found = []
    for row in differing.iter_rows(named=True):
        changed = [str(row[column]) for column in compared if row[column] != row[f"{column}_here"]]
        if all(map(holds_pseudonym, changed)):  # Every export hides the names of those who refused consent.
            continue
        if name in ("players", "playtests"):
            if row["id"] not in erased:
                found.append(
                    f'The {name[:-1]} "{row["name_here"]}" is "{row["name"]}" in the file. The name here is kept.'
                )
        elif name == "word_lists":
            found.append(f'The word list "{row["name_here"]}" differs in the file. The one here is kept.')
        else:
            which = " ".join(row[column] for column in KEYS[name])
            found.append(f"The {name[:-1]} {which} differs in the file. The one here is kept.")
    return found


def _links(incoming: Incoming, here: pl.DataFrame, added: pl.DataFrame) -> dict[str, str]:
    """Players here who gain a link. A bare name that one person here already has is that person, as on a roster."""
    person = {key: same_as or key for key, same_as in here.select("id", "same_as").rows()}
    if incoming.by_name:
        namesakes: dict[str, set[str]] = {}
        for key, name in here.filter(kind="person").select("id", "name").rows():
            namesakes.setdefault(name_key(name), set()).add(person[key])
        found = {
            key: namesakes.get(name_key(name), set())
            for key, name in added.filter(kind="person").select("id", "name").rows()
        }
        return {key: min(people) for key, people in found.items() if len(people) == 1}
    linked = incoming.tables["players"].select("id", "same_as").drop_nulls().rows()
    return {key: other for key, other in linked if person.get(key, key) == key and person.get(other, other) != key}
