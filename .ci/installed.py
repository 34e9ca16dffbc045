"""Tries an installed copy of the lab, away from the checkout. Usage: installed.py PATH-TO-MELD

It plays a game in a new database, and opens one that commit 01cdce8 wrote. Unlike the frozen backups, that is a
live file, with the derived tables of its day.
"""

import lzma
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.app import App
from tests.support.chromium import launch, settle
from tests.support.screens import play_round, set_up

EARLIER = Path(__file__).parents[1] / "tests" / "frozen" / "written-by-01cdce8.duckdb.xz"


def shows(page: Page, url: str, text: str) -> None:
    page.goto(url)
    expect(page.get_by_text(text).first).to_be_visible()
    settle(page)


def play_a_game(page: Page, database: Path) -> None:
    with App(database, command=sys.argv[1:]) as app:
        set_up(page, app.url, "Classic Pair")
        expect(play_round(page, {"Player 1": "sames", "Player 2": "sames"})).to_contain_text("The very same word")
        for path, text in (("round_lengths", "Rounds to a match"), ("decisions", "Round Timer"), ("data", "1 game")):
            shows(page, f"{app.url}/{path}", text)


def open_the_earlier_database(page: Page, database: Path) -> None:
    database.write_bytes(lzma.decompress(EARLIER.read_bytes()))
    with App(database, command=sys.argv[1:]) as app:
        shows(page, f"{app.url}/games", "Olga and Piet")
        expect(page.get_by_text("whiskers").first).to_be_visible()


expect.set_options(timeout=60_000)
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    window = launch(playwright).new_page()
    play_a_game(window, Path(folder) / "new.duckdb")
    open_the_earlier_database(window, Path(folder) / "earlier.duckdb")
print(f"{sys.argv[1]} played a game, and opened a database from 01cdce8.")
