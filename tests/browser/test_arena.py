from playwright.sync_api import expect

from meld_engine import commands as c
from meld_lab.play.desk import Showing
from tests.support.games import enrolled, scripted, stored
from tests.support.screens import control, current, play_round, press, screen, type_word


def standings(page):
    return [" ".join(row.split()) for row in page.locator("aside .row").all_inner_texts()]


def test_the_countdown_ends_a_turn_and_the_drawer_lets_a_player_leave(served, page):
    served.start(page, "elimination", 4, round_seconds=5, quota=1)
    expect(play_round(page, {"Ana": "waters", "Bo": "waters", "Cy": "boats", "Dee": None})).to_contain_text("too late")
    assert standings(page) == ["Ana ✓ Safe", "Bo ✓ Safe", "Cy Pending", "Dee Pending"]
    control(page, "Dee", confirm=True, row="Has left")
    assert served.desk.games()[0].state.left == {3}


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
