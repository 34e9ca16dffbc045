"""Formats 1 and 2 made ids by hashing names.

Each release wrote its files in `named`: it imported the start of sheet.csv, scripts.jsonl (format 2) and the whole
sheet; Ana and Bo played, rated, answered and began another game; Dmitri became Dima, and Priya was erased.
"""

import lzma
import re
from hashlib import sha256
from pathlib import Path

import duckdb
import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.store import housekeeping, questions, roster, roster_records
from meld_lab.store.backup_folder import backup_folder
from meld_lab.store.database import Store
from meld_lab.store.imports import imports, undo_import
from meld_lab.store.names import erased_name
from meld_lab.store.restore import restore
from tests.support.exchange import all_tables, exported, import_content, one_table, rows
from tests.support.lab import Lab

NAMED = Path(__file__).parent / "named"
HASHED = re.compile(r"\bt[0-9a-f]{11}")
both_formats = pytest.mark.parametrize("version", [1, 2])


def database_of(version):
    return lzma.decompress((NAMED / f"format-{version}.duckdb.xz").read_bytes())


def opened(version, path):
    path.write_bytes(database_of(version))
    return Store(path)


def contents(cursor):
    tables = cursor.execute("SELECT table_name FROM duckdb_tables() WHERE NOT temporary").fetchall()
    return str([cursor.execute(f"FROM {table}").fetchall() for (table,) in tables])


def id_of(store, name):
    (key,) = (player.id for player in roster.people(store) if player.name == name)
    return key


@both_formats
def test_no_id_or_code_that_came_from_a_name_is_left(version, tmp_path, store):
    import_content(store, (NAMED / f"format-{version}.zip").read_bytes())
    with opened(version, tmp_path / "old.duckdb") as old:
        (backup,) = backup_folder(old.path).iterdir()
        with duckdb.connect(backup, read_only=True) as before:
            ids = [key for (key,) in before.execute("SELECT id FROM players").fetchall() if HASHED.match(key)]
            responses = (
                before.execute("SELECT id FROM answers UNION SELECT id FROM comments").fetchall() if version > 1 else []
            )
        assert "t" + sha256(b"'ana'").hexdigest()[:15] in ids and len(responses) == 2 * (version > 1)
        telling = [*(sha256(key.encode()).hexdigest()[:6].upper() for key in ids), *(key for (key,) in responses)]
        for lab in (old, store):
            text = contents(lab.cursor())
            assert not HASHED.search(text) and not [each for each in telling if each in text]
            (erased,) = (each for each in roster.people(lab) if each.name == erased_name(each.id))
            assert rows(lab, "SELECT text FROM notes") == [(f"{erased.name} kept the score",)]
            assert rows(lab, "FROM fact_seats ANTI JOIN players ON id = player_id") == []
            assert old.secret not in str(all_tables(lab))
        assert id_of(old, "Ana") != id_of(store, "Ana")


@both_formats
def test_old_files_add_nothing_to_their_own_migrated_database(version, tmp_path):
    names = [
        "sheet.csv",
        f"format-{version}.zip",
        f"format-{version}-pseudonyms.zip",
        *["scripts.jsonl"][: version - 1],
    ]
    with opened(version, tmp_path / "old.duckdb") as old:
        housekeeping.erase_player(old, id_of(old, "Cyrus"))
        before = all_tables(old)
        for content in 2 * [database_of(version), *((NAMED / name).read_bytes() for name in names)]:
            outcome = import_content(old, content, erased=[["Cyrus", True], ["Priya", True]])
            assert re.fullmatch(r"0 new games, \d already here", outcome["summary"]), outcome
        assert all_tables(old) == before


@both_formats
def test_two_labs_that_were_upgraded_apart_still_share_their_games_and_people(version, tmp_path):
    with opened(version, tmp_path / "one.duckdb") as one, opened(version, tmp_path / "other.duckdb") as other:
        before = all_tables(one)
        import_content(other, "game_id,round,player,word\n9,1,Ana,ink\n9,1,Bo,ink\n")
        summary = import_content(one, exported(other))["summary"]
        assert summary == f"1 new game, {len(before['games'])} already here"
        assert one_table(one, "players") == before["players"]
        assert (
            import_content(other, exported(one))["summary"] == f"0 new games, {len(before['games']) + 1} already here"
        )


