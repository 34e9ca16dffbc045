import shutil
import tempfile
import threading
from pathlib import Path

import duckdb
import pytest

from meld_engine.errors import MeldError
from meld_engine.events import GamePaused
from meld_lab.exchange import importing
from meld_lab.play.desk import GameSetup, setup_of
from meld_lab.store import feedback, housekeeping, jobs, log, presets, roster, snapshot
from meld_lab.store.backup_folder import backup_folder
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.files import scratch_folder
from meld_lab.store.imports import undo_import
from meld_lab.store.names import erased_name
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.restore import restore
from tests.support.exchange import all_tables, exported, import_content, one_table, rows
from tests.support.games import Table, enrolled, random_game, stored, stored_random_game
from tests.support.lab import Lab


def counted(store):
    with Reader.of(store, Filters(proposals=True)) as reader:
        return reader.count()


def test_an_excluded_game_leaves_the_statistics_but_not_the_exports(store):
    game = stored_random_game(store, "classic_pair", 1)
    with pytest.raises(MeldError, match="reason cannot be empty"):
        housekeeping.exclude_game(store, game.id, " ")
    housekeeping.exclude_game(store, game.id, "A trial run")
    assert counted(store) == 0 and one_table(store, "games")[0]["excluded"] == "A trial run"
    assert [reason for *_, reason in housekeeping.games_to_tidy(store, excluded=True)] == ["A trial run"]
    housekeeping.include_game(store, game.id)
    assert counted(store) == 1
    with pytest.raises(MeldError, match="not in this database"):
        housekeeping.include_game(store, "gone")


def test_renaming_and_linking(store):
    ana, bo, cy = enrolled(store, 3)
    with pytest.raises(MeldError, match="Another player is called bo"):
        housekeeping.rename_player(store, ana, "bo")
    housekeeping.link_players(store, ana, bo)
    housekeeping.link_players(store, bo, cy)
    assert dict(rows(store, "SELECT id, same_as FROM players")) == {ana: cy, bo: cy, cy: None}
    with pytest.raises(MeldError, match="one person already"):
        housekeeping.link_players(store, cy, ana)
    housekeeping.unlink_player(store, bo)
    housekeeping.rename_player(store, ana, "'); drop table events;--")
    assert roster.names_of(store, [ana, bo, cy]) == ["'); drop table events;--", "Bo", "'); drop table events;--"]


def test_an_erased_name_is_nowhere(tmp_path):
    database, names = tmp_path / "lab.duckdb", ("Zebulon", "Quixwell", "Xanthip")
    with Store(database) as store:
        first, bo, twin = enrolled(store, ["Zebulon", "Bo", "Xanthip"])
        game = stored(store, random_game("classic_pair", 1, [first, bo]))
        feedback.add_note(store, "ZEBULON laughed at Bo", game.playtest_id, game.id)
        roster.rename_playtest(store, game.playtest_id, "At Zebulon's")
        presets.save_preset(store, "points", "Zebulon's rules", {})
        back_up(store), back_up(store, str(tmp_path / "usb.duckdb")), snapshot.publish(store)
    with Store(database) as store:
        housekeeping.rename_player(store, first, "Quixwell")
        housekeeping.link_players(store, twin, first)
        housekeeping.exclude_game(store, game.id, "Quixwell cheated")
        jobs.run(Path(back_up(store)), snapshot.publish), snapshot.publish(store)
        assert b"Zebulon" in Path(tmp_path / "usb.duckdb").read_bytes()
        (unreadable := backup_folder(database) / "old.unreadable").write_bytes(b"ruined")
        words = [row["word"] for row in one_table(store, "submissions")]
        assert housekeeping.erase_player(store, first) == [unreadable]
        tables = all_tables(store)
        assert tables["notes"][0]["text"] == f"{erased_name(first)} laughed at Bo"
        assert [row["word"] for row in tables["submissions"]] == words
        assert [player.name for player in roster.roster(store, game.playtest_id)] == ["Bo"]
        store.cursor().execute("PRAGMA disable_checkpoint_on_shutdown")  # Closing must not be what removes it.
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert not list(tmp_path.rglob("*.snapshot")) and sum(file.suffix == ".duckdb" for file in files) == 4
    for file in files:
        content = file.read_bytes().lower()
        if file.suffix == ".duckdb":  # Compression could hide a name from the search of bytes.
            with duckdb.connect(file, read_only=True) as opened:
                listed = opened.execute("SHOW TABLES").fetchall()
                content += str([opened.table(name).fetchall() for (name,) in listed]).lower().encode()
        assert not [name for name in names if name.lower().encode() in content], file


