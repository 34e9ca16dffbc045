"""Undoing an import takes back that import, and nothing else."""

import lzma
from datetime import timedelta
from pathlib import Path

import duckdb
import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_lab.play.desk import Showing
from meld_lab.store import feedback, housekeeping, log, roster, tables
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.restore import restore
from tests.support.exchange import TYPED, exported, import_content, one_table, rows
from tests.support.games import Table, enrolled, stored, stored_random_game
from tests.support.lab import Lab
from tests.support.sentences import said


def play_round(game, *words):
    game.do(c.Open())
    for seat, word in enumerate(words):
        game.do(c.StartTurn(seat), c.Submit(seat, word, 500))
    game.do(c.Reveal())


def as_format_1(store):
    """Closes the store, and leaves its games in a file with the first release's tables."""
    store.close()
    present = store.path.rename(store.path.with_name("present.duckdb"))
    frozen = Path(__file__).parents[1] / "frozen/format-1-events-1/database.duckdb.xz"
    store.path.write_bytes(lzma.decompress(frozen.read_bytes()))
    with duckdb.connect(store.path) as old:
        old.execute(f"ATTACH '{present}' AS present (READ_ONLY)")
        for table in ("games", "events", "players", "playtests", "ratings", "notes", "batches"):
            columns = ", ".join(old.table(table).columns)
            old.execute(f"DELETE FROM {table}; INSERT INTO {table} SELECT {columns} FROM present.{table}")
        old.execute("DELETE FROM preferences WHERE name NOT LIKE '%_version'")
        old.execute("INSERT INTO preferences FROM present.preferences WHERE name IN ('laptop', 'playtest')")


def assert_export_imports(store, tmp_path):
    with Store(tmp_path / "empty.duckdb") as empty:
        import_content(empty, exported(store))
        assert one_table(empty, "submissions") == one_table(store, "submissions")


def test_a_game_that_was_taken_up_again_outlives_the_undo(store, database, tmp_path):
    early = Path(back_up(store))
    stored_random_game(store, "classic_pair", 1)
    game = Lab(store).start("classic_pair", 2)
    play_round(game, "salt", "pepper")
    late = Path(back_up(store))
    store.close()
    restore(database, early)
    with Store(database) as store:
        import_content(store, late.read_bytes(), "late.duckdb")
        lab = Lab(store)
        game = lab.desk.game(game.row.id)
        lab.desk.show(Showing("game", game.row.id))
        assert said(undo_import(store), "late.duckdb") == ["late.duckdb", 1]
        play_round(game, "spice", "spice")
        assert [event.word for event in lab.logged(game, e.WordAccepted)] == ["salt", "pepper", "spice", "spice"]
        assert rows(store, "SELECT id FROM games") == [(game.row.id,)]
        assert_export_imports(store, tmp_path)


def test_the_key_of_a_removed_game_is_never_used_again(store, database):
    import_content(store, TYPED)
    undo_import(store)
    store.close()
    with Store(database) as again:
        assert stored_random_game(again, "classic_pair", 1).key == 2


@pytest.mark.parametrize("heir", [None, 1, 3], ids=lambda rounds: f"an heir of {rounds} Rounds")
def test_a_format_1_database_with_orphan_events_opens_and_its_export_imports(store, database, tmp_path, heir):
    """With one Round, the heir's log ends just where the orphans begin."""
    lost, sound = (Table("classic_pair", enrolled(store, 2)) for _ in range(2))
    lost.round("salt", "pepper")
    logged = len(lost.events)
    lost.round("spice", "shaker")
    log.append(store, 1, logged, lost.events[logged:])
    feedback.rate(store, "removed", enrolled(store, 2)[0], "fun", 3)
    store.cursor().execute("UPDATE events SET wall_time = wall_time - INTERVAL 1 HOUR")
    if heir is not None:
        for words in [("cat", "dog"), ("pet", "fur"), ("coat", "hair")][:heir]:
            sound.round(*words)
        assert stored(store, sound).key == 1
    as_format_1(store)
    backup = database.read_bytes()
    with Store(database) as opened, Store(tmp_path / "other.duckdb") as other:
        assert log.read_log(opened, 1) == ([] if heir is None else sound.events)
        assert log.read_log(opened, -1) == lost.events[logged:]
        import_content(other, backup)
        assert one_table(other, "events") == one_table(opened, "events")
        assert stored_random_game(opened, "classic_pair", 1).key == 2
        assert_export_imports(opened, tmp_path)


def test_a_game_that_went_on_after_its_import_in_format_1_outlives_the_undo(store, database):
    import_content(store, TYPED + "2,1,cat,cat\n")
    with store.transaction() as tx:
        tx.duck.execute("UPDATE games SET laptop = ?", [store.laptop])
        tx.duck.execute("UPDATE events SET wall_time = ? WHERE game_key = 2", [tables.utc_now() + timedelta(hours=1)])
    as_format_1(store)
    with Store(database) as opened:
        undo_import(opened)
        assert rows(opened, "SELECT key FROM games") == [(2,)]


def linked(store):
    query = "SELECT list(name ORDER BY name) FROM players GROUP BY coalesce(same_as, id) HAVING count(*) > 1"
    assert not rows(store, "FROM players WHERE same_as NOT IN (SELECT id FROM players WHERE same_as ISNULL)")
    return sorted(names for (names,) in rows(store, query))


def test_links_between_other_players_outlive_the_undo(store, tmp_path):
    jon, john, ana, anna, annie, bo, cy = enrolled(store, ["Jon", "John", "Ana", "Anna", "Annie", "Bo", "Cy"])
    housekeeping.link_players(store, anna, ana)
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, Path(back_up(store)).read_bytes())
        johnny, nan = enrolled(other, ["Johnny", "Nan"])
        housekeeping.link_players(other, ana, nan), housekeeping.link_players(other, bo, cy)
        import_content(store, Path(back_up(other)).read_bytes())
    for player, person in ((jon, johnny), (john, johnny), (annie, ana)):
        housekeeping.link_players(store, player, person)
    assert linked(store) == [["Ana", "Anna", "Annie", "Nan"], ["Bo", "Cy"], ["John", "Johnny", "Jon"]]
    undo_import(store)
    assert linked(store) == [["Ana", "Anna", "Annie"], ["John", "Jon"]]
    assert {"Johnny", "Nan"}.isdisjoint(player.name for player in roster.people(store))
