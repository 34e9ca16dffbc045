"""Tidying up: excluding and moving games, and renaming, linking and erasing players."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_engine.words import without_accents
from meld_lab.store import erasure, free_text, roster, roster_records, withdrawals
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store, Transaction
from meld_lab.store.names import erased_name, name_key, pseudonym
from meld_lab.store.queries import with_views
from meld_lab.store.reader import EVERYTHING, Reader
from meld_lab.store.scrubbing import TextChange
from meld_lab.store.tables import Player

MAX_REASON = 200
FIRST_EVENING = date(2000, 1, 1)
MAX_GROWTH = 2000
"""The characters that a text may gain when it is edited for an erasure."""


def exclude_game(store: Store, game_id: str, reason: str) -> None:
    """Leave a game out of all statistics. It stays in the database and in exports."""
    reason = roster.checked_name(reason, "The reason", MAX_REASON)
    with store.bulk_transaction() as tx:
        _set(tx, "games", "excluded", game_id, reason)


def include_game(store: Store, game_id: str) -> None:
    with store.bulk_transaction() as tx:
        _set(tx, "games", "excluded", game_id, None)
        withdrawals.record(tx, "exclusion", game_id)


def move_games(store: Store, game_ids: Sequence[str], evening: date | None) -> None:
    """To the evening that began on this day. None takes back the date of imported games.

    If that leaves an evening without games, the answers and comments on it go with them.
    """
    if evening and not FIRST_EVENING <= evening <= date.today():
        raise MeldError(f"Choose an evening from {FIRST_EVENING} until today, not {evening}. No game was moved.")
    with store.transaction() as tx:
        query = "SELECT playtest_id, evening, source FROM games WHERE id IN ?::VARCHAR[]"
        moved = tx.duck.execute(query, [list(game_ids)]).fetchall()
        if len(moved) < len(set(game_ids)):
            raise MeldError("One of those games is not in this database. It may have been removed.")
        if evening is None and any(source != "imported" for *_, source in moved):
            raise MeldError("Only an imported game can be without an evening. Choose a day.")
        tx.duck.execute("UPDATE games SET evening = ? WHERE id IN ?::VARCHAR[]", [evening, list(game_ids)])
        for playtest_id, old, _ in set(moved) if evening else ():
            for table in ("answers", "comments"):
                tx.duck.execute(
                    f"""UPDATE {table} SET day = $new WHERE game_id ISNULL AND playtest_id = $playtest AND day = $old
                    AND NOT EXISTS (FROM games WHERE playtest_id = $playtest AND evening = $old)""",
                    {"new": evening, "playtest": playtest_id, "old": old},
                )


def games_to_tidy(store: Store, excluded: bool) -> list[tuple[str, str, str | None]]:
    """The latest people's games that count, or those that are excluded: id, a line to know it by, and the reason."""
    with Reader.of(store, replace(EVERYTHING, simulated=None if excluded else False), masked=False) as reader:
        rows = reader.frame("housekeeping/games", excluded=excluded).rows()
    return [
        (
            game_id,
            " · ".join([str(day or "Undated"), MODES[mode].title, names, count(rounds, "Round"), outcome, handle]),
            reason,
        )
        for game_id, day, mode, names, rounds, outcome, handle, reason in rows
    ]


def persons(store: Store) -> list[tuple[str, str]]:
    """Each named person, however many ids they have: the id that they count under, and a line to know them by."""
    with Reader.of(store, replace(EVERYTHING, simulated=False), masked=False) as reader:
        rows = reader.frame("housekeeping/persons").rows()
    declined, lines = roster_records.declined(store), []
    for key, names, games, playtest in rows:
        about = [count(games, "game"), playtest and f"last at {playtest}", f"id {key[-4:]}"]
        about.append(key in declined and f"exported as {pseudonym(key)}")
        lines.append((key, f"{names} ({', '.join(filter(None, about))})"))
    return lines


