"""Marked demo games, so that a new user has something on every page. They can be removed without a trace."""

from meld_lab.store import facts
from meld_lab.store.database import Store
from meld_lab.store.tables import Batch

_UNUSED = {
    "playtests": "NOT EXISTS (FROM games WHERE playtest_id = playtests.id)"
    " AND NOT EXISTS (FROM roster WHERE playtest_id = playtests.id)"
    " AND NOT EXISTS (FROM notes WHERE playtest_id = playtests.id)"
    " AND NOT EXISTS (FROM preferences WHERE name = 'playtest' AND value = to_json(playtests.id))",
    "experiments": "NOT EXISTS (FROM games WHERE experiment_id = experiments.id)",
}


def has_demo(store: Store) -> bool:
    with store.cursor() as cursor:
        return cursor.execute("SELECT 1 FROM games WHERE source = 'demo' LIMIT 1").fetchone() is not None


def add_demo(store: Store) -> int:
    """Add the demo games, unless they are there already. Returns how many were added."""
    # Pages ask `has_demo` on every view, and should not load the word table for that.
    import polars as pl

    from meld_lab.simulation.batches import add_players
    from meld_lab.simulation.demo_evenings import NAMES, play_evenings
    from meld_lab.store.bulk import add_games, as_frames

    if has_demo(store):
        return 0
    batch = Batch(kind="demo", name="Demo games")
    games, rows = play_evenings(batch.id)
    with store.bulk_lock:
        if has_demo(store):  # A second click, or a second window.
            return 0
        with store.transaction() as tx:
            add_players(tx, pl.DataFrame({"id": list(NAMES), "name": list(NAMES.values())}))
            for row in (batch, *rows):
                if getattr(row, "id", "").startswith("demo-"):  # Kept from an earlier demo, if it was put to use.
                    tx.session.merge(row)
                else:
                    tx.session.add(row)
            add_games(tx, *as_frames(games))
    facts.refresh(store)
    return len(games)


def remove_demo(store: Store) -> int:
    """Remove the demo games with all that came with them, and return how many there were."""
    from meld_lab.simulation.batches import remove_games

    with store.bulk_lock:
        facts.refresh(store)
        with store.transaction() as tx:
            removed = remove_games(tx, "source = 'demo'")
            for table, unused in _UNUSED.items():
                tx.duck.execute(f"DELETE FROM {table} WHERE id ^@ 'demo-' AND {unused}")
    return removed
