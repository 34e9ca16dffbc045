"""The main job from end to end: play by keyboard, then find the games in the charts and the CSV."""

import csv

from playwright.sync_api import expect

from meld_engine import events as e
from meld_lab.words.themes import theme
from tests.support.app import meld
from tests.support.chromium import download, settle
from tests.support.screens import control, play_round, press, record, screen, set_up, take_prompt, type_word


def downloaded(page, name):
    saved = download(page, name)
    return list(csv.DictReader(saved.path().read_text(encoding="utf-8-sig").splitlines()))


def test_a_pair_and_a_triangles_game_reach_the_charts_and_the_csv(app, page):
    set_up(page, app.url, "Classic Pair", ["Ana", "Bo"])
    window = page.context.new_page()
    record(window)
    window.goto(f"{app.url}/screen")
    press(page, "Enter")
    assert take_prompt(page) == "Ana"
    seed = page.locator(".reference").inner_text()
    assert page.locator("#word").evaluate("box => getComputedStyle(box).webkitTextSecurity") == "disc"
    type_word(page, "r2d2")
    expect(page.get_by_role("alert").first).to_contain_text("letters only")
    assert "r2d2" not in page.locator(".view").inner_html()
    page.reload()
    expect(screen(page, "prompt")).to_contain_text(seed)
    type_word(page, "lights")
    page.keyboard.press("Enter")  # A double Enter starts nobody's clock.
    assert take_prompt(page) == "Bo"
    type_word(page, "lihgt")
    control(page, "Bo", row="Let retype")
    take_prompt(page)
    type_word(page, "Lighting")
    screen(window, "all_in")
    assert not any(word in frame for word in (f">{seed}<", "light") for frame in window.received)
    assert "light" not in meld(app.database, "export", "events").stdout.replace(seed, "")
    press(page, "Space")
    expect(screen(window, "reveal")).to_contain_text("lighting")
    play_round(page, {"Ana": "lamps", "Bo": "lamps"})
    press(page, "Enter")
    expect(screen(page, "end").get_by_role("img")).to_contain_text("lights")

    page.keyboard.press("s")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    set_up(page, None, "Triangles", ["Ana", "Bo", "Cy"])
    expect(play_round(page, {"Ana": "seas", "Bo": "seas", "Cy": "nets"})).to_contain_text("Two of three!")
    app.kill()
    expect(page.locator(".offline")).to_contain_text("start it again")
    app.start()
    page.reload()
    screen(page, "reveal")
    play_round(page, {"Ana": "hooks", "Bo": "rods", "Cy": "lines"})
    play_round(page, {"Ana": "anglers", "Bo": "anglers", "Cy": "anglers"})

    page.goto(f"{app.url}/round_lengths")
    expect(page.locator('[data-testid="stVegaLiteChart"]').first).to_contain_text("Triangles")
    curve = {(row["mode"], row["round"]): float(row["share_matched"]) for row in downloaded(page, "Download CSV")}
    assert [curve["classic_pair", "1"], curve["classic_pair", "2"], curve["triangles", "3"]] == [0, 1, 1]
    page.goto(f"{app.url}/games")
    listed = page.get_by_test_id("stMain").get_by_role("button", name="Open")
    expect(listed).to_have_count(2)
    listed.last.click()
    expect(page.locator('[data-testid="stVegaLiteChart"]').first).to_contain_text("lamps")
    settle(page)
    page.goto(f"{app.url}/data")
    page.get_by_text("Other tables").click()
    tries = [(row["round"], row["player"], row["typed"], row["status"]) for row in downloaded(page, "submissions")]
    assert tries[:4] == [
        ("1", "Ana", "r2d2", "refused"),
        ("1", "Ana", "lights", "accepted"),
        ("1", "Bo", "lihgt", "retyped"),
        ("1", "Bo", "Lighting", "accepted"),
    ]
    assert len(tries) == 15


def test_neither_a_reload_nor_a_second_tab_restarts_or_doubles_a_turn(served, page):
    game = served.start(page, "points", 3, round_seconds=120)
    press(page, "Enter")
    take_prompt(page)
    expect(page.locator(".countdown b")).to_have_text("118")
    second = page.context.new_page()
    second.goto(served.url)
    assert int(screen(second, "prompt").locator(".countdown b").inner_text()) <= 118
    for tab, word in ((page, "firsts"), (second, "seconds")):
        tab.locator("#word").fill(word)
    instant = page.evaluate("Date.now() + 500")
    for tab in (page, second):
        send = "(form, at) => setTimeout(() => form.requestSubmit(), at - Date.now())"
        tab.locator(".answer").evaluate(send, instant)
    for tab in (page, second):
        expect(screen(tab, "hand_over")).to_contain_text("Pass the laptop to Bo")
    assert len(served.logged(game, e.WordAccepted)) == 1


def test_a_themed_game_with_the_ai_partner_and_an_appeal(app, page):
    set_up(page, app.url, "Classic Pair", ["Ana"], {"AI partners": 1}, {"Theme": "things in a kitchen"})
    expect(page.locator(".screens header")).to_contain_text("AI plays as AI 1")
    press(page, "Enter")
    take_prompt(page)
    assert page.locator(".reference").inner_text() in theme("things in a kitchen").seeds
    type_word(page, "parliament")
    expect(screen(page, "prompt")).to_contain_text("does not seem to fit the Theme")
    page.get_by_role("button", name="appeal").click()
    word = page.locator(".secret bdi")
    expect(word).to_have_text("parliament")
    expect(word).to_be_hidden()
    page.keyboard.down("ArrowDown")
    expect(word).to_be_visible()
    page.keyboard.up("ArrowDown")
    expect(word).to_be_hidden()
    page.get_by_role("button", name="Hold to see it").hover()
    page.mouse.down()
    expect(word).to_be_visible()
    page.mouse.up()
    press(page, "a")
    screen(page, "all_in")
    press(page, "Space")
    mine, its = screen(page, "reveal").locator(".word").all_inner_texts()
    assert mine == "parliament" and theme("things in a kitchen").fits(its)
    control(page, "End the game early", confirm=True)
    screen(page, "end")
    assert meld(app.database, "report", "rounds-to-match").stdout.count("\n") == 1
    assert meld(app.database, "export", "events").stdout.count("refusal_overruled") == 1
