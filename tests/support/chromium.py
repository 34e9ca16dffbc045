"""Finds and starts the Chromium on this machine. Playwright's own download is never needed."""

import os
import shutil
from contextlib import suppress

from playwright.sync_api import TimeoutError

_OPENINGS = 40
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


def pick(page, label, option, exact=False):
    """Choose from a drop-down list. Streamlit closes one when the page is drawn again or scrolls, so it is reopened."""
    box = page.get_by_role("combobox", name=label).first
    wanted = page.get_by_role("option", name=option, exact=exact).first
    # Playwright's scroll_into_view_if_needed fails if the box is replaced meanwhile. A trial click looks for it again.
    box.click(trial=True)
    for _ in range(_OPENINGS):
        if not wanted.is_visible():
            box.click()
        with suppress(TimeoutError):
            return wanted.click(timeout=1000)
    raise AssertionError(f"{label} offers no {option}.")


def download(page, label):
    """The file that a button saves. Until the page is drawn, the button is the previous run's, whose file is gone."""
    button = page.get_by_role("button", name=label).first
    button.wait_for()
    settle(page)
    with page.expect_download() as saved:
        button.click()
    return saved.value
