"""The rulebook's editions, and the name that the designer has given the game."""

from meld_lab.branding import GAME
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.roster import MAX_NAME, checked_name
from meld_lab.store.state import StateKey
from meld_lab.store.tables import Edition

_NAME = StateKey("game_name", str, "")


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
    last = connection.execute("SELECT name FROM editions ORDER BY created_at DESC, id DESC LIMIT 1").fetchall()
    return _NAME.read(connection) or (last[0][0] if last else GAME)


def checked_game_name(text: str) -> str:
    return checked_name(text, "The game's name", MAX_NAME)


def name_the_game(store: Store, name: str) -> None:
    store.put(_NAME, checked_game_name(name))
