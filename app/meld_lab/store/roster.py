"""Playtests, and the people at each."""

from collections.abc import Collection, Sequence

from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_lab.store.database import Store
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.queries import with_views
from meld_lab.store.state import StateKey
from meld_lab.store.tables import Player, Playtest, new_id

MAX_NAME = 40
MAX_TITLE = 80
MAX_ENROLLED = 1000

_PLAYTEST = StateKey("playtest", str, "")
_ROSTER = """
    SELECT person_id, name, min(kind)
    FROM roster
    JOIN people USING (player_id)
    WHERE playtest_id = ?
    GROUP BY ALL
    ORDER BY min(position), person_id
"""
# Of several people with one name, the last is meant: the one on this roster, else one who goes by that name.
_KNOWN = """
    SELECT own_name, person_id, name, bool_or(position NOTNULL) OVER (PARTITION BY person_id) AS listed
    FROM people
    LEFT JOIN (FROM roster WHERE playtest_id = ?) USING (player_id)
    WHERE kind = 'person'
    ORDER BY listed, player_id = person_id, player_id
"""
_ADD_PEOPLE = "INSERT INTO players (id, name, kind) SELECT unnest(?), unnest(?), 'person'"
_ADD_TO_ROSTER = """
    INSERT OR IGNORE INTO roster (playtest_id, player_id, position)
    SELECT $playtest, unnest($players), generate_subscripts($players, 1) + coalesce(max(position), -1)
    FROM roster
    WHERE playtest_id = $playtest
"""


def checked_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    """The text as it will be shown, or a MeldError if that leaves too little or too much."""
    name = clean_name(text)
    if not name_key(name):
        raise MeldError(f"{what} cannot be empty. Type at least one character.")
    if len(name) > limit:
        raise MeldError(f"{what} can have at most {limit} characters, and this has {len(name)}. Shorten it.")
    return name


def playtests(store: Store) -> list[Playtest]:
    """Newest first."""
    return store.selected(select(Playtest).order_by(col(Playtest.created_at).desc()))


def current_playtest_id(store: Store) -> str:
    """Empty until there is one. Unlike `current_playtest`, it never writes."""
    return store.get(_PLAYTEST)


def current_playtest(store: Store) -> Playtest:
    """The playtest that new games belong to. The first is made unasked, so that a game can start at once."""
    with store.session() as session:
        playtest = session.get(Playtest, current_playtest_id(store))
    return playtest or start_playtest(store, "First playtest")


def start_playtest(store: Store, name: str, people: Sequence[str] = ()) -> Playtest:
    """Make it the current one, with these people on its roster."""
    playtest = Playtest(name=checked_name(name, "A playtest's name", MAX_TITLE))
    with store.transaction() as tx:
        tx.session.add(playtest)
        if people:
            tx.duck.execute(_ADD_TO_ROSTER, {"playtest": playtest.id, "players": list(people)})
        _PLAYTEST.write(tx.duck, playtest.id)
    return playtest


def check_name_is_free(store: Store, name: str, renaming: str = "") -> None:
    """Filters and imports find a playtest by its name. `renaming` is the id of one that may have it."""
    for other in playtests(store):
        if other.id != renaming and name_key(other.name) == name_key(name):
            raise MeldError(f"There is a playtest called “{other.name}” already. Type another name first.")


def has_games(store: Store, playtest_id: str) -> bool:
    return bool(store.fetch("FROM games WHERE playtest_id = ? LIMIT 1", [playtest_id]))


def switch_playtest(store: Store, playtest_id: str) -> None:
    store.put(_PLAYTEST, playtest_id)


def rename_playtest(store: Store, playtest_id: str, name: str) -> None:
    with store.transaction() as tx:
        check_name_is_free(store, name, playtest_id)
        tx.session.get_one(Playtest, playtest_id).name = checked_name(name, "A playtest's name", MAX_TITLE)


def people(store: Store) -> list[Player]:
    """Everyone who has a name in this database."""
    return store.selected(select(Player).where(Player.kind == "person").order_by(Player.name))


