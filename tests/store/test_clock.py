"""What came later stays later when the wall clock is set back."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

from meld_lab.store import backup_folder, experiments, feedback, presets, roster, tables
from meld_lab.store.backups import back_up, keep_backups
from meld_lab.store.imports import undo_import
from tests.store.test_backups import Ticks
from tests.support.exchange import TYPED, import_content, rows
from tests.support.games import stored_random_game
from tests.support.lab import Lab
from tests.support.sentences import said


@pytest.fixture
def set_back(monkeypatch):
    class Earlier(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(hours=1)

    return lambda: [monkeypatch.setattr(module, "datetime", Earlier) for module in (tables, backup_folder)]


def test_undo_takes_back_the_later_import(store, set_back):
    import_content(store, TYPED, "first.csv")
    set_back()
    import_content(store, TYPED.replace("tea", "cake"), "second.csv", replace=False)
    assert said(undo_import(store), "second.csv") == ["second.csv"]


def test_playtests_notes_comparisons_and_games_keep_their_order(store, set_back):
    home = roster.current_playtest(store).id
    arms = [presets.save_preset(store, "classic_pair", name, {"accents": name}) for name in ("count", "ignore")]
    made = []
    for name in ("first", "second", "third"):
        roster.start_playtest(store, name), feedback.add_note(store, name, home)
        made.append(experiments.start_experiment(store, *arms).id)
        Lab(store).start("classic_pair", 2)
        set_back()
    assert [each.name for each in roster.playtests(store)[:3]] == ["third", "second", "first"]
    assert [each.text for each in feedback.notes(store, home)] == ["third", "second", "first"]
    assert rows(store, "SELECT list(id ORDER BY created_at) FROM experiments") == [(made,)]
    assert rows(store, "SELECT key FROM games ORDER BY started_at, key DESC") == [(1,), (2,), (3,)]


def test_a_new_backup_is_made_and_kept(store, database, set_back):
    stored_random_game(store, "classic_pair", 1)
    first = Path(back_up(store, kind="automatic"))
    for _ in range(6):
        backup_folder.new_backup_path(database, "automatic").hardlink_to(first)
    before = backup_folder.backups(database)
    set_back()
    stored_random_game(store, "classic_pair", 2)
    keep_backups(store, Ticks(lambda: None))
    newest, *others = backup_folder.backups(database)
    assert newest not in before and others[:5] == before[:5]
