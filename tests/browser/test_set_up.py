"""What happens only in a browser: text that is not entered, clicks that outrun the page, and reloads."""

from playwright.sync_api import expect

from meld_engine.registry import defaults_of
from meld_lab.play.desk import Desk
from meld_lab.store import feedback, presets, roster
from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import pick, settle
from tests.support.screens import screen

ROSTER = ["Maximiliana", "Daniel", "Jo", "Ana"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def play_and_come_back(page, names):
    expect(screen(page, "intro").locator(".name")).to_have_text(names)
    page.keyboard.press("F2")
    page.get_by_role("button", name="Back to set-up").click(delay=450)
    expect(page.get_by_role("button", name="Go on with Points").first).to_be_visible()
    settle(page)


def test_start_plays_what_is_on_show_however_quickly_it_is_pressed(page, database):
    with Store(database) as store:
        presets.save_preset(store, "points", "Quick", {"round_seconds": 8, "game_minutes": 2})
    with App(database) as app:
        page.goto(app.url)
        settle(page)
        page.get_by_role("link", name="Plan", exact=True).click()
        page.get_by_role("tab", name="Roster and questions").click()
        page.get_by_label("Add players, one a line", exact=True).fill("\n".join(ROSTER))
        button(page, "Add to the roster").click()
        expect(page.get_by_text("Added 4 players")).to_be_visible()
        page.get_by_label("What you noticed", exact=True).fill("Said once")
        page.get_by_role("link", name="Overview", exact=True).click(delay=300)  # The box is sent as it is left.
        expect(page.get_by_role("heading", name="Overview")).to_be_visible()
        page.go_back()
        page.get_by_role("tab", name="Roster and questions").click()
        expect(page.get_by_label("What you noticed", exact=True)).to_have_value("Said once")
        button(page, "Save note").dblclick(delay=20)
        expect(page.get_by_text("• Said once")).to_be_visible()

        page.get_by_role("link", name="Play", exact=True).click()
        page.get_by_text("Points", exact=True).click()
        page.get_by_role("spinbutton", name="Round Timer").wait_for()
        settle(page)
        pick(page, "Preset", "Quick")
        pick(page, "Preset", "defaults")
        settle(page)
        expect(page.get_by_role("spinbutton", name="Round Timer")).to_have_value("20")
        expect(page.get_by_role("combobox", name="Preset")).to_be_focused()
        page.get_by_role("textbox", name="Add players").press_sequentially("Dan\n")
        page.get_by_role("textbox", name="Theme").fill("food")
        button(page, "Start").dblclick(delay=20)
        play_and_come_back(page, [*ROSTER, "Dan"])

        pick(page, "Ending", "Target")
        page.get_by_role("spinbutton", name="Target").fill("3")
        button(page, "Start").click()
        expect(page.get_by_text("Not started. Target (points) must be a whole number from 5 to 100")).to_be_visible()
        page.reload()
        expect(page.get_by_role("spinbutton", name="Target")).to_have_value("3")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Room window").dblclick()
        screen(opened.value, "idle")
        assert page.context.pages == [page, opened.value]
        page.get_by_role("spinbutton", name="Target").fill("7")
        page.get_by_role("textbox", name="Add players").fill("Max")
        button(page, "Start").click()
        expect(screen(page, "intro").locator(".name")).to_have_text([*ROSTER, "Dan", "Max"])

    with Store(database) as store:
        desk = Desk(store)
        themed = defaults_of("points") | {"theme": "food"}
        played = [desk.game(game_id).state.setup.settings for game_id, *_ in desk.set_aside()]
        assert played == [themed | {"ending": "target", "target": 7}, themed]
        assert [note.text for note in feedback.notes(store, roster.current_playtest(store).id)] == ["Said once"]
