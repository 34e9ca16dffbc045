"""Who has given consent, and who is new to the game. Records are only added, so they merge and keep their dates.

A refusal holds until a record lifts it by its id. Otherwise a person's latest record holds.
"""

from collections.abc import Mapping
from datetime import date

from meld_lab.store.database import Store
from meld_lab.store.queries import with_views
from meld_lab.store.tables import RosterRecord

KINDS = ("consent", "newcomer")
NO_CONSENT = (
    "Without consent, a person can still play, and their games count. They are asked no questions, their comments are "
    "left out, and charts, downloads and exports show a code in place of their name."
)


def latest(store: Store, kind: str) -> dict[str, bool | None]:
    """By player id, the same for all of a person's linked players."""
    query = with_views("SELECT player_id, value FROM latest_records WHERE kind = ?")
    return dict(store.fetch(query, [kind]))


def record(store: Store, kind: str, values: Mapping[str, bool | None]) -> None:
    """Store those of these players' values that are news. None takes back an entry that was made by mistake."""
    standing = """SELECT linked.player_id, string_agg(id, ' ' ORDER BY id)
        FROM standing_refusals JOIN people USING (player_id) JOIN people AS linked USING (person_id) GROUP BY ALL"""
    with store.transaction() as tx:
        known, refusals = latest(store, kind), dict(store.fetch(with_views(standing)) if kind == "consent" else [])
        tx.session.add_all(
            RosterRecord(player_id=key, kind=kind, value=value, lifts=refusals.get(key))
            for key, value in values.items()
            if known.get(key) != value
        )


def declined(store: Store) -> set[str]:
    """The players who have refused consent. Someone who was never asked is not among them."""
    return {player_id for player_id, value in latest(store, "consent").items() if value is False}


def newcomers(store: Store) -> set[str]:
    """The newcomers (sql/views/newcomers.sql) who have yet to see a Reveal."""
    return {key for (key,) in store.fetch(with_views("SELECT person_id FROM newcomers WHERE NOT has_played"))}


def have_played(store: Store, playtest_id: str | None, evening: date | None) -> list[str]:
    """The ids of the people who have played on that evening, ordered by name."""
    query = "SELECT DISTINCT person_id, name FROM attendance WHERE playtest_id = ? AND evening = ? ORDER BY 2, 1"
    return [person_id for person_id, _ in store.fetch(with_views(query), [playtest_id, evening])]
