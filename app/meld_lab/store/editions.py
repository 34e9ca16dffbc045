"""The rulebook's editions, and the name that the designer has given the game."""

from meld_lab.branding import GAME
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.roster import checked_name
from meld_lab.store.tables import Edition, GameName


def editions(connection: Connection) -> list[Edition]:
    """Oldest first."""
    columns = list(Edition.model_fields)
    rows = connection.execute(f"SELECT {', '.join(columns)} FROM editions ORDER BY created_at, id").fetchall()
    return [Edition(**dict(zip(columns, row, strict=True))) for row in rows]


def record(store: Store, edition: Edition) -> None:
    """Unless its number is taken, as after a double click."""
    with store.transaction() as tx:
        if not tx.duck.execute("SELECT 1 FROM editions WHERE number = ?", [edition.number]).fetchall():
            tx.session.add(edition)


def name_of_the_game(connection: Connection) -> str:
    """As set here, or else as the last edition has it, which may have come from another laptop."""
    names = connection.execute("SELECT name FROM game_name").fetchall()
    names += connection.execute("SELECT name FROM editions ORDER BY created_at DESC, id DESC").fetchall()
    return names[0][0] if names else GAME


def name_the_game(store: Store, name: str) -> None:
    named = GameName(name=checked_name(name, "The game's name"))
    with store.transaction() as tx:
        tx.session.merge(named)
