from playwright.sync_api import expect

from meld_engine import commands as c
from meld_lab.play.desk import Showing
from tests.support.games import enrolled, scripted, stored
from tests.support.screens import control, current, play_round, press, screen, take_prompt, type_word


def standings(page):
    return [" ".join(row.split()) for row in page.locator("aside .row").all_inner_texts()]


def test_elimination_with_a_timed_out_turn_a_leaver_and_a_hidden_reveal(served, page):
    served.start(page, "elimination", 5, round_seconds=5)
    reveal = play_round(page, {"Ana": "waters", "Bo": "waters", "Cy": "boats", "Dee": None, "Eli": "fishes"})
    expect(reveal).to_contain_text("Ana and Bo matched and claimed 2 safe spots. 1 spot left.")
    expect(reveal).to_contain_text("too late")
    assert "boats" not in page.locator(".view").inner_html()  # It is in the next prompts.
    assert standings(page) == ["Ana ✓ Safe", "Bo ✓ Safe", "Cy Pending", "Dee Pending", "Eli Pending"]
    control(page, "Dee", confirm=True, row="Has left")
    reveal = play_round(page, {"Cy": "nets", "Eli": "nets"}, slow="Eli")
    expect(reveal).to_contain_text("took the last spot by")
    expect(reveal).to_contain_text("boats")
    play_round(page, {"Ana": "roses", "Bo": "roses", "Cy": "weeds"})
    expect(play_round(page, {"Ana": "snows", "Bo": "snows"}, slow="Bo")).to_contain_text("typed it first")
    press(page, "Enter")
    expect(screen(page, "end")).to_contain_text("won the Final")
    assert [row.split()[0] for row in standings(page)] == ["1.", "2.", "3.", "4.", "4."]


def test_points_with_odd_one_out_goes_to_sudden_death(served, page):
    served.start(page, "points", 4, ending="target", target=5, odd_one_out="bonus")
    for word in ("waters", "waxes", "roses"):
        reveal = play_round(page, {"Ana": word, "Bo": word, "Cy": word, "Dee": f"lone{word}"})
        expect(reveal).to_contain_text("2 points each. Dee stood alone: 1 point.")
    expect(reveal).to_contain_text("Next: Sudden death")
    play_round(page, {"Ana": "snows", "Bo": "ices", "Cy": "ices"}, slow="Cy")
    press(page, "Enter")
    expect(screen(page, "end")).to_contain_text("won in sudden death")
    assert standings(page)[-1] == "4. Dee 3"


def test_duos_keeps_each_teams_words_from_the_room_until_the_end(served, page):
    served.start(page, "duos", 4, ending="target", target=1)
    reveal = play_round(page, {"Ana": "waters", "Bo": "boats"})
    assert "waters" not in reveal.inner_html()
    expect(play_round(page, {"Cy": "waters", "Dee": "waters"})).to_contain_text("Cy and Dee completed a Leg")
    press(page, "Enter")
    expect(screen(page, "end")).to_contain_text("Cy and Dee won with 1 point.")
    expect(page.locator(".path")).to_contain_text("waters")


def play_cards(page):
    for _ in range(2):
        screen(page, "hand_over")
        assert page.locator(".hand").count() == 0
        press(page, "Space")
        expect(screen(page, "hand").get_by_role("button")).to_have_count(6)
        press(page, "1")
    screen(page, "cards")


def test_medium_with_spoken_answers(served, page):
    def say(first, second):
        for answer in (first, second):
            expect(page.locator("#word")).not_to_have_class("masked")
            type_word(page, answer)
        press(page, "Space")

    served.start(page, "medium", 3, twist="one_circuit")
    for turn in range(3):
        press(page, "Enter")
        play_cards(page)
        press(page, "Enter")
        if turn == 0:
            say("big sofa", "red couch")
            press(page, "x")
            say("living room", "sitting room")
            press(page, "m")
            expect(screen(page, "reveal")).to_contain_text("The table rules it a match: 2 points.")
        elif turn == 1:
            say("ice cream", "Ice Cream")
        else:
            type_word(page, "no idea")
            page.get_by_role("button", name="Pass").click()
            screen(page, "all_in")
            press(page, "Space")
    press(page, "Enter")
    assert (current(page), standings(page)) == ("end", ["1. Bo Cy 3", "2. Ana Bo 2", "3. Cy Ana 0"])


def test_medium_with_written_answers(served, page):
    served.start(page, "medium", 2, twist="written_reveal")
    for _ in range(6):
        press(page, "Enter")
        play_cards(page)
        press(page, "Enter")
        for _ in range(2):
            take_prompt(page)
            expect(page.locator("#word")).to_have_class("masked")
            type_word(page, "same thing")
        press(page, "Space")
    press(page, "Enter")
    expect(screen(page, "end")).to_contain_text("Together you scored 18 out of 18.")


def test_words_that_overflow_the_end_screen_turn_by_themselves_and_by_key(served, page):
    table = scripted("duos", enrolled(served.store, 4))
    for first in "bcdfghjklmnprstvwxyz":
        for lane in (0, 1):
            table.round(*(f"q{first}{last}" for last in "ab"), lane=lane)
    table.do(c.End())
    served.desk.show(Showing("game", stored(served.store, table).id))
    page.clock.install()
    page.goto(served.url)
    words = screen(page, "end").locator(".path")
    page.clock.fast_forward(7000)
    expect(words).not_to_have_js_property("scrollTop", 0)
    for _ in range(10):
        page.keyboard.press("PageUp")
    expect(words).to_have_js_property("scrollTop", 0)
