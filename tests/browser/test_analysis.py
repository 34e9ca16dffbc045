import pytest
from playwright.sync_api import expect

from meld_engine.registry import MODES
from meld_lab.store.database import Store
from meld_lab.store.feedback import add_note
from tests.support.app import App
from tests.support.chromium import settle
from tests.support.games import enrolled, random_game, stored
from tests.support.reports import played, played_medium

ODD_NAMES = ["**x** :red[y]", "<b>=1+1</b>"]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The app, with games of every mode, and their ids."""
    database = tmp_path_factory.mktemp("analysis") / "lab.duckdb"
    with Store(database) as store:
        games = {
            mode: stored(store, random_game(mode, 5, enrolled(store, rules.players[-1]), mishaps=False)).id
            for mode, rules in MODES.items()
        }
        played(store, "triangles", 3, "sun sun moon")
        played(store, "classic_pair", 2, "sun sun", chain_reaction=True)
        played_medium(store, 2, "qa qb!", *["qa qa"] * 5, twist="cooperative")
        games["racing"] = played(store, "duos", 4, "zebra zebras").id
        games["pair"] = played(
            store, "classic_pair", ODD_NAMES, "sofa dog", "puppy couch", "light lights", "pet pet"
        ).id
        add_note(store, "They *laughed*.", None, games["pair"])
    with App(database) as app:
        yield app.url, games


def visit(page, url):
    page.goto(url)
    settle(page)


def go_to(page, title):
    page.get_by_test_id("stTopNavSection").filter(has_text="Analyse").click()
    page.get_by_role("menuitem", name=title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True).first).to_be_visible()


def test_every_tab_of_every_page_draws_its_chart(lab, page):
    tabs = {
        "Round lengths": {"Rounds to a match": "Triangles", "Seconds to answer": "Answered by then"},
        "Near-misses": {
            "Form, spelling and meaning": "1 form",
            "Two of three": "All three",
            "Crossed Rounds": "Share of two-player Rounds",
            "Chance of a match": "Share of pairs of words",
            "Refusals": "Already used",
        },
        "Medium": {"Attempts": "Classic Pair: Round 1", "Scores": "out of 18", "The table's rulings": "Of all matches"},
        "Proposals": {"Beside the written rules": "(proposal)", "Daily paths": "Ana & Bo", "Chain lengths": "Links"},
    }
    visit(page, f"{lab[0]}/games")
    for title, drawn in tabs.items():
        go_to(page, title)
        for tab, text in drawn.items():
            page.get_by_role("tab", name=tab).click()
            expect(page.get_by_test_id("stVegaLiteChart").filter(has_text=text).first).to_be_visible()
            settle(page)


def test_filters_live_in_the_url_follow_to_the_next_page_and_reach_the_download(lab, page):
    visit(page, f"{lab[0]}/round_lengths?mode=triangles&mode=nonsense&from=0001-01-01&to=soon&by=Room+size")
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("3 players")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith("mode,room_size,round,share_matched")
    assert {line.split(",")[0] for line in lines[1:]} == {"triangles"}
    go_to(page, "Medium")
    expect(page.get_by_text("No Medium games fit these filters")).to_be_visible()
    assert "mode=triangles" in page.url
    page.get_by_role("button", name="Clear the filters").click()
    expect(page.get_by_role("heading", name="Matches by attempt")).to_be_visible()
    page.get_by_text("Include AI seats").click()
    page.wait_for_url(lambda url: "ai=1" in url and "mode=" not in url)
    visit(page, f"{lab[0]}/round_lengths?mode=daily")
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("(proposal)")


def test_a_game_is_found_and_stepped_through(lab, page):
    visit(page, f"{lab[0]}/games")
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


def test_a_link_opens_any_game_whatever_the_filters(lab, page):
    url, games = lab
    for mode, heading in {"elimination": "Who went out when", "duos": "Score race", "medium": "Score rows"}.items():
        visit(page, f"{url}/games?game={games[mode]}&mode=triangles&simulated=1&round=x")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.get_by_role("combobox", name="Part of the game").click()
    page.get_by_role("option", name="Turn 2", exact=True).click()
    page.wait_for_url(lambda url: "round=x" not in url)
    visit(page, f"{url}/games?game={games['racing']}")
    expect(page.get_by_text("stay secret")).to_be_visible()
    assert "zebra" not in page.content()
    visit(page, f"{url}/games?game=gone")
    expect(page.get_by_text("not in this database")).to_be_visible()


def test_an_empty_page_offers_demo_games_that_are_marked_and_can_be_removed(app, page):
    visit(page, f"{app.url}/round_lengths")
    expect(page.get_by_text("There are no games yet")).to_be_visible()
    page.get_by_role("button", name="Add demo games").click()
    expect(page.get_by_role("heading", name="Rounds to a match (simulated)")).to_be_visible(timeout=180_000)
    page.get_by_role("button", name="Remove demo games").click()
    expect(page.get_by_text("There are no games yet")).to_be_visible()
