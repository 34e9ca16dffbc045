"""The ids that are not drawn at random.

Formats 1 and 2 made the ids of imported games and their players by hashing names, so a guessed name could be
confirmed. Such an id is renewed under the database's secret: its old backups and exports then get the same new ids
as it did, and nobody who holds an export can work them out.
"""

import hmac
import re
from datetime import date
from hashlib import sha256
from secrets import token_hex

from meld_lab.store.connection import Connection
from meld_lab.store.state import StateKey

_SECRET = StateKey("secret", str, "")
HASHED = r"\bt[0-9a-f]{11}(?:[0-9a-f]{4}|t[0-9a-f]{7})\b"


def secret_of(cursor: Connection) -> str:
    """Random, made when it is first asked for, and never exported."""
    if not _SECRET.read(cursor):
        _SECRET.write(cursor, token_hex(16))
    return _SECRET.read(cursor)


def response_id(subject: str, player_id: str, playtest_id: str | None, day: date, game_id: str | None) -> str:
    """Of an answer or a comment. It is the same every time, so that a second one replaces the first."""
    return "m" + sha256(f"{subject} {game_id or f'{playtest_id} {day}'} {player_id}".encode()).hexdigest()[:15]


def renewed(key: str, secret: str) -> str:
    return "m" + hmac.digest(secret.encode(), key.encode(), "sha256").hex()[:15] if re.match(HASHED, key) else key


def renewed_for(name_key: str, secret: str) -> str:
    """The id of whoever was imported under this name before format 3, whatever they have been called since."""
    return renewed("t" + sha256(ascii(name_key).encode()).hexdigest()[:15], secret)
