"""A file that cannot be used gets a clear message, and is left as it was."""

import sqlite3
from contextlib import closing, contextmanager

import duckdb
import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.exchange.export import table as exported_table
from meld_lab.exchange.importing import read_upload
from meld_lab.exchange.merge import merge
from meld_lab.store import facts, formats, jobs, log, migrations
from meld_lab.store.backup_folder import backups
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.reader import EVERYTHING
from meld_lab.store.state import StateKey
from tests.support.exchange import TYPED, all_tables, exported, import_content, one_table, rows
from tests.support.games import Table, enrolled, stored, stored_random_game


def assert_refused(path, message):
    before = {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}
    with pytest.raises(MeldError, match=message):
        Store(path)
    assert {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()} == before


def test_damaged_and_foreign_files(store, database, tmp_path):
    stored_random_game(store, "classic_pair", 1)
    store.close()
    sound = database.read_bytes()
    for content in (sound[:100], sound[:20_000], sound[:12_288] + bytes(len(sound) - 12_288), b"hello"):
        database.write_bytes(content)
        assert_refused(database, "damaged, or is not one of this app's databases.*meld restore")
    (tmp_path / "games.csv").write_text("a,b\n1,2\n")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE t (a)")
    with duckdb.connect(tmp_path / "sales.duckdb") as other:
        other.execute("CREATE TABLE sales AS SELECT 1")
    for name in ("games.csv", "other.db", "sales.duckdb"):
        assert_refused(tmp_path / name, "not one of this app's databases")


def test_damage_that_only_a_later_read_finds(store, database):
    stored_random_game(store, "classic_pair", 1)
    right = one_table(store, "events")
    store.close()
    sound, found = database.read_bytes(), 0
    for place in range(12_288 + 100, len(sound), 2 * 2**18):  # In every other one of DuckDB's blocks.
        database.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
        try:
            with jobs.reading(database, EVERYTHING) as reader:
                assert exported_table(reader, "events").to_dicts() == right
        except MeldError as error:
            found += "is damaged" in str(error)
    assert found > 1


@pytest.mark.parametrize("version", ["format_version", "event_version"])
def test_a_newer_database_is_left_with_its_log(store, database, version):
    store.put(StateKey(version, int, 0), 99)
    store.cursor().execute("PRAGMA disable_checkpoint_on_shutdown")
    store.close()
    assert_refused(database, "newer release")


def test_paths_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "lab.duckdb"):
        with pytest.raises(MeldError, match=r"Cannot use .* a folder that you can write to"):
            Store(path)


def test_an_empty_file_is_a_new_database_unless_it_has_backups(database):
    database.touch()
    with Store(database) as store:
        back_up(store)
    database.write_bytes(b"")
    assert_refused(database, "meld restore")


@contextmanager
def full_disk():
    """No file may grow, which fails a write as a full disk does."""
    resource = pytest.importorskip("resource", reason="Only POSIX can limit the size of files.")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(store, database):
    stored_random_game(store, "classic_pair", 1)
    incoming = read_upload(store, TYPED.encode())
    facts.refresh(store)
    table = Table("classic_pair", enrolled(store, 2))
    game, logged = stored(store, table), len(table.events)
    events = table.do(c.Open(), c.Submit(0, "salt", 1))
    writes = [
        lambda: log.append(store, game.key, logged, events),
        lambda: store.put(StateKey("anything", int, 0), 1),
        lambda: facts.refresh(store),
        lambda: back_up(store),
    ]
    for write in writes:
        with pytest.raises(MeldError, match="The disk is full"), full_disk():
            write()
    facts.refresh(store)
    with pytest.raises(MeldError, match="The disk is full"), full_disk():
        merge(store, incoming, "typed.csv")
    assert not list(database.parent.rglob("*.partial*")) and backups(database) == []
    writes[0]()
    store.close()
    with Store(database) as again:
        assert log.read_log(again, game.key) == table.events
        assert rows(again, "SELECT count(*) FROM fact_games") == [(2,)]


@pytest.fixture
def old(store, database):
    """A database, its export and its tables, as a release before two made-up format changes would have left them."""
    stored_random_game(store, "classic_pair", 1)
    expected = all_tables(store)
    with store.transaction() as tx:
        tx.duck.execute("UPDATE events SET payload = replace(payload, '\"word\":', '\"wort\":')")
    export = exported(store)
    store.cursor().execute("ALTER TABLE notes RENAME text TO first_name")
    store.close()
    return export, expected


def next_release(monkeypatch, last_step="ALTER TABLE notes RENAME second_name TO text"):
    def renamed(kind, fields):
        return kind, {"word" if name == "wort" else name: value for name, value in fields.items()}

    database_format, event_format = formats.FORMAT_VERSION, formats.EVENT_VERSION
    steps = ["ALTER TABLE notes RENAME first_name TO second_name", last_step]
    for version, step in enumerate(steps, database_format):
        monkeypatch.setitem(migrations.DATABASE_STEPS, version, [step])
    monkeypatch.setitem(migrations.EVENT_STEPS, event_format, renamed)
    monkeypatch.setattr(formats, "FORMAT_VERSION", database_format + 2)
    for module in ("formats", "codec"):
        monkeypatch.setattr(f"meld_lab.store.{module}.EVENT_VERSION", event_format + 1)


def test_migration_takes_each_step_after_a_backup(old, database, tmp_path, monkeypatch):
    export, expected = old
    for event in expected["events"]:
        event["version"] += 1
    untouched = database.read_bytes()
    next_release(monkeypatch)
    for _ in range(2):
        with Store(database) as migrated:
            assert all_tables(migrated) == expected
    (backup,) = backups(database)
    with duckdb.connect(backup.path, read_only=True) as before:
        assert backup.kind == "before-migration" and "first_name" in before.table("notes").columns
    for number, content in enumerate((export, untouched)):
        with Store(tmp_path / f"{number}.duckdb") as other:
            import_content(other, content)
            assert all_tables(other) == expected


def test_a_migration_that_fails_changes_nothing(old, database, monkeypatch):
    next_release(monkeypatch, "SELECT error('no such luck')")
    assert_refused(database, "left as it is.*no such luck")


def test_a_path_that_duckdb_misreads_is_named_as_the_cause(tmp_path):
    with pytest.raises(MeldError, match=r"misreads the \? in it"):
        Store(tmp_path / "why?" / "lab.duckdb")


@pytest.mark.parametrize("name", ["meld_copy", 'a "b" copy'])
def test_a_database_of_any_name_can_be_backed_up(tmp_path, name):
    with Store(tmp_path / f"{name}.duckdb") as store:
        back_up(store)
    assert len(backups(store.path)) == 1


def test_the_database_and_its_backups_have_one_fixed_storage_version(store):
    with store.cursor() as cursor, duckdb.connect(back_up(store), read_only=True) as backup:
        assert cursor.execute("SELECT current_setting('storage_compatibility_version')").fetchall() == [("v2.0.0",)]
        for file in (cursor, backup):
            query = "SELECT tags['storage_version'] FROM duckdb_databases() WHERE database_name = current_database()"
            assert file.execute(query).fetchall() == [("v2.0.0+",)]
