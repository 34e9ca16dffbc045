"""Enter to the next screen, timed inside Chromium, and memory over a long evening."""

from itertools import product
from statistics import median

import psutil

from tests.benchmarks.bench import PlainStreamlit, beside, head, line
from tests.benchmarks.labs import SIZES
from tests.support.app import App
from tests.support.screens import current, press, set_up

TURNS, BLOCK = 40, 10
BARE_FORM = """
import streamlit as st

with st.form("turn", clear_on_submit=True):
    word = st.text_input("Word")
    st.form_submit_button("Send")
st.text(f"Sent {word}")
"""
# From the key to the frame that draws the change.
WATCH = """target => {
    const root = target.getRootNode(), shown = () => root.querySelector("%s")?.textContent, before = shown();
    window.took = new Promise(done => addEventListener("keydown", key => {
        new MutationObserver((_, observer) => {
            if (shown() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => done(performance.now() - key.timeStamp));
        }).observe(root, {subtree: true, childList: true, characterData: true});
    }, {once: true, capture: true}));
}"""


def words():
    return ("q" + "".join(letters) for letters in product("bdhjlmvwxz", repeat=5))


def timed_enter(page, box, word, selector):
    box.fill(word)
    page.wait_for_timeout(60)
    box.evaluate(WATCH % selector)
    page.keyboard.press("Enter")
    page.last_key = None
    return page.evaluate("window.took")


def to_the_prompt(page):
    while (screen := current(page)) != "prompt":
        press(page, "Space" if screen in ("hand_over", "all_in") else "Enter")


def turn(bench):
    def ours(page):
        to_the_prompt(page)
        return timed_enter(page, page.locator("#word"), next(fresh), "main")

    def theirs(page):
        return timed_enter(page, page.get_by_label("Word"), next(fresh), "[data-testid=stText]")

    fresh, (few, more) = words(), map(bench.database, SIZES)
    with App(few) as small, App(more) as large, PlainStreamlit(few.parent, BARE_FORM) as bare:
        pages = [bench.page() for _ in range(3)]
        for page, app in zip(pages, (small, large), strict=False):
            set_up(page, app.url, "Classic Pair")
        pages[2].goto(bare.url)
        times = [[], [], []]
        for _ in range(TURNS // BLOCK):  # In turn, so that all three meet the same machine.
            for page, play, taken in zip(pages, (ours, ours, theirs), times, strict=True):
                taken += [play(page) for _ in range(BLOCK)]
        for page in pages:
            page.context.close()
    *medians, baseline = map(median, times)
    head("", *(f"{size:,} games" for size in SIZES), "baseline: a bare `st.form`")
    line(
        "Enter to the next screen, median (≤ 0.3x)",
        *(beside(ms, baseline, 0.3, "ms") for ms in medians),
        f"{baseline:.0f} ms",
    )


def memory(bench):
    fresh, page, sizes = words(), bench.page(), {}
    with App(bench.database()) as app:
        set_up(page, app.url, "Classic Pair")
        for played in range(1, 2001):
            to_the_prompt(page)
            word = "same" if played % 20 in (19, 0) else next(fresh)
            page.locator("#word").fill(word)
            press(page, "Enter")
            if played % 20 == 0:  # Ten Rounds a game, and through set-up to the next.
                press(page, "Space"), press(page, "Enter")
                page.keyboard.press("s")
                page.get_by_role("button", name="Start", exact=True).click()
            sizes[played] = psutil.Process(app.process.pid).memory_info().rss / 1e6
    page.context.close()
    print(f"Memory after 2,000 turns, beside that after 200 (≤ 1.2x): {beside(sizes[2000], sizes[200], 1.2, 'MB')}")
