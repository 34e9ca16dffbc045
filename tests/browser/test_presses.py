"""One press does one thing, on any keyboard layout, and what is being typed is kept."""

import re

import pytest
from playwright.sync_api import expect

from meld_engine import events as e
from tests.support.screens import (
    join,
    pause_between_presses,
    phone,
    play_round,
    press,
    record,
    screen,
    send,
    take_prompt,
    type_word,
)

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".view *")]
    .filter(each => each.checkVisibility() && [...each.childNodes].some(node => node.data?.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


def twice(page, kind, events):
    """Real input, stamped 200 ms apart however busy the machine is."""
    pause_between_presses(page)
    session, start = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for half in (0, 1):
        for event in events:
            session.send(f"Input.dispatch{kind}Event", {**event, "timestamp": start + half * 0.2})
        page.wait_for_timeout(200)
    page.last_key = None


def double_click(control):
    box = control.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    twice(control.page, "Mouse", [{"type": kind, **spot} for kind in ("mousePressed", "mouseReleased")])


def double_key(page, key, code):
    twice(page, "Key", [{"type": kind, "key": key, "code": code} for kind in ("keyDown", "keyUp")])


def test_doubled_clicks_and_keys_do_one_thing_on_any_layout(served, page):
    game = served.start(page, "medium", 2, twist="one_circuit")
    double_click(screen(page, "intro").get_by_role("button", name="Begin"))
    double_click(screen(page, "hand_over").get_by_role("button"))
    screen(page, "hand")
    assert not served.logged(game, e.CardPlayed)
    double_key(page, "&", "Digit1")  # AZERTY's 1.
    screen(page, "hand_over")
    press(page, "Space"), press(page, "2")
    page.keyboard.down("Enter")
    screen(page, "prompt")
    pause_between_presses(page)
    page.keyboard.down("Enter")  # A held key repeats.
    page.keyboard.up("Enter")
    type_word(page, "sofa"), type_word(page, "couch"), press(page, "Space")
    page.keyboard.press("Enter")  # Going on out of habit rules nothing.
    double_key(page, "Escape", "Escape")
    screen(page, "paused")
    page.keyboard.press("F2")
    for name in ("Ana", "End the game early"):
        double_click(page.locator("#controls").get_by_role("button", name=name))
        expect(page.get_by_role("button", name="Press again")).to_have_count(1)
    assert not (served.logged(game, e.MatchRuled) or game.state.left or game.state.result)
    double_key(page, "Escape", "Escape")  # It closes the drawer, and no more.
    assert game.state.paused
    pause_between_presses(page), press(page, "Escape")
    double_key(page, "ь", "KeyM")  # Russian's M.
    expect(screen(page, "reveal")).to_contain_text("The table rules it a match")
    page.get_by_role("button", name="Undo: the table’s ruling").click()
    expect(page.get_by_role("button", name="No match")).to_be_visible()
    double_key(page, "m", "Semicolon")  # AZERTY's M.
    expect(screen(page, "reveal")).to_contain_text("The table rules it a match")


def test_quick_ratings_all_count_and_none_spills_into_the_next_players(served, page):
    served.start(page, "triangles", 3)
    play_round(page, dict.fromkeys(["Ana", "Bo", "Cy"], "sames"))
    press(page, "Enter"), press(page, "g")
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for number in range(4):  # Faster than the screens follow, and one too many.
        for kind in ("keyDown", "keyUp"):
            key = {"type": kind, "key": "5", "code": "Digit5", "timestamp": now + number * 0.1}
            session.send("Input.dispatchKeyEvent", key)
    expect(screen(page, "rating")).to_contain_text("Bo How much fun")
    double_click(page.get_by_role("button", name="4", exact=True))
    expect(page.locator("header")).to_contain_text("Question 2 of 3")
    press(page, "3"), press(page, "Backspace"), press(page, "2")
    double_key(page, "0", "Digit0")
    expect(screen(page, "rating")).to_contain_text("Cy How much fun")
    marks = served.store.cursor().sql("SELECT fun, fairness, pace FROM ratings ORDER BY fun DESC").fetchall()
    assert marks == [(5, 5, 5), (4, 2, None)]


def test_a_closed_drawer_gives_the_keys_back_and_a_small_screen_cuts_nothing_off(served, page):
    page.set_viewport_size({"width": 1280, "height": 518})  # What Streamlit leaves of 610.
    names = [f"Alexandria Montgomery-Featherstone {end}" for end in ("Sr", "Jr")]
    game = served.start(page, "points", names, theme="food", round_seconds=120)
    press(page, "Enter"), take_prompt(page)
    page.keyboard.type("parliament")
    for _ in range(2):
        pause_between_presses(page)
        page.get_by_text("How to play").click()
    expect(page.locator("#word")).to_be_focused()
    page.keyboard.press("F2"), page.keyboard.press("Escape")
    expect(page.locator("details[open]")).to_have_count(0)
    press(page, "Enter")
    assert len(served.logged(game, e.WordRefused)) == 1 and not served.logged(game, e.GamePaused)
    expect(page.get_by_role("button", name="appeal to the facilitator")).to_be_in_viewport(ratio=1)
    assert page.locator("aside .name").evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")


def test_half_typed_text_outlasts_a_pause_and_a_reload_but_never_reaches_the_next_player(served, page):
    page.clock.install()
    record(page)
    served.start(page, "points", 2, round_seconds=120)
    press(page, "Enter"), take_prompt(page)
    page.keyboard.type("aardv")
    press(page, "Escape"), press(page, "Escape"), take_prompt(page)
    expect(page.locator("#word")).to_have_value("aardv")
    page.reload()
    expect(page.locator("#word")).to_have_value("aardv")
    type_word(page, "arks")
    assert take_prompt(page) == "Bo" and page.locator("#word").input_value() == ""
    assert "aardv" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.keyboard.type("ott")
    page.clock.fast_forward(121_000)  # Only the browser's countdown ends, as when the app has stood still.
    page.received.clear()
    for _ in range(600):
        if any(re.search(r'"ack":[1-9]', frame) for frame in page.received):
            break
        page.wait_for_timeout(50)
    else:
        pytest.fail("The browser sent no time-out.")
    expect(page.locator("#word")).to_have_value("ott")


def test_a_phone_keeps_one_focused_box_and_its_word_resets_no_confirmation(served, browser, page):
    room = served.host(page, "points", round_seconds=120, reveal_seconds=0)
    ana, bo, cy = phones = [phone(browser, served.url) for _ in range(3)]
    for each, name in zip(phones, ("Ana", "Bo", "Cy"), strict=True):
        join(each, name, room.code)
    page.get_by_role("button", name="Start with 3 players").click()
    ana.locator("#word").tap()
    ana.evaluate("box = document.activeElement, blurs = 0, box.addEventListener('blur', () => blurs++)")
    send(ana, "r2d2")
    expect(ana.locator("#word")).to_have_value("")
    ana.keyboard.type("zeb")
    press(page, "Escape"), screen(ana, "paused"), press(page, "Escape"), screen(ana, "prompt")
    ana.keyboard.type("ras")
    page.keyboard.press("F2")
    page.locator("#controls").get_by_role("button", name="Cy").click()
    ana.get_by_role("button", name="Send").tap()
    screen(ana, "waiting")
    ana.keyboard.type("early")
    send(bo, "zebras"), send(cy, "otters")
    expect(page.locator("header")).to_contain_text("Round 2")
    pause_between_presses(page)
    page.get_by_role("button", name="Press again: Cy has left").click()
    expect(screen(cy, "waiting")).to_contain_text("You are marked as having left")
    page.get_by_role("button", name="Undo: Cy has left").click()
    screen(cy, "prompt"), screen(ana, "prompt")
    assert ana.evaluate("[box === document.activeElement, box.value, blurs]") == [True, "", 0]
    assert served.rooms.game_of(room).state.history[0].round.words[0] == "zebras"

    ana.set_viewport_size({"width": 844, "height": 390})
    assert ana.evaluate("parseFloat(getComputedStyle(document.querySelector('.view')).fontSize)") >= 16
    for each in phones:
        send(each, "geckos")
    expect(page.locator("header")).to_contain_text("Round 3")  # The drawer has stayed open through all this.
    page.get_by_role("button", name="End the game early").click()
    pause_between_presses(page)
    page.get_by_role("button", name="Press again").click()
    for each in (ana, bo, page):
        screen(each, "end")
        assert each.evaluate(SMALLEST_TEXT) >= 13


def test_a_message_above_the_web_servers_limit_is_refused_and_play_goes_on(served, page):
    served.start(page, "classic_pair", 2)
    page.keyboard.press("F2")
    page.evaluate("""() => {
        const note = document.querySelector("#note");
        note.value = "x".repeat(17 * 2 ** 20);
        note.form.requestSubmit();
        note.value = "";
    }""")
    expect(page.locator(".toast")).to_contain_text("too long, so nothing was done")
    page.locator("#note").fill("Short")
    page.get_by_role("button", name="Save note").click()
    expect(page.locator(".toast")).to_have_text("Note saved.")
