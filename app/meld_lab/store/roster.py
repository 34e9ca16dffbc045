"""Playtests, and the people at each."""

import unicodedata
from collections.abc import Sequence

from sqlmodel import col, delete, select

from meld_engine.errors import MeldError
from meld_engine.words import normalise
from meld_lab.store.database import Store
from meld_lab.store.tables import Player, Playtest, RosterEntry

MAX_NAME = 40
MAX_TITLE = 80


def checked_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    """The text on one line and without control characters, or a MeldError if that leaves too little or too much."""
    visible = "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if not name:
        raise MeldError(f"{what} cannot be empty. Type at least one character.")
    if len(name) > limit:
        raise MeldError(f"{what} can have at most {limit} characters, and this has {len(name)}. Shorten it.")
    return name


def playtests(store: Store) -> list[Playtest]:
    """Newest first."""
    with store.session() as session:
        return list(session.exec(select(Playtest).order_by(col(Playtest.created_at).desc())))


def current_playtest(store: Store) -> Playtest:
    """The playtest that new games belong to. The first is made unasked, so that a game can start at once."""
    with store.session() as session:
        playtest = session.get(Playtest, store.preference("playtest", ""))
    return playtest or start_playtest(store, "First playtest")


def start_playtest(store: Store, name: str) -> Playtest:
    playtest = Playtest(name=checked_name(name, "A playtest's name", MAX_TITLE))
    with store.transaction() as tx:
        tx.session.add(playtest)
    switch_playtest(store, playtest.id)
    return playtest


def switch_playtest(store: Store, playtest_id: str) -> None:
    store.set_preference("playtest", playtest_id)


def rename_playtest(store: Store, playtest_id: str, name: str) -> None:
    with store.transaction() as tx:
        tx.session.get_one(Playtest, playtest_id).name = checked_name(name, "A playtest's name", MAX_TITLE)


def people(store: Store) -> list[Player]:
    """Everyone who has a name in this database."""
    with store.session() as session:
        return list(session.exec(select(Player).where(Player.kind == "person").order_by(Player.name)))


def roster(store: Store, playtest_id: str) -> list[Player]:
    query = select(Player).join(RosterEntry, col(RosterEntry.player_id) == Player.id)
    with store.session() as session:
        return list(
            session.exec(query.where(RosterEntry.playtest_id == playtest_id).order_by(col(RosterEntry.position)))
        )


def enrol(store: Store, playtest_id: str, names: Sequence[str]) -> list[Player]:
    """The players of these names, put on the roster. A name already known, in any case, is that same person."""
    names = [checked_name(name) for name in names]
    present = roster(store, playtest_id)
    linked = sorted(people(store), key=lambda player: player.same_as is None)
    known = {normalise(player.name): player for player in linked + present}
    players = [known.setdefault(normalise(name), Player(name=name)) for name in names]
    _write_roster(store, playtest_id, list({player.id: player for player in present + players}.values()))
    return players


def remove_from_roster(store: Store, playtest_id: str, player_id: str) -> None:
    """Their games stay."""
    _write_roster(store, playtest_id, [player for player in roster(store, playtest_id) if player.id != player_id])


def _write_roster(store: Store, playtest_id: str, players: Sequence[Player]) -> None:
    if [player.id for player in players] == [player.id for player in roster(store, playtest_id)]:
        return
    with store.transaction() as tx:
        tx.session.exec(delete(RosterEntry).where(col(RosterEntry.playtest_id) == playtest_id))
        for position, player in enumerate(players):
            tx.session.merge(player)
            tx.session.add(RosterEntry(playtest_id=playtest_id, player_id=player.id, position=position))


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


def names_of(store: Store, player_ids: Sequence[str]) -> list[str]:
    with store.cursor() as cursor:
        query = "SELECT id, name FROM players WHERE id IN (SELECT unnest(?::VARCHAR[]))"
        names = dict(cursor.execute(query, [list(player_ids)]).fetchall())
    return [names.get(player_id, "Unknown") for player_id in player_ids]
