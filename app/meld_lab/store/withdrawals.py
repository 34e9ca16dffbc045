"""What was deleted or taken back here. Another laptop's copy may still hold it, and a merge must not bring it back.

Only a keyed hash of each is kept, since a preset's key is its title and may hold a name.
"""

import hmac
from collections.abc import Callable

from meld_lab.store.database import Store, Transaction
from meld_lab.store.schema import STORED


def delete(tx: Transaction, table: str, *key: str) -> None:
    """Delete a row of a shared table, for good."""
    where = " AND ".join(f"{column} = ?" for column in STORED[table].key)
    if tx.duck.execute(f"DELETE FROM {table} WHERE {where}", key).fetchall()[0][0]:
        record(tx, table, *key)


def record(tx: Transaction, kind: str, *key: str) -> None:
    """`kind` is a table, "exclusion" with a game's id, or "link" with two players' ids in order."""
    tx.duck.execute("INSERT OR IGNORE INTO withdrawals VALUES (?)", [_digest(tx.store, kind, *key)])


def checker(store: Store) -> Callable[..., bool]:
    """Given a kind and a key as they were recorded, it says whether that was withdrawn."""
    digests = {digest for (digest,) in store.fetch("FROM withdrawals")}
    return lambda kind, *key: bool(digests) and _digest(store, kind, *key) in digests


def _digest(store: Store, *parts: str) -> str:
    return hmac.digest(store.secret.encode(), "\n".join(map(str, parts)).encode(), "sha256").hex()[:32]