def rename_player(store: Store, player_id: str, name: str) -> None:
    """Rename a person, under every id that is linked to theirs."""
    name, ids = roster.checked_name(name), roster.linked_ids(store, player_id)
    if roster.names_of(store, [player_id])[0] in map(erased_name, ids):
        raise MeldError("An erased player cannot be given a name. Add a new player to the roster instead.")
    if any(name_key(other.name) == name_key(name) and other.id not in ids for other in roster.people(store)):
        raise MeldError(
            f"Another player is called {name}. Choose another name, or link the two if they are one person."
        )
    with store.transaction() as tx:
        given_up = [each for each in free_text.names_in(tx.duck) if each[1] in ids]
        free_text.keep_former_names(tx.duck, [*free_text.former_names(tx.duck), *given_up])
        tx.duck.execute("UPDATE players SET name = ? WHERE id IN ?", [name, ids])


def link_players(store: Store, player_id: str, other_id: str) -> None:
    """Count two players as one person, known by `other_id`. Unlinking gives each their own name back.

    Whoever is linked to an erased player is erased.
    """
    if other_id in roster.linked_ids(store, player_id):
        raise MeldError("These are one person already. Choose two different people.")
    if named := erased_by_linking(store, player_id, other_id):
        erasure.erase(store, roster.linked_ids(store, named), unreviewed=True)
    elif free_text.holds_stand_in(roster.names_of(store, [other_id])[0]):  # A name is more use than a code.
        player_id, other_id = other_id, player_id
    with store.transaction() as tx:
        join_players(tx.duck, player_id, other_id)


def erased_by_linking(store: Store, *pair: str) -> str | None:
    """If just one of two players is erased, the other."""
    persons = roster.person_ids(store, pair)
    named = [key for key, name in roster.names_by_id(store, persons).items() if name != erased_name(key)]
    return named[0] if len(named) == 1 else None


def join_players(cursor: Connection, player_id: str, other_id: str) -> None:
    """Whoever is linked to `player_id` comes along, so that a link never leads to another link."""
    query = with_views("SELECT player_id, person_id FROM people WHERE player_id IN (?, ?)")
    person = dict(cursor.execute(query, [player_id, other_id]).fetchall())
    if player_id not in person or other_id not in person:
        raise MeldError("That player is not in this database. They may have been removed.")
    if person[player_id] != person[other_id]:
        cursor.execute("UPDATE players SET same_as = ? WHERE ? IN (id, same_as)", [person[other_id], person[player_id]])


def unlink_player(store: Store, player_id: str) -> None:
    with store.bulk_transaction() as tx:
        for other_id in roster.linked_ids(store, player_id):
            withdrawals.record(tx, "link", *sorted([player_id, other_id]))
        _set(tx, "players", "same_as", player_id, None)


def namesakes(store: Store) -> list[list[Player]]:
    """Groups of people who have the same name, accents aside, but are not linked. The first's spelling is kept."""
    by_name: dict[str, dict[str, Player]] = {}
    query = """SELECT person_id, own_name FROM people WHERE kind = 'person'
        ORDER BY player_id NOT IN (SELECT player_id FROM roster), own_name, person_id"""
    for key, name in store.fetch(with_views(query)):
        by_name.setdefault(without_accents(name_key(name)), {}).setdefault(key, Player(id=key, name=name))
    return [list(group.values()) for group in by_name.values() if len(group) > 1]


def link_namesakes(store: Store, groups: Iterable[list[Player]]) -> None:
    with store.transaction() as tx:
        for first, *others in groups:
            for other in others:
                join_players(tx.duck, other.id, first.id)


def texts_naming(store: Store, player_id: str) -> list[TextChange]:
    """What erasing this person might change, for the facilitator to confirm or edit."""
    return erasure.review(store, roster.linked_ids(store, player_id))


def erase_player(store: Store, player_id: str, confirmed: Mapping[str, str] | None = None) -> list[Path]:
    """Replace a person's names, past ones too, in the database, its snapshot and its backups. Their games stay.

    `confirmed` says what each of `texts_naming` becomes. Returns the files that could not be cleaned.
    """
    for text, new in (confirmed or {}).items():
        if new != text and not 0 < len(new.strip()) <= (longest := len(text) + MAX_GROWTH):
            raise MeldError(f"The new text for “{text[:40]}” must have 1 to {longest} characters. Nothing is erased.")
    return erasure.erase(store, roster.linked_ids(store, player_id), confirmed)


def _set(tx: Transaction, table: str, column: str, row_id: str, value: str | None) -> None:
    if not tx.duck.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", [value, row_id]).fetchall()[0][0]:
        raise MeldError(f"That {table[:-1]} is not in this database. It may have been removed.")
