from playwright.sync_api import expect

from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import settle
from tests.support.games import enrolled
from tests.support.stage import screen, set_up

ROSTER = ["Maximiliana", "Joe", "Jo", "Ana", "Bo"]


def test_the_roster_is_seated_unasked_and_a_typed_name_seats_just_that_person(page, database):
    with Store(database) as store:
        enrolled(store, ROSTER)
    with App(database) as app:
        page.goto(app.url)
        page.get_by_text("Elimination", exact=True).click()
        settle(page)
        page.get_by_role("button", name="Start", exact=True).click()
        expect(screen(page, "intro").locator(".name")).to_have_text(ROSTER)
        page.keyboard.press("F2")
        page.get_by_role("button", name="Back to set-up").click()
        expect(page.get_by_role("button", name="Go on with Elimination")).to_be_visible()
        set_up(page, app.url, "Classic Pair", ["Ana", "Jo"])
        expect(screen(page, "intro").locator(".name")).to_have_text(["Ana", "Jo"])


def test_a_roster_that_is_pasted_after_a_look_at_the_play_page_is_seated(page, app):
    page.goto(app.url)
    settle(page)
    page.get_by_role("link", name="Playtest").click()
    page.get_by_label("Add players, one a line", exact=True).fill("Ana\nBo\nCy")
    page.get_by_role("button", name="Add to the roster").click()
    expect(page.get_by_role("button", name="Cy").first).to_be_visible()
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(screen(page, "intro").locator(".name")).to_have_text(["Ana", "Bo"])
