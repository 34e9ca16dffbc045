"""An erasure or a refusal holds through kills, restores and play."""

import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from meld_engine.errors import MeldError
from meld_lab.play.desk import GameSetup, setup_of
from meld_lab.store import feedback, housekeeping, presets, roster, roster_records, snapshot
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.names import erased_name
from meld_lab.store.restore import restore
from meld_lab.store.word_lists import own_words
from tests.support.exchange import exported, import_content, one_table
from tests.support.games import enrolled
from tests.support.lab import Lab
from tests.support.named import PETS, THEME, files_holding, name_everywhere


def test_erasure_reaches_themes_and_a_preset_keeps_its_list(store, tmp_path):
    priya, _ = name_everywhere(store)
    lab, (preset, *_) = Lab(store), presets.presets(store, "classic_pair")
    game = lab.desk.start(GameSetup("classic_pair", preset.settings), players := enrolled(store, ["Cy", "Dee"]))
    room = lab.rooms.host(GameSetup("points", {"theme": THEME}))
    back_up(store), snapshot.publish(store)
    reviewed = {change.text: change.proposal for change in housekeeping.texts_naming(store, priya)}
    assert housekeeping.erase_player(store, priya, reviewed | {THEME: "Our pets"}) == []
    lab.rooms.changed(room)
    rematch = lab.desk.start(setup_of(game), players)
    assert rematch.state.theme == "Our pets"
    lists = own_words(store).for_game(presets.presets(store, "classic_pair")[0].settings, 2)
    assert (lists["theme"], lists["kept"]) == (tuple(PETS), ("parrot",))
    assert {game["theme"] for game in one_table(store, "games")} == {"Our pets", None}
    with Store(tmp_path / "other.duckdb") as other:
        assert import_content(other, exported(store))["conflicts"] == []
    store.close()
    assert files_holding("Priya", tmp_path) == []


def test_an_erasure_that_was_killed_is_finished_at_the_next_open(store, tmp_path, monkeypatch):
    (player,) = enrolled(store, ["Zebulon"])
    store.close()
    store = Store(store.path)
    snapshot.publish(store)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("meld_lab.store.erasure.remember_elsewhere", Mock(side_effect=KeyboardInterrupt))
        housekeeping.erase_player(store, player)
    store.fetch("PRAGMA disable_checkpoint_on_shutdown")
    store.close()
    assert b"Zebulon" in store.path.read_bytes()
    Store(store.path).close()
    assert files_holding("Zebulon", tmp_path) == []


def test_a_backup_loses_the_name_under_another_id_and_a_namesake_keeps_hers(store, tmp_path):
    empty = Path(back_up(store))
    first, twin = enrolled(store, ["Zebulon", "Quixwell"])
    housekeeping.link_players(store, twin, first)
    feedback.add_note(store, "Quixwell was late", roster.current_playtest(store).id)
    store.close()
    restore(store.path, empty)
    with Store(store.path) as restored:
        second, _ = enrolled(restored, ["zebulon", "Zebulon Xanthip"])
        assert second != first and housekeeping.erase_player(restored, second) == []
        assert sorted(each.name for each in roster.people(restored)) == [erased_name(second), "Zebulon Xanthip"]
    assert files_holding("Zebulon", tmp_path) == [store.path.name] and files_holding("Quixwell", tmp_path) == []


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_a_backup_that_was_out_of_reach_undoes_no_erasure_or_refusal(store, tmp_path_factory, damaged):
    priya, rose = name_everywhere(store)
    usb = Path(shutil.copy(back_up(store), tmp_path_factory.mktemp("usb")))
    (later,) = enrolled(store, ["Quixwell"])
    roster_records.record(store, "consent", {rose: False, later: False})
    back_up(store)
    housekeeping.erase_player(store, priya)
    store.close()
    if damaged:
        store.path.write_bytes(b"ruined")
    restore(store.path, usb)
    with Store(store.path) as restored:
        assert roster_records.declined(restored) == {rose, later}
        assert restored.fetch("SELECT count(*) FROM games UNION ALL SELECT count(*) FROM comments") == [(4,), (1,)]
    assert files_holding("Priya", store.path.parent) == []


def test_a_restore_erases_a_mere_mention_and_spares_a_later_namesake(store, tmp_path_factory):
    feedback.add_note(store, "Ask Zebulon", roster.current_playtest(store).id)
    usb = Path(shutil.move(back_up(store), tmp_path_factory.mktemp("usb")))
    (first,) = enrolled(store, ["Zebulon"])
    housekeeping.erase_player(store, first)
    enrolled(store, ["Zebulon"])
    store.close()
    later = restore(store.path, usb)
    assert files_holding("Zebulon", store.path.parent) == [later.name]
    restore(store.path, later)
    with Store(store.path) as restored:
        assert sorted(each.name for each in roster.people(restored)) == [erased_name(first), "Zebulon"]


def test_whoever_is_linked_to_an_erased_player_is_erased_and_cannot_be_renamed(store):
    first, second = enrolled(store, ["Zebulon", "Quixwell"])
    housekeeping.erase_player(store, first)
    housekeeping.link_players(store, first, second)
    assert {each.name for each in roster.people(store)} == {erased_name(first), erased_name(second)}
    with pytest.raises(MeldError, match="erased player"):
        housekeeping.rename_player(store, first, "Zebulon")


def test_a_refusal_outlasts_a_link_to_a_later_consent_until_it_is_lifted(store):
    first, second = enrolled(store, 2)
    roster_records.record(store, "consent", {first: False})
    roster_records.record(store, "consent", {second: True})
    housekeeping.link_players(store, first, second)
    assert roster_records.declined(store) == {first, second}
    roster_records.record(store, "consent", {second: True})
    assert roster_records.latest(store, "consent") == {first: True, second: True}
