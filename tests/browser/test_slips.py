"""Slips by keyboard alone: only what a browser adds to tests/play/test_slips.py."""

from playwright.sync_api import expect

from tests.support.chromium import settle
from tests.support.screens import press, screen, set_up

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_words_typed_without_waiting_and_a_pasted_chat_reach_their_players(app, page):
    page.goto(app.url)
    page.get_by_text("Slips", exact=True).click()
    settle(page)
    set_up(page, None, "Points", ["Ana", "Bo", "Cy", "Dee"], numbers={"Round Timer": 5})
    press(page, "Enter")
    screen(page, "slips_typing")  # The Round Timer has run out.
    page.keyboard.type("quince\n\nwalrus\nquince\ntundra\n")
    screen(page, "all_in")
    press(page, "Space")
    expect(screen(page, "reveal")).to_contain_text("Ana and Cy matched")
    press(page, "Enter")
    press(page, "Space")
    screen(page, "slips_typing").locator("#word").evaluate(PASTE, "Dee: sonnet\nBo: sonnet\nAna: -\nCy: anvil")
    screen(page, "all_in")
    press(page, "c")
    press(page, "3")
    page.keyboard.type("sonnet\n")
    screen(page, "all_in")
    press(page, "Space")
    expect(screen(page, "reveal")).to_contain_text("Bo, Cy and Dee matched")
