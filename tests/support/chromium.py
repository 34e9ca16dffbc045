"""Finds and starts the Chromium on this machine. Playwright's own download is never needed."""

import os
import shutil

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def chromium_path():
    """The headless shell is preferred: it opens a page with a quarter of the work."""
    names = [
        os.environ.get("MELD_CHROMIUM", ""),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


def settle(page):
    """Wait until Streamlit has drawn the page, and fail if it shows a traceback."""
    idle = page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]')
    page.locator('[data-testid="stMainBlockContainer"] [data-testid="stElementContainer"]').first.wait_for(
        state="attached"
    )
    idle.wait_for()
    page.wait_for_timeout(300)
    idle.wait_for()
    assert page.locator('[data-testid="stException"]').all_inner_texts() == []
