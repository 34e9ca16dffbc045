"""What stands around every page."""

import shutil

from streamlit.testing.v1 import AppTest

from meld_lab.paths import PAGES
from meld_lab.server.menu import MENU
from meld_lab.store import roster
from tests.support.pages import open_page, press, run, text_of


def whole_app():
    from meld_lab.server.entry import main

    main()


def test_every_page_warns_once_the_database_file_has_been_replaced(store):
    open_page(store, "plan")
    page = run(AppTest.from_function(whole_app, default_timeout=120))
    assert not page.error
    shutil.copy(store.path, store.path.with_name("copy")).replace(store.path)
    roster.start_playtest(store, "Friday")
    assert "replaced" in store.warning
    for name in ("play", "data", "games"):  # Games stops early, having none to show.
        assert text_of(run(page.switch_page(str(PAGES / f"{name}.py")))).startswith(store.warning.replace("\\", ""))
        assert len(page.error) == 1
    assert not press(page, "Dismiss").error


def test_the_menu_reaches_every_page():
    assert sorted(file for titles in MENU.values() for file in titles) == sorted(
        each.stem for each in PAGES.glob("*.py")
    )