def roster(store: Store, playtest_id: str) -> list[Player]:
    """Each person once. Linked players appear as the one whom they count under."""
    rows = store.fetch(with_views(_ROSTER), [playtest_id])
    return [Player(id=key, name=clean_name(name), kind=kind) for key, name, kind in rows]


def person_ids(store: Store, player_ids: Sequence[str]) -> list[str]:
    """The id that each player counts under: their own, unless they are linked to another."""
    linked = dict(store.fetch(with_views("SELECT player_id, person_id FROM people WHERE player_id != person_id")))
    return [linked.get(player_id, player_id) for player_id in player_ids]


def linked_ids(store: Store, player_id: str) -> list[str]:
    """Every id of this player's person, their own included."""
    query = "SELECT linked.player_id FROM people JOIN people AS linked USING (person_id) WHERE people.player_id = ?"
    if not (ids := [key for (key,) in store.fetch(with_views(query), [player_id])]):
        raise MeldError("That player is not in this database. They may have been removed.")
    return ids


def person_named(store: Store, playtest_id: str, name: str) -> str | None:
    """The id of the person whom `enrol` would take this name for, if the lab knows it."""
    rows = store.fetch(with_views(_KNOWN), [playtest_id])
    return {name_key(known): key for known, key, _, _ in rows}.get(name_key(name))


def enrol(store: Store, playtest_id: str, names: Sequence[str]) -> list[Player]:
    """The people of these names, put on the roster. A name already known, in any case, is that same person."""
    if len(names) > MAX_ENROLLED:
        raise MeldError(f"At most {MAX_ENROLLED:,} names can be added at once, and these are {len(names):,}.")
    names = [checked_name(name) for name in names]
    with store.transaction() as tx:
        rows = store.fetch(with_views(_KNOWN), [playtest_id])
        known = {name_key(name): (key, shown) for name, key, shown, _ in rows}
        stored, listed = {key for _, key, _, _ in rows}, {key for _, key, _, on_roster in rows if on_roster}
        found = [known.setdefault(name_key(name), (new_id(), name)) for name in names]
        if added := {key: name for key, name in found if key not in listed}:
            if new := {key: name for key, name in added.items() if key not in stored}:
                tx.duck.execute(_ADD_PEOPLE, [list(new), list(new.values())])
            tx.duck.execute(_ADD_TO_ROSTER, {"playtest": playtest_id, "players": list(added)})
    return [Player(id=key, name=clean_name(name)) for key, name in found]


def remove_from_roster(store: Store, playtest_id: str, player_id: str) -> None:
    """Under every id that is linked to theirs. Their games stay."""
    with store.transaction() as tx:
        query = "DELETE FROM roster WHERE playtest_id = ? AND player_id IN ?"
        tx.duck.execute(query, [playtest_id, linked_ids(store, player_id)])


def ai_players(store: Store, wanted: int) -> list[Player]:
    return _stand_ins(store, "ai", "AI", "ai", wanted)


def guests(store: Store, playtest_id: str, wanted: int) -> list[Player]:
    """Seats for people who have given no names."""
    return _stand_ins(store, f"guest-{playtest_id}", "Player", "unnamed", wanted)


def _stand_ins(store: Store, prefix: str, name: str, kind: str, wanted: int) -> list[Player]:
    players = [Player(id=f"{prefix}-{number}", name=f"{name} {number}", kind=kind) for number in range(1, wanted + 1)]
    if players:
        with store.transaction() as tx:
            tx.session.add_all(player for player in players if tx.session.get(Player, player.id) is None)
    return players


def names_by_id(store: Store, player_ids: Collection[str]) -> dict[str, str]:
    if not player_ids:
        return {}
    query = with_views("SELECT player_id, name FROM people WHERE player_id IN ?::VARCHAR[]")
    names = dict(store.fetch(query, [[*player_ids]]))
    return {player_id: clean_name(names.get(player_id, "Unknown")) for player_id in player_ids}


def names_of(store: Store, player_ids: Sequence[str]) -> list[str]:
    names = names_by_id(store, player_ids)
    return [names[player_id] for player_id in player_ids]
