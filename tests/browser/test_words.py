"""A designer tries their own Seeds and rules, from the Words page to a chart."""

from playwright.sync_api import expect

from meld_lab.words.seeds import general_seeds
from tests.support.chromium import download, pick, settle
from tests.support.screens import control, pause_between_presses, play_round, screen, set_up

SEEDS = general_seeds()[:30]
NAMES = ["Ana", "Bo", "Cy"]


def choose(page, label, option):
    pick(page, label, option)
    settle(page)


def visit(page, url):
    page.goto(url)
    settle(page)


def play_one_round(page, words):
    set_up(page, None, "Points")
    said = play_round(page, dict(zip(NAMES, words, strict=True))).inner_text()
    control(page, "End", confirm=True)
    pause_between_presses(page)
    screen(page, "end").get_by_role("button", name="Set up another").click()
    page.get_by_role("button", name="Start", exact=True).wait_for()
    settle(page)
    return said


def test_thirty_seeds_and_two_house_rules_are_saved_simulated_played_and_charted(app, page):
    visit(page, f"{app.url}/words")
    page.get_by_role("textbox", name="Name").fill("Mine")
    page.get_by_role("textbox", name="Words, one a line").fill(", ".join(SEEDS[:25]))
    page.get_by_role("button", name="Add words from a file").click()
    upload = {"name": "more.csv", "mimeType": "text/csv", "buffer": "\r\n".join(["Seed", *SEEDS[25:]]).encode("utf-16")}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("Added 5 lines")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Save the list").dblclick()
    expect(page.get_by_text("Saved “Mine”: 30 words.")).to_be_visible()
    saved = download(page, "Download the list")
    assert saved.path().read_text("utf-8-sig").split() == ["word", *SEEDS]

    visit(page, app.url)
    page.get_by_text("Points", exact=True).click()
    settle(page)
    page.get_by_role("textbox", name="Add players").fill("\n".join(NAMES))
    page.keyboard.press("Control+Enter")
    settle(page)
    assert "Ana and Cy" in play_one_round(page, ["geese", "goose", "geese"])
    page.get_by_text("House rules and proposals").click()
    choose(page, "Matching", "Any form")
    choose(page, "Group score", "each pair")
    page.get_by_text("Choose the Seeds").click()
    choose(page, "Seeds", "Mine")
    choose(page, "Order of Seeds", "as listed")
    page.get_by_role("button", name="Save as a preset").click()
    page.get_by_role("textbox", name="Preset name").fill("Forgiving")
    page.get_by_role("button", name="Save", exact=True).click()
    settle(page)
    page.keyboard.press("Escape")
    said = play_one_round(page, ["geese", "goose", "geese"])
    assert SEEDS[0] in said.lower() and "3 points each" in said

    visit(page, f"{app.url}/try")
    choose(page, "What if we changed", "The preset")
    page.get_by_role("button", name="Simulate").first.click()
    expect(page.get_by_test_id("stVegaLiteChart").first).to_contain_text("Forgiving", timeout=120_000)
    settle(page)

    visit(page, f"{app.url}/explore?q=pair-matches-by-seed-list&show=points")
    chart = page.get_by_test_id("stVegaLiteChart").first
    expect(chart).to_contain_text("Built in")
    settle(page)
