"""Every page in a newly started app, by its address and from the menu, at both sizes of lab."""

from contextlib import contextmanager
from statistics import median

from meld_lab.server.menu import HOME, MENU
from tests.benchmarks.bench import PlainStreamlit, beside, head, judged, line
from tests.benchmarks.labs import SIZES
from tests.support.app import MELD, App
from tests.support.screens import play_round, press, screen, set_up

TITLES = {file: title for titles in MENU.values() for file, title in titles.items()}
FIRST, AGAIN, AFTER_A_GAME, TENFOLD = 4, 2.5, 3, 3
"""The targets, as ratios."""
READING_MS = 3000
"""How long the facilitator looks at Play, on which the app opens, or at a game's end, before going to another page."""
# `ended` is the frame after the script's end and the last element's arrival, and `began` the click or the navigation.
WATCH = """window.began = 0;
addEventListener("click", () => ((window.began = performance.now()), (window.ended = null)), true);
new MutationObserver(changes => {
    const idle = document.querySelector('[data-test-script-state="notRunning"] [data-testid="stElementContainer"]');
    const arrived = ({target, addedNodes}) =>
        addedNodes.length && target.closest('[data-testid="stElementContainer"]') && !target.closest("canvas");
    if (!idle) window.ended = window.marked = null;
    else if (!window.marked || changes.some(arrived)) {
        (window.marked = true), (window.ended = null);
        requestAnimationFrame(() => (window.ended = performance.now()));
    }
}).observe(document, {attributeFilter: ["data-test-script-state"], childList: true, subtree: true})"""
DRAWN = """() => window.ended && performance.now() > window.ended + 250 &&
    [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')].every(chart => chart.querySelector(".marks")) &&
    (window.ended - window.began) / 1000"""


def drawn(page):
    took = page.wait_for_function(DRAWN, polling=100).json_value()
    assert page.get_by_test_id("stException").all_inner_texts() == [], page.url
    return took


def load(page, url):
    page.goto(url, wait_until="commit")
    return drawn(page)


def from_the_menu(page, file):
    if section := next(section for section, titles in MENU.items() if file in titles):
        page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_role("menuitem" if section else "link", name=TITLES[file], exact=True).first.click()
    return drawn(page)


@contextmanager
def watched(bench, app):
    page = bench.page()
    page.add_init_script(WATCH)
    with app:
        yield page
    page.context.close()


def empty_page(bench):
    app = PlainStreamlit(bench.database().parent, "import streamlit as st\nst.text('')")
    with watched(bench, app) as page:
        uncached, *others = (load(page, app.url) for _ in range(8))
        deeper = median(load(page, f"{app.url}/baseline") for _ in range(5))
    print(f"Baseline: an empty Streamlit page, {median(others):.2f} s. For Play's first view, which finds the")
    print(f"browser's cache empty, it is that page's first view too, {uncached:.2f} s.")
    print(f"At any address but `/`, the empty page itself takes {beside(deeper, median(others))}.\n")
    return median(others), uncached


def address(app, file):
    return app.url if file == HOME else f"{app.url}/{file}"


def visit(bench, games):
    """By page, the seconds of its first view, of loading it again, and of going to it. Then Decide's after a game."""
    app, times, after = App(bench.database(games), command=MELD), {}, []
    with watched(bench, app) as page:
        opening = load(page, app.url)
        page.wait_for_timeout(READING_MS)
        first = {file: opening if file == HOME else load(page, address(app, file)) for file in TITLES}
        again = {file: median(load(page, address(app, file)) for _ in range(3)) for file in TITLES}
        for _ in range(2):  # The first time round, the browser loads each page's widgets.
            times = {file: (first[file], again[file], from_the_menu(page, file)) for file in TITLES}
        for pause in (0, READING_MS):
            set_up(page, app.url, "Classic Pair", ["Ana", "Bo"])
            play_round(page, {"Ana": "same", "Bo": "same"})
            page.wait_for_timeout(pause)
            after.append(from_the_menu(page, "decisions") if pause else load(page, address(app, "decisions")))
            page.goto(app.url)
            screen(page, "reveal")
            press(page, "Enter")
            page.get_by_role("button", name="Set up another").click()
    return times, after


def pages(bench):
    """One start for each size, so a page finds loaded what those before it in the menu needed."""
    (small, after_few), (large, after_more) = (visit(bench, size) for size in SIZES)
    baseline, uncached = empty_page(bench)

    def both(few, more, limit, base=baseline):
        return "; ".join(beside(each, base, limit) for each in (few, more))

    def growth(*pairs):
        return judged(f"{(most := max(more / few for few, more in pairs)):.1f}x", most <= TENFOLD)

    ways = f"first view (≤ {FIRST}x)", f"loaded again (≤ {AGAIN}x)", f"from the menu (≤ {AGAIN}x)"
    head(f"page, on {SIZES[0]:,}; {SIZES[1]:,} games", *ways, f"tenfold (≤ {TENFOLD}x)")
    for file, title in TITLES.items():
        first, *later = views = list(zip(small[file], large[file], strict=True))
        cells = both(*first, FIRST, uncached if file == HOME else baseline), *(both(*each, AGAIN) for each in later)
        line(title, *cells, growth(*views))
    print()
    head(f"Decide after one more game (≤ {AFTER_A_GAME}x)", *(f"{size:,} games" for size in SIZES), "tenfold")
    ways = "by its address, at once", f"from the menu, {READING_MS // 1000} s later"
    for way, *pair in zip(ways, after_few, after_more, strict=True):
        line(way, *(beside(each, baseline, AFTER_A_GAME) for each in pair), growth(pair))


def cold(bench):
    """Each page as the very first that a newly started app draws, so that nothing has been worked out ahead."""

    def at_once(games, file):
        app = App(bench.database(games), command=MELD)
        with watched(bench, app) as page:
            return load(page, address(app, file))

    _, uncached = empty_page(bench)
    head(f"the app's very first page, in a new browser (≤ {FIRST}x)", *(f"{size:,} games" for size in SIZES))
    for file, title in TITLES.items():
        line(title, *(beside(at_once(size, file), uncached, FIRST) for size in SIZES))
