"""Plays on the screens as people do: by keyboard on the laptop, by touch on a phone."""

import re

from playwright.sync_api import expect

from tests.support.chromium import pick, settle


def screen(page, name):
    """Wait for the named screen, and return it."""
    found = page.locator(f'main[data-screen="{name}"]')
    expect(found).to_be_visible()
    return found


def current(page):
    return page.locator("main[data-screen]").get_attribute("data-screen")


def press(page, key):
    """Press a key, and wait for the screen that it leads to."""
    page.locator("main[data-screen]").evaluate("main => main.setAttribute('data-old', '')")
    if getattr(page, "last_key", None) == key:
        pause_between_presses(page)
    page.keyboard.press(key)
    page.last_key = key
    page.locator("main[data-screen]:not([data-old])").wait_for()


def pause_between_presses(page):
    """Long enough that the same key or spot counts as a new press, not as half of a double one."""
    page.wait_for_timeout(410)


def set_up(page, url, mode, names=(), numbers=None, choices=None, phones=False):
    """Fill in the Play page and start the game, or open its room. Without a `url` the page is there already."""
    if url:
        page.goto(url)
    page.get_by_role("button", name=re.compile("^(Start|Open the room)$")).wait_for()
    page.get_by_text(mode, exact=True).click()
    settle(page)
    if phones:
        page.get_by_text("Phones", exact=True).click()
        settle(page)
    if names and (clear := page.get_by_role("button", name="Clear all")).count():
        clear.click()
        settle(page)
    if names:
        page.get_by_role("textbox", name="Add players").fill("\n".join(names))
        page.keyboard.press("Control+Enter")
        settle(page)
    for label, option in (choices or {}).items():
        if label == "Theme":
            page.get_by_role("textbox", name=label).fill(option)
            page.keyboard.press("Enter")
        else:
            pick(page, label, re.compile(f"^{re.escape(option)}"))
        settle(page)
    for label, number in (numbers or {}).items():
        page.get_by_role("spinbutton", name=label).fill(str(number))
        page.keyboard.press("Enter")
        settle(page)
    page.get_by_role("button", name="Open the room" if phones else "Start", exact=True).click()
    screen(page, "lobby" if phones else "intro")


def take_prompt(page):
    """From the hand-over screen to the prompt. Returns whose it is."""
    name = screen(page, "hand_over").locator("h1").inner_text()
    press(page, "Space")
    expect(page.locator("#word")).to_be_focused()
    return name


def type_word(page, word):
    page.keyboard.type(word)
    page.last_key = None
    press(page, "Enter")


def play_round(page, words, slow=None):
    """From the screen before a Round to its Reveal. `words` is by name, and None lets the timer run out.

    Where speed decides, name a `slow` player, so that there is never a dead heat.
    """
    press(page, "Enter")
    while current(page) == "hand_over":
        name = take_prompt(page)
        word = words[name]
        if name == slow:
            page.wait_for_timeout(1000)
        if word is None:
            expect(page.locator('main[data-screen="prompt"]')).to_be_hidden()
        else:
            type_word(page, word)
    screen(page, "all_in")
    press(page, "Space")
    return screen(page, "reveal")


def control(page, name, confirm=False, row="Game"):
    """Use one of the facilitator's controls."""
    page.keyboard.press("F2")
    page.locator("main[data-screen]").evaluate("main => main.setAttribute('data-old', '')")
    page.locator("#controls .drawer > div", has_text=row).first.get_by_role("button", name=name).click()
    if confirm:
        pause_between_presses(page)
        page.get_by_role("button", name="Press again").click()
    page.locator("main[data-screen]:not([data-old])").wait_for()


def phone(browser, url, secret=None):
    """A phone of its own, without anything that needs a secure context. `received` is all that it was sent."""
    context = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    context.set_default_timeout(60_000)
    context.add_init_script("""
        for (const [owner, name] of [[Crypto, "randomUUID"], [Crypto, "subtle"], [Navigator, "clipboard"],
            [Navigator, "wakeLock"], [Navigator, "serviceWorker"], [Navigator, "storage"], [Navigator, "locks"]])
            delete owner.prototype[name];
    """)
    if secret:
        context.add_cookies([{"name": "meld_phone", "value": secret, "url": url}])
    page = context.new_page()
    record(page)
    page.goto(f"{url}/join")
    page.locator("main[data-screen]").wait_for()
    return page


def record(page):
    page.received, page.errors = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(str(frame))))
    page.on("pageerror", lambda error: page.errors.append(str(error)))


def join(page, name, code):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Room code").fill(code)
    page.get_by_role("button", name="Join the room").click()
    expect(page.locator('main[data-screen="home"]')).to_be_hidden()


def send(page, word):
    screen(page, "prompt")
    page.locator("#word").fill(word)
    page.last_key = None
    press(page, "Enter")
