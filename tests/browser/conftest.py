import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.app import App
from tests.support.chromium import chromium_path, launch
from tests.support.served import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def _chromium():
    if chromium_path() is None:
        pytest.skip("Chromium is not on PATH. Install it, or name it in MELD_CHROMIUM, to run the browser tests.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def browser(_chromium):
    yield _chromium
    for context in _chromium.contexts:
        context.close()


@pytest.fixture
def page(browser):
    """A laptop's window."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(60_000)
    return context.new_page()


@pytest.fixture
def app(browser, database):
    """The running app, on an empty database. For one with games, fill a Store, close it, and use `with App(...)`."""
    with App(database) as running:
        yield running


@pytest.fixture
def served(browser, store, monkeypatch):
    """The screens of play alone, for tests that need no Streamlit page. Rooms dwell less on each screen."""
    monkeypatch.setattr("meld_lab.play.room_clock.OPENING_SECONDS", 1)
    monkeypatch.setattr("meld_lab.play.room_clock.REVEAL_SECONDS", 1)
    with serving(store) as lab:
        yield lab
        for context in browser.contexts:
            context.close()
