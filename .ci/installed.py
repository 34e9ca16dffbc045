"""Tries an installed copy of the lab, away from the checkout. Usage: installed.py PATH-TO-MELD

It plays a game in a new database, and opens one of each earlier format. That of format 1 is a live file, with the
derived tables of its day.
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

FROZEN = Path(__file__).parents[1] / "tests" / "frozen"
# By format: a database, the players of its latest game, and a word or outcome on that game's page.
EARLIER = {1: ("written-by-01cdce8", "Olga and Piet", "whiskers"), 2: ("mid-game-6764fad", "Ana, Bo and Cy", "Points")}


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


def open_an_earlier_database(page: Page, database: Path, frozen: str, players: str, text: str) -> None:
    database.write_bytes(lzma.decompress((FROZEN / f"{frozen}.duckdb.xz").read_bytes()))
    with App(database, command=sys.argv[1:]) as app:
        shows(page, f"{app.url}/games", players)
        expect(page.get_by_text(text).first).to_be_visible()


expect.set_options(timeout=60_000)
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    window = launch(playwright).new_page()
    play_a_game(window, Path(folder) / "new.duckdb")
    for number, earlier in EARLIER.items():
        open_an_earlier_database(window, Path(folder) / f"format-{number}.duckdb", *earlier)
print(f"{sys.argv[1]} played a game, and opened databases of formats 1 and 2.")
