"""Every address of the first release opens its page."""

from playwright.sync_api import expect

from meld_lab.branding import TITLE
from tests.support.app import App

RELEASED = {
    "": TITLE,
    "playtest": "Playtest",
    "games": "Games",
    "round_lengths": "Round lengths",
    "near_misses": "Near-misses",
    "medium": "Medium",
    "proposals": "Proposals",
    "decisions": "Decision board",
    "experiments": "A/B comparison",
    "ratings": "Evenings",
    "audits": "Audits",
    "what_if": "What-if",
    "simulator": "Simulator",
    "data": "Data",
    "housekeeping": "Housekeeping",
}


def test_released_addresses_open_and_the_overview_leads_to_the_plan(page, database):
    with App(database) as app:
        for address, heading in RELEASED.items():
            page.goto(f"{app.url}/{address}")
            expect(page.get_by_role("heading", name=heading, exact=True).first).to_be_visible()
            assert page.url.split("?")[0] == f"{app.url}/{address}"
            expect(page.get_by_text("Page not found")).to_have_count(0)
        page.get_by_role("link", name="Overview").click()
        page.get_by_role("button", name="Plan your evenings").click()
        expect(page.get_by_role("heading", name="Plan", exact=True)).to_be_visible()