def test_presets_named_after_a_player_stay_apart_and_leave_no_trace(store, tmp_path):
    (player,) = enrolled(store, ["Zebulon"])
    stored(store, Table("classic_pair", enrolled(store, ["Zebulon", "Bo"])))
    for name in ("Zebulon's", "ZEBULON's", "Not Zebulon's", "Plain"):
        presets.save_preset(store, "points", name, {})
    erased = erased_name(player)
    with Store(tmp_path / "other.duckdb") as other:
        assert "4 new presets" in import_content(other, exported(store, pseudonyms=True))["summary"]
        undo_import(other)
        import_content(other, exported(store))
        presets.delete_preset(other, "points", "Not Zebulon's")
        housekeeping.erase_player(other, player)
        assert [each.name for each in presets.presets(other, "points")] == [f"{erased}'s", f"{erased}'s (2)", "Plain"]
        assert "zebulon" not in str(rows(other, "FROM preferences")).lower()
        undo_import(other)
        assert presets.presets(other, "points") == []
        assert "4 new presets" in import_content(other, exported(store))["summary"]
        assert "zebulon" not in str(rows(other, "FROM presets")).lower()


@pytest.mark.parametrize("deleted", [False, True])
def test_an_open_room_and_a_rematch_do_not_bring_back_a_name_in_a_presets_title(store, deleted):
    lab, (player, *others) = Lab(store), enrolled(store, ["Zebulon", "Bo", "Cy"])
    hosted, played = (
        presets.save_preset(store, "points", f"Zebulon's {what}", {"round_seconds": seconds})
        for what, seconds in (("room", 21), ("game", 22))
    )
    game = lab.desk.start(GameSetup("points", played.settings, presets.tag_of(played.name)), others)
    room = lab.rooms.host(GameSetup("points", hosted.settings, presets.tag_of(hosted.name)))
    if deleted:
        presets.delete_preset(store, "points", hosted.name), presets.delete_preset(store, "points", played.name)
    backup = Path(back_up(store))
    assert housekeeping.erase_player(store, player) == []
    assert b"Zebulon" not in backup.read_bytes() and "Zebulon" not in str(rows(store, "FROM preferences"))
    for name in ("Bo", "Cy"):
        lab.phone(name).do("join", name=name, code=room.code)
    lab.rooms.start(room)
    lab.desk.start(setup_of(game), others, follows=game)
    assert "Zebulon" not in str(rows(store, "FROM preferences"))
    with store.cursor() as cursor:
        titles = [title for (title,) in cursor.execute("SELECT preset FROM games ORDER BY key").fetchall()]
    first, *later = [f"{erased_name(player)}'s {what}" for what in ("game", "room", "game")]
    assert titles == [first, *([None, None] if deleted else later)]


def test_erasing_deletes_the_upload_that_a_killed_app_was_reading(store, tmp_path, monkeypatch):
    (player,) = enrolled(store, ["Zebulon"])
    (temporary := tmp_path / "system").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))

    def killed(store, path, playtest):
        shutil.copytree(temporary, tmp_path / "as it was")

    monkeypatch.setattr(importing, "read_file", killed)
    importing.read_upload(store, b"Zebulon")
    shutil.copytree(tmp_path / "as it was", temporary, dirs_exist_ok=True)
    assert [file.read_bytes() for file in temporary.glob("*/*")] == [b"Zebulon"]
    with scratch_folder(tmp_path / "another.duckdb") as unrelated:
        assert housekeeping.erase_player(store, player) == []
        assert list(temporary.iterdir()) == [Path(unrelated)]


def test_erasing_reaches_a_backup_that_was_restored_from(store, database, tmp_path):
    (player,) = enrolled(store, ["Zebulon"])
    usb = Path(back_up(store, str(tmp_path / "usb.duckdb")))
    store.close()
    restore(database, usb)
    (backup_folder(database) / ".DS_Store").touch()
    with Store(database) as restored:
        assert housekeeping.erase_player(restored, player) == []
    assert b"Zebulon" not in usb.read_bytes()


def test_erasing_lists_the_snapshot_files_that_it_cannot_delete(store, monkeypatch):
    (player,) = enrolled(store, ["Zebulon"])
    players = Path(snapshot.publish(store)["players"][0])
    monkeypatch.setattr("shutil.rmtree", lambda *_, **__: None)  # As on Windows, while a notebook reads them.
    assert players in housekeeping.erase_player(store, player)


def test_play_loses_nothing_while_the_file_is_rewritten(store, database):
    table = Table("classic_pair", enrolled(store, 2))
    game, stop, acknowledged = stored(store, table), threading.Event(), [len(table.events)]

    def play():
        while not stop.wait(0.002):
            log.append(store, game.key, acknowledged[-1], [GamePaused()])
            acknowledged.append(acknowledged[-1] + 1)

    player = threading.Thread(target=play)
    player.start()
    for _ in range(3):
        store.rewrite()
    assert player.is_alive()
    stop.set()
    player.join()
    store.close()
    with Store(database) as again:
        assert len(log.read_log(again, game.key)) == acknowledged[-1] > acknowledged[0]
