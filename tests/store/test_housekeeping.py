import threading
from pathlib import Path

import duckdb
import pytest

from meld_engine.errors import MeldError
from meld_engine.events import GamePaused
from meld_lab.store import feedback, housekeeping, log, presets, roster, snapshot
from meld_lab.store.backups import back_up, backup_folder
from meld_lab.store.database import Store
from meld_lab.store.names import erased_name, name_replacer
from meld_lab.store.reader import Filters, Reader
from tests.support.exchange import all_tables, rows
from tests.support.games import Table, enrolled, random_game, stored, stored_random_game


def counted(store):
    with Reader.of(store, Filters(proposals=True)) as reader:
        return reader.count()


def test_an_excluded_game_leaves_the_statistics_but_not_the_exports(store):
    game = stored_random_game(store, "classic_pair", 1)
    with pytest.raises(MeldError, match="reason cannot be empty"):
        housekeeping.exclude_game(store, game.id, " ")
    housekeeping.exclude_game(store, game.id, "A trial run")
    assert counted(store) == 0 and all_tables(store)["games"][0]["excluded"] == "A trial run"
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


def test_names_are_found_in_text_as_names():
    hide = name_replacer({"Al": "X", "Ana Ruiz": "Y", "李明": "Z", "=1+1": "W"})
    assert (
        hide("AL, al's pal Alan; ana  ruiz, Ruiz, banana; 是李明的 a=1+1") == "X, X's pal Alan; Y, Y, banana; 是Z的 aW"
    )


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
        back_up(store), snapshot.publish(store)
        assert b"Zebulon" in Path(tmp_path / "usb.duckdb").read_bytes()
        (unreadable := backup_folder(database) / "old.unreadable").write_bytes(b"ruined")
        words = [row["word"] for row in all_tables(store)["submissions"]]
        assert housekeeping.erase_player(store, first) == [unreadable]
        tables = all_tables(store)
        assert tables["notes"][0]["text"] == f"{erased_name(first)} laughed at Bo"
        assert [row["word"] for row in tables["submissions"]] == words
        assert [player.name for player in roster.roster(store, game.playtest_id)] == ["Bo"]
        store.cursor().execute("PRAGMA disable_checkpoint_on_shutdown")  # Closing must not be what removes it.
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert not snapshot.snapshot_folder(database).exists() and sum(file.suffix == ".duckdb" for file in files) == 4
    for file in files:
        content = file.read_bytes().lower()
        if file.suffix == ".duckdb":  # Compression could hide a name from the search of bytes.
            with duckdb.connect(file, read_only=True) as opened:
                listed = opened.execute("SHOW TABLES").fetchall()
                content += str([opened.table(name).fetchall() for (name,) in listed]).lower().encode()
        assert not [name for name in names if name.lower().encode() in content], file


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
