"""What the Data page's archives and backups hold."""

from meld_lab.exchange import archive
from meld_lab.store.backup_folder import backups
from meld_lab.store.housekeeping import exclude_game
from meld_lab.store.reader import Reader
from tests.support.games import Table, enrolled, stored
from tests.support.pages import open_page, press, run


def test_an_archive_holds_every_game_unless_it_is_narrowed(store, monkeypatch):
    stored(store, Table("classic_pair", enrolled(store, 2)))
    exclude_game(store, stored(store, Table("classic_pair", enrolled(store, 2))).id, "A trial")
    stored(store, Table("triangles", enrolled(store, 3)))
    held = []
    monkeypatch.setattr(archive, "check_fits_workbook", lambda reader: held.append(Reader.count(reader)))
    page = open_page(store, "data", mode="triangles")
    run(page.toggle("export_narrowed").set_value(True))
    assert held == [3, 1]


def test_the_restore_command_is_for_the_backup_just_made(store):
    page = open_page(store, "data", view="Backups")
    for made in (1, 2):
        press(page, "Back up now")
        assert len(backups(store.path)) == made and backups(store.path)[0].path.name in page.code[0].value
