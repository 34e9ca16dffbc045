"""Plays a game in an installed copy of the lab, away from the checkout. Usage: installed.py PATH-TO-MELD"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.app import App
from tests.support.chromium import launch, settle
from tests.support.screens import play_round, set_up

expect.set_options(timeout=60_000)
with (
    tempfile.TemporaryDirectory() as folder,
    App(Path(folder) / "lab.duckdb", command=sys.argv[1:]) as app,
    sync_playwright() as playwright,
):
    page = launch(playwright).new_page()
    set_up(page, app.url, "Classic Pair")
    expect(play_round(page, {"Player 1": "sames", "Player 2": "sames"})).to_contain_text("The very same word")
    for path, text in (("round_lengths", "Rounds to a match"), ("decisions", "Round Timer"), ("data", "1 game")):
        page.goto(f"{app.url}/{path}")
        expect(page.get_by_text(text).first).to_be_visible()
        settle(page)
print(f"{sys.argv[1]} played a game.")
