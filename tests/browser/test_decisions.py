"""The designer's walk: read the verdict, edit the aim, save the preset, decide, ship, and set up its A/B comparison."""

import json
from collections import Counter

from playwright.sync_api import expect

from meld_lab.store.database import Store
from meld_lab.store.decisions import history
from meld_lab.store.experiments import active_experiment
from meld_lab.store.roster import start_playtest
from tests.decisions.evenings import evening, group
from tests.support.app import App
from tests.support.chromium import download, pick, settle


def test_from_a_verdict_to_a_running_comparison(page, database):
    with Store(database) as store:
        start_playtest(store, "<b>Friday</b>")
        evening(store, group(store, 1, 6), median=16)
    with App(database) as app:
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"{app.url}/decisions")
        row, dialog = page.locator(".st-key-card-round_timer"), page.get_by_role("dialog")
        expect(row).to_contain_text("▲")
        settle(page)

        row.click()
        dialog.get_by_role("button", name="Save as a preset").click()
        expect(dialog).to_contain_text("for Elimination, Points, Duos")
        dialog.get_by_text("Edit the aim").click()
        dialog.get_by_label("At least (%)").fill("10")
        dialog.get_by_role("button", name="Save the aim").click()
        expect(dialog).to_contain_text("must be below its most")
        dialog.get_by_label("At most (%)").fill("")
        dialog.get_by_role("button", name="Save the aim").click()
        expect(dialog).to_contain_text("Your aim: at least 10%")
        page.keyboard.press("Escape")
        expect(dialog).to_be_hidden()
        expect(row).to_contain_text("Give 20 seconds a Round")

        page.locator(".st-key-card-quota").click()
        dialog.get_by_text("A value for each room size").wait_for()
        settle(page)
        if dialog.get_by_label("4 players").count():
            dialog.get_by_text("A value for each room size").click()
        dialog.get_by_role("spinbutton", name="Quota").fill("1")
        dialog.get_by_label("Reason").fill("<b>Friday</b>")
        dialog.get_by_role("button", name="Decide").dblclick()
        expect(dialog).to_contain_text("Decided: Eliminate 1 player a Stage")
        page.keyboard.press("Escape")
        expect(page.locator(".st-key-card-quota")).to_contain_text("Decided by judgement")
        page.get_by_role("button", name="Open the rulebook").click()
        saved = download(page, "Rulebook (HTML)")
        assert "Friday" not in saved.path().read_text(encoding="utf-8")
        saved = download(page, "Settings (JSON)")
        assert json.loads(saved.path().read_bytes())["modes"]["elimination"]["quota"] == 1
        page.get_by_role("link", name="Play", exact=True).click()
        page.get_by_text("Elimination", exact=True).click()
        expect(page.get_by_role("spinbutton", name="Quota")).to_have_value("1")
        page.get_by_role("button", name="Written rules").click()
        expect(page.get_by_role("spinbutton", name="Quota")).to_have_value("2")

        page.goto(f"{app.url}/decisions")
        page.get_by_role("button", name="Compare two presets").click()
        dialog.get_by_role("button", name="Start comparing").click()
        expect(dialog).to_contain_text("Running: new Points games get A or B")
        settle(page)
        page.keyboard.press("Escape")
        expect(dialog).to_be_hidden()
        settle(page)
        pick(page, "Decide another setting", "Default: Theme")
        dialog.get_by_label("Theme", exact=True).fill("food")
        dialog.get_by_role("button", name="Decide").click()
        expect(dialog).to_contain_text("Decided: Theme: food")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Review and accept").click()
        dialog.get_by_role("button", name="Accept, and keep").dblclick()
        expect(page.get_by_text("0 safe to ship and 1 open")).to_be_visible()  # The comparison goes on.
        settle(page)
    with Store(database) as store:
        assert active_experiment(store, "points").name_b.startswith("Round Timer:")
        assert max(Counter(each.card for each in history(store.cursor())).values()) == 1