@both_formats
def test_the_running_game_goes_on_and_an_old_import_can_be_undone(version, tmp_path):
    with opened(version, tmp_path / "old.duckdb") as old:
        ((running,),) = rows(old, "SELECT id FROM games JOIN fact_games ON key = game_key WHERE outcome = 'running'")
        game = Lab(old).desk.game(running)
        if game.state.paused:
            game.do(c.Resume())
        game.do(c.StartTurn(1), c.Submit(1, "spice", 500), c.Reveal())
        assert len(imports(old)) == version + 1
        undo_import(old)
        games = {game["label"] or game["game_id"]: game for game in one_table(old, "games")}
        assert [
            (games[key]["player_names"], games[key]["outcome"], games[key]["rounds"]) for key in (running, "1")
        ] == [
            ("Ana + Bo", "matched", 2),
            ("Ana + Bo", "unfinished", 1),
        ]
        assert "2" not in games


def test_a_second_answer_replaces_one_from_before_the_upgrade(tmp_path):
    with opened(2, tmp_path / "old.duckdb") as old:
        ((*who,),) = rows(old, "SELECT player_id, playtest_id, day, game_id FROM answers")
        questions.answer(old, questions.Respondent(*who), questions.questions(old)[0], 2)
        assert rows(old, "SELECT player_id, value FROM answers") == [(id_of(old, "Ana"), 2)]


@both_formats
def test_an_erasure_reaches_the_backup_from_before_the_upgrade(version, tmp_path):
    with opened(version, tmp_path / "old.duckdb") as old:
        assert housekeeping.erase_player(old, id_of(old, "Dima")) == []
        (backup,) = backup_folder(old.path).iterdir()
        with duckdb.connect(backup, read_only=True) as cursor:
            assert not re.search(f"Dima|Dmitri|{HASHED.pattern}", contents(cursor))
        assert import_content(old, backup.read_bytes())["summary"].startswith("0 new games")


def test_a_sheet_does_not_bring_back_a_name_that_was_erased_before_the_upgrade(tmp_path):
    sheet = "game_id,round,player,word\n9,1,Priya,ink\n9,1,Bo,ink\n"
    with opened(2, tmp_path / "old.duckdb") as old:
        people = len(roster.people(old))
        with pytest.raises(MeldError, match="--erased"):
            import_content(old, sheet)
        assert import_content(old, sheet, erased=[["Priya", True]])["summary"] == "1 new game"
        assert "Priya" not in contents(old.cursor()) and len(roster.people(old)) == people


def test_a_restore_keeps_the_refusals_of_a_database_that_has_not_been_upgraded_yet(tmp_path):
    database, backup = tmp_path / "lab.duckdb", tmp_path / "earlier.duckdb"
    for file in (database, backup):
        file.write_bytes(database_of(2))
    with duckdb.connect(backup) as earlier:
        assert earlier.execute("DELETE FROM roster_records WHERE kind = 'consent' AND NOT value").fetchall() == [(1,)]
    restore(database, backup)
    with Store(database) as restored:
        assert len(roster_records.declined(restored)) == 1


def test_a_restore_keeps_the_refusals_of_an_earlier_releases_backup_when_the_database_is_damaged(tmp_path):
    database, backup = tmp_path / "lab.duckdb", tmp_path / "earlier.duckdb"
    opened(2, database).close()  # Its one backup is from before the migration.
    database.write_bytes(b"damaged")
    backup.write_bytes(database_of(2))
    with duckdb.connect(backup) as earlier:
        earlier.execute("DELETE FROM roster_records WHERE kind = 'consent' AND NOT value")
    restore(database, backup)
    with Store(database) as restored:
        assert len(roster_records.declined(restored)) == 1
