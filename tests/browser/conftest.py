import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.app import App
from tests.support.chromium import chromium_path, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        pytest.skip("Chromium is not on PATH. Install it, or name it in MELD_CHROMIUM, to run the browser tests.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page(browser):
    """A laptop's window."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def app(browser, database):
    """The running app, on an empty database. For one with games, fill a Store, close it, and use `with App(...)`."""
    with App(database) as running:
        yield running
