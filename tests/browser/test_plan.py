"""From an empty lab to tables on phones, by the plan."""

from playwright.sync_api import expect

from tests.support.app import App
from tests.support.chromium import download, settle
from tests.support.screens import join, phone, press, screen

NAMES = ["Ana", "Bo", "Cy", "Di"]


def test_a_plan_is_made_changed_and_played(browser, database, page):
    with App(database, "--lan") as app:
        page.goto(f"{app.url}/plan?key={app.key}")
        page.get_by_role("textbox", name="Add people").fill("\n".join(NAMES))
        page.get_by_role("button", name="Make the plan").dblclick()
        changes = page.get_by_role("button", name="Change")
        expect(page.get_by_text("A warm-up")).to_have_count(2)
        settle(page)
        changes.first.click()
        page.get_by_role("menuitem", name="Drop").click()
        expect(page.get_by_text("A warm-up")).to_have_count(1)
        page.get_by_role("button", name="Undo my changes").click()
        expect(page.get_by_text("A warm-up")).to_have_count(2)
        page.get_by_role("combobox", name="Pinned questions").fill("Classic")
        page.get_by_role("option", name="Classic length").click()
        page.mouse.click(900, 110)  # Closes the list.
        page.get_by_role("button", name="Update the plan").click()
        expect(page.get_by_text("Planned again")).to_be_visible()
        assert "Ana" in download(page, "Run sheet").path().read_text(encoding="utf-8")

        page.get_by_role("link", name="Play", exact=True).click()
        page.get_by_role("button", name="Next game").dblclick()
        code = screen(page, "lobby").locator(".code").inner_text()
        phones = [phone(browser, app.url) for _ in NAMES]
        for each, name in zip(phones, NAMES, strict=True):
            join(each, name, code)
        expect(page.locator("aside .row")).to_have_count(len(NAMES))
        press(page, "n")
        expect(screen(page, "tables").locator("section")).to_have_count(2)
        expect(phones[0].locator("header")).to_contain_text("Table")
        press(page, "2")
        expect(page.locator(".screens header")).to_contain_text("Table 2")
        for each in phones:
            each.context.close()
    assert "Traceback" not in app.output.read_text()
