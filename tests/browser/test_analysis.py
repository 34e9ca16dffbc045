"""What only a browser shows of the analysis pages: drawn charts, the address, downloads and keys."""

import re

from playwright.sync_api import expect

from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import download, settle
from tests.support.reports import ODD_NAMES, games_of_every_mode


def test_a_designer_filters_downloads_and_steps_through_a_game(page, database):
    with Store(database) as store:
        games_of_every_mode(store)
    with App(database) as app:
        filter_and_download(page, app.url)
        ask_a_question(page)
        step_through_a_game(page)
        follow_a_word(page)


def go_to(page, title):
    page.get_by_test_id("stTopNavSection").filter(has_text="Review").click()
    page.get_by_role("menuitem", name=title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True).first).to_be_visible()


def filter_and_download(page, url):
    page.goto(f"{url}/round_lengths?mode=triangles&mode=nonsense&from=0001-01-01&to=soon&by=size")
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("3 players")
    saved = download(page, "Download CSV")
    lines = saved.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith("mode,room_size,round,share_matched")
    assert {line.split(",")[0] for line in lines[1:]} == {"triangles"}
    click_for_games(page, "1 game|2 games")
    go_to(page, "Explore")
    expect(page.get_by_text("In Triangles, the share of turns that match")).to_be_visible()
    assert "mode=triangles" in page.url


def click_for_games(page, listed):
    """Twice, since a chart that kept its selection would ignore the second click."""
    for _ in range(2):
        settle(page)
        page.get_by_test_id("stVegaLiteChart").first.click(position={"x": 300, "y": 60})
        expect(page.get_by_role("dialog")).to_contain_text(re.compile(listed))
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_be_hidden()


def ask_a_question(page):
    page.goto(page.url.split("?")[0])
    page.get_by_text("Who times out?").click()
    expect(page.get_by_role("heading", name="Timeouts, by player")).to_be_visible()
    page.reload()
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("Ana")
    click_for_games(page, r"\d games?")
    saved = download(page, "Save image")
    assert saved.suggested_filename == "timeouts-by-player.png" and saved.path().read_bytes().startswith(b"\x89PNG")


def step_through_a_game(page):
    go_to(page, "Games")
    settle(page)
    page.get_by_label("Search").fill("puppy")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Games 1 to 1 of 1")).to_be_visible()
    settle(page)
    page.get_by_test_id("stMain").get_by_role("button", name="Open").click()
    expect(page.get_by_role("heading", name="Classic Pair")).to_contain_text("=1+1</b>")
    path = page.get_by_test_id("stVegaLiteChart").first
    expect(path).to_contain_text("✓ pet")
    expect(path).to_contain_text(ODD_NAMES[0])
    expect(page.get_by_text("They *laughed*.")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("A near-miss in form: light and lights.")).to_be_visible()
    expect(path).not_to_contain_text("pet")
    page.get_by_role("button", name="Previous Round").click()
    expect(page.get_by_text("Crossed: each landed")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.reload()
    expect(page.get_by_text("Crossed: each landed")).to_be_visible()
    page.get_by_role("button", name="All games").click()
    expect(page.get_by_text("Which games")).to_be_visible()
    expect(page.get_by_text("Games 1 to 1 of 1")).to_be_visible()


def follow_a_word(page):
    go_to(page, "Word paths")
    page.get_by_role("combobox", name="Follow a word").fill("Puppy")
    page.keyboard.press("Enter")
    flow = page.get_by_test_id("stVegaLiteChart").first
    expect(flow).to_contain_text("Shown before it")
    settle(page)
    flow.get_by_text("lights", exact=True).click()
    expect(page.get_by_role("heading", name="The games with “lights”")).to_be_visible()
    assert "word=lights" in page.url
    page.go_back()
    expect(page.get_by_role("heading", name="The games with “puppy”")).to_be_visible()
    settle(page)
    flow.locator(".mark-area path").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("→ puppy")
