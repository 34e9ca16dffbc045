"""Each house rule, played in a browser."""

from playwright.sync_api import expect

from meld_engine import events as e
from meld_lab.store.word_lists import save_list
from tests.browser.test_rooms import hosted
from tests.support.screens import play_round, press, screen, send, take_prompt, type_word

KITCHEN = ["kettle", "spoon", "oven", "whisk", "knife", "fork", "pan", "pot"]


def test_phones_play_own_words_with_forms_and_pair_scoring(browser, served, page):
    save_list(served.store, "theme", "Galley", KITCHEN)
    rules = {"matching": "forms", "group_score": "pairs", "theme_check": "list", "seed_order": "listed"}
    phones = hosted(
        browser, served, page, "points", ["Ana", "Bo", "Cy", "Dee"], theme="Galley", round_seconds=120, **rules
    )
    page.get_by_role("button", name="Start").click()
    expect(screen(phones[0], "prompt")).to_contain_text("kettle")
    expect(phones[0].locator("header")).to_contain_text("Matching: Any form of the word")
    send(phones[0], "soup")
    expect(screen(phones[0], "prompt")).to_contain_text("Theme")
    for each, word in zip(phones, ["knife", "knives", "knife", "knives"], strict=True):
        send(each, word)
    expect(screen(phones[0], "prompt")).to_contain_text("spoon")
    assert served.desk.games()[0].state.scores == (6, 6, 6, 6)


def test_flat_scoring_under_a_theme_left_to_the_table(served, page):
    served.start(page, "points", 3, group_score="flat", theme="weather", theme_check="table")
    expect(play_round(page, dict.fromkeys(["Ana", "Bo", "Cy"], "stapler"))).to_contain_text("1 point each")


def test_a_used_words_forms_are_refused_and_the_round_cap_ends_the_game(served, page):
    few = save_list(served.store, "seeds", "One", ["pond"])
    game = served.start(page, "classic_pair", 2, repeats="forms", round_cap=2, seed_list=few.id)
    play_round(page, {"Ana": "goose", "Bo": "frog"})
    press(page, "Enter")
    take_prompt(page)
    type_word(page, "geese")
    type_word(page, "duck")
    take_prompt(page)
    type_word(page, "toad")
    press(page, "Space")
    press(page, "Enter")
    screen(page, "end")
    assert [(each.text, each.reason) for each in served.logged(game, e.WordRefused)] == [("geese", "repeat")]
    assert game.state.result.outcome == "completed"


def test_a_shared_final(served, page):
    game = served.start(page, "elimination", 3, final="shared")
    play_round(page, {"Ana": "waters", "Bo": "waters", "Cy": "boats"})
    play_round(page, {"Ana": "snows", "Bo": "snows"})
    press(page, "Enter")
    expect(screen(page, "end")).to_contain_text("Ana and Bo")
    assert game.state.result.places == (1, 1, 3)
