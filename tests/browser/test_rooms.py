"""Rooms, on loopback, with a browser context for each phone."""

import pytest
from playwright.sync_api import expect

from tests.support.app import App
from tests.support.screens import join, pause_between_presses, phone, press, record, screen, send, set_up, take_prompt


@pytest.fixture
def lan(browser, database):
    with App(database, "--lan") as app:
        yield app
    assert "Traceback" not in app.output.read_text()


def hosted(browser, served, page, mode, names, **settings):
    record(page)
    served.host(page, mode, **settings)
    return joined(browser, served.url, page, names)


def joined(browser, url, page, names):
    expect(page.locator(".qr svg")).to_be_visible()
    code, phones = page.locator(".code").inner_text(), [phone(browser, url) for _ in names]
    for each, name in zip(phones, names, strict=True):
        join(each, name, code)
    expect(page.locator("aside .row")).to_have_count(len(names))
    return phones


def never_sent(word, *pages):
    assert all(page.received and not page.errors for page in pages)
    return not any(word in frame for page in pages for frame in page.received)


def test_c5_a_friend_room_survives_a_reload_and_a_restart(browser, lan):
    ana, bo = phone(browser, lan.url), phone(browser, lan.url)
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a friend room").click()
    join(bo, "Bo", screen(ana, "lobby").locator(".code").inner_text())
    assert ana.locator(".proof").text_content() == bo.locator(".proof").text_content()
    assert bo.locator(".proof").evaluate("word => getComputedStyle(word).animationDuration") == "0.5s"
    box = screen(ana, "prompt").locator("#word")
    assert [box.get_attribute(name) for name in ("autocorrect", "autocapitalize")] == ["off", "none"]
    send(ana, "aardvarks")
    bo.reload()
    screen(bo, "prompt")
    lan.kill()
    expect(bo.locator(".offline")).to_be_visible()
    lan.start()
    expect(bo.locator(".offline")).to_be_hidden()
    screen(ana, "waiting")
    assert never_sent("aardvarks", bo)
    send(bo, "zebras")
    expect(screen(ana, "prompt")).to_contain_text("zebras")
    for each in (ana, bo):
        screen(each, "prompt").locator("#word").fill("safaris")
    instant = ana.evaluate("Date.now() + 500")
    for each in (ana, bo):  # Both in the same instant.
        each.evaluate(
            "at => setTimeout(() => document.querySelector('.answer').requestSubmit(), at - Date.now())", instant
        )
    for each in (ana, bo):
        expect(screen(each, "end")).to_contain_text("Matched in 2 Rounds.")


def test_reconnecting_stays_up_until_the_screen_is_current(browser, served):
    ana, sockets = phone(browser, served.url), []
    ana.route_web_socket("**/screens/phone", lambda socket: sockets.append(socket))
    ana.reload()

    def socket(number):
        for _ in range(600):
            if len(sockets) < number:
                ana.wait_for_timeout(50)
        return sockets[number - 1]

    socket(1).close()
    expect(ana.locator(".offline")).to_be_visible()
    socket(2).send('{"warning": "A message without a screen"}')
    expect(ana.locator(".warning")).to_be_visible()
    assert ana.locator(".offline").is_visible()
    socket(2).send('{"key": "paused", "html": "Paused"}')
    expect(ana.locator(".offline")).to_be_hidden()


def test_a_silent_laptop_is_announced_above_the_controls_and_the_clocks_stand_still(served, page):
    answering, sockets = [True], []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: answering and socket.send(message))

    page.clock.install()
    page.route_web_socket("**/screens/socket/laptop", relay)
    served.start(page, "duos", 4, round_seconds=120)
    press(page, "Enter"), take_prompt(page)
    answering.clear()
    page.clock.run_for(4500)
    expect(page.locator(".offline")).to_be_visible()
    clocks = page.locator(".clock, .countdown").all_inner_texts()
    page.clock.run_for(2000)
    assert len(clocks) == 2 and page.locator(".clock, .countdown").all_inner_texts() == clocks
    banner, view = (page.locator(part).bounding_box() for part in (".offline", ".view"))
    assert banner["y"] + banner["height"] <= view["y"]
    expect(page.get_by_role("button", name="Pause")).to_be_in_viewport(ratio=1)
    answering.append(True)
    expect(page.locator(".offline")).to_be_hidden()
    assert len(sockets) == 1


def test_a_socket_that_is_still_connecting_is_given_time(browser, served):
    ana = phone(browser, served.url)
    ana.clock.install()
    ana.add_init_script("""made = 0;
        WebSocket = class {
            static CONNECTING = 0; static OPEN = 1; readyState = 0; constructor() { made++; } close() {}
        }""")
    ana.reload()
    ana.clock.run_for(20_000)
    expect(ana.locator(".offline")).to_be_visible()
    assert ana.evaluate("made") == 1
    ana.clock.run_for(15_000)
    assert ana.evaluate("made") == 2


def test_e10_elimination_with_a_spectator(browser, served, page):
    ana, bo, cy = hosted(browser, served, page, "elimination", ["Ana", "Bo", "Cy"], reveal_seconds=1, round_seconds=120)
    page.get_by_role("button", name="Start with 3 players").click()
    send(cy, "aardvarks")
    send(ana, "zebras")
    assert never_sent("aardvarks", ana, bo, page) and never_sent("zebras", bo, cy, page)
    send(bo, "zebras")
    expect(screen(cy, "waiting")).to_contain_text("You are out, and can watch")
    assert cy.locator("input").count() == 0
    send(bo, "safaris")
    assert never_sent("safaris", ana, cy, page)
    ana.wait_for_timeout(1500)
    send(ana, "safaris")
    for each in (cy, page):
        expect(screen(each, "end")).to_contain_text("Bo won the Final.")


def test_set_up_keeps_to_phones_over_a_restart_and_a_closed_room_says_so(browser, lan, page):
    set_up(page, f"{lan.url}/?key={lan.key}", "Points", phones=True)
    (ana,) = joined(browser, lan.url, page, ["Ana"])
    page.get_by_role("button", name="Back to set-up").click()
    expect(page.get_by_role("button", name="Open the room")).to_be_visible()
    lan.kill()
    lan.start()
    page.reload()
    page.get_by_role("button", name="Open the room").click()
    page.get_by_role("button", name="Close the room").click()
    pause_between_presses(page)
    page.get_by_role("button", name="Press again").click()
    expect(screen(ana, "home")).to_contain_text("The host closed room")


def test_a_phone_follows_another_rooms_link_and_one_without_cookies_is_told_why_it_cannot_join(browser, served, page):
    (ana,) = hosted(browser, served, page, "points", ["Ana"])
    bo = phone(browser, served.url)
    bo.get_by_label("Your name").fill("Bo")
    bo.get_by_role("button", name="Open a friend room").click()
    ana.goto(f"{served.url}/join?code={screen(bo, 'lobby').locator('.code').inner_text()}")
    screen(ana, "prompt")
    assert ana.url == f"{served.url}/join"

    bo.context.clear_cookies()
    bo.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # It connects again.
    expect(screen(bo, "no_cookies")).to_contain_text("blocks cookies")
    expect(bo.locator(".offline")).to_be_hidden()
