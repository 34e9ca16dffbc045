"""Comments and notes are typed, which only a browser does."""

from playwright.sync_api import expect

from meld_lab.store import feedback, questions
from tests.support.screens import pause_between_presses, play_round, press, screen


def test_questions_a_comment_and_a_note_by_keyboard_alone(served, page):
    questions.add_question(served.store, "Which?", "choice", ["Short", "Long"], "evening")
    game = served.start(page, "classic_pair", 2)
    play_round(page, {"Ana": "salt", "Bo": "pepper"})
    page.keyboard.press("F2")
    page.get_by_label("Note on this game").fill("A long pause")
    page.keyboard.press("F2")
    play_round(page, {"Ana": "spice", "Bo": "spice"})
    page.reload()
    screen(page, "reveal")
    page.keyboard.press("F2")
    page.get_by_label("Tag").select_option("dragging")
    page.get_by_role("button", name="Save note").click()
    expect(page.get_by_role("alert")).to_have_text("Note saved.")
    (note,) = feedback.notes(served.store, game.row.playtest_id)
    assert (note.text, note.tag, note.round_id) == ("A long pause", "dragging", 1)

    page.keyboard.press("F2")
    press(page, "Enter")
    press(page, "e")
    press(page, "2")
    page.keyboard.type("10 of 10, cool")  # Its letters and digits are shortcuts elsewhere.
    page.reload()
    expect(page.get_by_label("Your comment")).to_have_value("10 of 10, cool")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(screen(page, "rating")).to_contain_text("Bo Which?")
    pause_between_presses(page)
    page.get_by_role("button", name="Short").dblclick()
    expect(page.get_by_label("Your comment")).to_have_value("")
    press(page, "Escape")
    screen(page, "end")
    with served.store.cursor() as cursor:
        assert cursor.sql("SELECT value FROM answers ORDER BY value").fetchall() == [(1,), (2,)]
        assert cursor.sql("SELECT text FROM comments").fetchall() == [("10 of 10, cool",)]


def test_closing_the_controls_gives_the_focus_back_before_the_next_key(served, page):
    served.start(page, "classic_pair", 2)
    page.keyboard.press("F2")
    page.get_by_label("Note on this game").fill("A long pause")
    focused = page.evaluate("""() => {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "F2", code: "F2", bubbles: true }));
        return document.activeElement.className;
    }""")
    assert focused == "view"
