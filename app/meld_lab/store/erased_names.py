"""What is kept of erased names, so that no file brings one back: a keyed hash of each, which is never exported."""

import hmac
from collections.abc import Iterable
from copy import copy
from secrets import token_hex

from msgspec import Struct

from meld_lab.store.connection import Connection
from meld_lab.store.free_text import with_erased
from meld_lab.store.names import erased_name
from meld_lab.store.state import StateKey
from meld_lab.words.mentions import phrases, spellings


class HashedName(Struct, frozen=True):
    player_id: str
    key: str
    """Its own, so that it still works in a backup that has another database's secret."""
    digest: str

    def matches(self, spelling: str) -> bool:
        return self.digest == _digest(self.key, spelling)


_HASHED = StateKey("erased_names", list[HashedName], [])


class ErasedNames:
    def __init__(self, cursor: Connection) -> None:
        self.hashed = _HASHED.read(cursor)
        players = cursor.execute("SELECT id, name FROM players").fetchall()
        self.ids = {key for key, name in players if name == erased_name(key)} | {each.player_id for each in self.hashed}
        """Of every erased player, some of whom may be only in backups."""

    def without(self, known: "ErasedNames") -> "ErasedNames":
        """With only the hashes that another copy lacks."""
        rest = copy(self)
        rest.hashed = [each for each in self.hashed if each not in known.hashed]
        return rest

    def called(self, name: str) -> str | None:
        """The id of an erased player who had this name."""
        return next((each.player_id for key in spellings(name) for each in self.hashed if each.matches(key)), None)

    def mentioned(self, texts: Iterable[str]) -> set[tuple[str, str]]:
        """Each erased name that stands whole in one of these texts, as it is written there, with its player's id."""
        written: dict[str, set[str]] = {}
        for text in texts if self.hashed else ():
            for phrase, key in phrases(text):
                written.setdefault(key, set()).add(phrase)
        return {
            (phrase, each.player_id)
            for key in written
            for each in self.hashed
            if each.matches(key)
            for phrase in written[key]
        }

    def taken_out_of(self, label: str) -> str:
        return with_erased(self.mentioned([label]), self.ids, doubtful=True)(label, True)


def hashed(names: Iterable[tuple[str, str]]) -> list[HashedName]:
    """`names` holds pairs of a name and a player id."""
    keyed = [(player_id, token_hex(16), spelling) for name, player_id in sorted(names) for spelling in spellings(name)]
    return [HashedName(player_id, key, _digest(key, spelling)) for player_id, key, spelling in keyed]


def remember(cursor: Connection, names: Iterable[HashedName]) -> None:
    _HASHED.write(cursor, list(dict.fromkeys([*_HASHED.read(cursor), *names])))


def _digest(key: str, spelling: str) -> str:
    return hmac.digest(key.encode(), spelling.encode(), "sha256").hex()
