"""The filters and the browser's history."""

from playwright.sync_api import expect

from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import download, pick, settle
from tests.support.games import enrolled, scripted, stored


def test_back_undoes_the_first_filter_and_a_bookmark_keeps_to_simulated_games(page, database):
    with Store(database) as store:
        for mode, words in (("classic_pair", ["sun"] * 2), ("triangles", ["sun"] * 3)):
            table = scripted(mode, enrolled(store, len(words)), venue="simulated")
            table.round(*words)
            stored(store, table, source="simulated")
    with App(database) as app:
        page.goto(f"{app.url}/round_lengths")
        finding = page.locator(".st-key-finding-rounds-to-match")
        expect(finding).to_contain_text("In Classic Pair")
        expect(page).to_have_url(f"{app.url}/round_lengths?simulated=1")
        choose_three_players(page)
        expect(finding).to_contain_text("In Triangles,")
        saved = download(page, "Download CSV")
        assert saved.suggested_filename == "rounds-to-match-3-players-simulated.csv"
        page.go_back()
        expect(finding).to_contain_text("In Classic Pair")
        assert "players" not in page.url
        choose_three_players(page)
        expect(finding).to_contain_text("In Triangles,")
        page.get_by_role("link", name="Plan", exact=True).click()
        expect(finding).to_be_hidden()
        page.get_by_test_id("stTopNavSection").filter(has_text="Review").click()
        page.get_by_role("menuitem", name="Round lengths").click()
        expect(finding).to_contain_text("In Triangles,")


def choose_three_players(page):
    settle(page)
    pick(page, "Room size", "3 players", exact=True)
    page.keyboard.press("Escape")
