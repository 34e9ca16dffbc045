from playwright.sync_api import expect

from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import settle
from tests.support.games import enrolled, random_game, stored


def test_a_designer_asks_what_if_sweeps_a_setting_and_refits(page, database):
    with Store(database) as store:
        for seed in range(8):
            stored(store, random_game("points", seed, enrolled(store, ["<b>x</b>", "=1+1", "**x**", "Di"])))
    with App(database) as app:
        page.goto(f"{app.url}/what_if?proposals=1")
        expect(page.get_by_text("8 of 8 games came out exactly as recorded")).to_be_visible()
        page.get_by_label("Round Timer (seconds)", exact=True).fill("60")
        page.keyboard.press("Enter")
        expect(page.get_by_text("what they would have typed with more time").first).to_be_visible()
        settle(page)
        assert "points_round_seconds=60" in page.url

        page.goto(f"{app.url}/simulator")
        expect(page.get_by_text("Arena figures are predictions")).to_be_visible()
        page.get_by_role("combobox", name="Mode").fill("Elimination")
        page.keyboard.press("Enter")
        expect(page.get_by_role("combobox", name="Setting to sweep")).to_have_value("Quota (out per Stage)")
        page.get_by_label("Games for each value and size").fill("20")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Simulate 180 games").click()
        expect(page.get_by_text("Simulated (predictions):")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("Stalemates (simulated)")).to_be_visible()
        expect(page.get_by_text("Recorded:").first).to_be_attached()

        page.get_by_role("button", name="Refit to my playtests").click()
        expect(page.get_by_text("Figures are provisionally refitted")).to_be_visible(timeout=180_000)
        page.get_by_role("button", name="Go back to the shipped players").click()
        expect(page.get_by_text("Arena figures are predictions")).to_be_visible()
        settle(page)
