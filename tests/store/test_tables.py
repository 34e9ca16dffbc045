"""Every stored table is migrated, exported, merged, taken back and erased, or is listed here as not."""

from sqlmodel import SQLModel

from meld_lab.exchange import copies, incoming
from meld_lab.exchange import export as exported
from meld_lab.store import imports
from meld_lab.store.database import Store
from meld_lab.store.free_text import FREE_TEXT
from meld_lab.store.state import StateKey
from meld_lab.ui import erasure_review

LOCAL = {"preferences", "roster", "batches"}
IN_FORMAT_1 = LOCAL | {"games", "events", "playtests", "players", "experiments", "presets", "ratings", "notes"}


def test_each_table_is_listed_wherever_it_must_be():
    stored = set(SQLModel.metadata.tables)
    shared = stored - LOCAL
    lacking = {
        "TABLES": shared - set(exported.TABLES),
        "COLUMNS": shared - set(incoming.COLUMNS),
        "_ADDED_IN_FORMAT": shared - IN_FORMAT_1 - set(copies._ADDED_IN_FORMAT),
        "_STILL_NEEDED": shared - {"games", "events"} - set(imports._STILL_NEEDED),
        "_FREE_TEXT": set(FREE_TEXT) - LOCAL - set(exported._FREE_TEXT),
        "erasure_review": set(FREE_TEXT) - set(erasure_review._PLACES),
    }
    assert {place: tables for place, tables in lacking.items() if tables} == {}


def test_the_migration_makes_the_tables_that_a_new_database_has(tmp_path):
    def shape(store):
        with store.cursor() as cursor:
            return {name: cursor.execute(f"DESCRIBE {name}").fetchall() for name in SQLModel.metadata.tables}

    with Store(tmp_path / "lab.duckdb") as store:
        fresh = shape(store)
        with store.transaction() as tx:
            for name in set(fresh) - IN_FORMAT_1:
                tx.duck.execute(f"DROP TABLE {name}")
            for column in ("tag", "round_id"):
                tx.duck.execute(f"ALTER TABLE notes DROP COLUMN {column}")
        store.put(StateKey("format_version", int, 0), 1)
    with Store(tmp_path / "lab.duckdb") as store:
        assert shape(store) == fresh
