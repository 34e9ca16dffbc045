"""Every page, loaded by its address in a newly started app, at both sizes of lab."""

from contextlib import contextmanager
from statistics import median

from meld_lab.server.menu import HOME, MENU
from tests.benchmarks.bench import PlainStreamlit, beside, head, judged, line
from tests.benchmarks.labs import SIZES
from tests.support.app import MELD, App
from tests.support.chromium import settle
from tests.support.screens import play_round, set_up

TITLES = {file: title for titles in MENU.values() for file, title in titles.items()}
FIRST, AGAIN, AFTER_A_GAME, TENFOLD = 4, 2.5, 3, 3
"""The targets, as ratios."""
READING_MS = 3000
"""How long the facilitator looks at Play, on which the app opens, before going to another page."""
# The frame after both the script's end and the last change to a chart, in seconds since the navigation began.
WATCH = """new MutationObserver(changes => {
    const idle = document.querySelector('[data-test-script-state="notRunning"] [data-testid="stElementContainer"]');
    if (!idle) window.ended = window.marked = null;
    else if (!window.marked || changes.some(({target}) => target.closest?.(".vega-embed"))) {
        window.marked = true;
        requestAnimationFrame(() => (window.ended = performance.now() / 1000));
    }
}).observe(document, {attributeFilter: ["data-test-script-state"], childList: true, subtree: true})"""
DRAWN = """() => window.ended && performance.now() / 1000 > window.ended + 0.25 &&
    [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')].every(chart => chart.querySelector(".marks")) &&
    window.ended"""


def load(page, url):
    page.goto(url, wait_until="commit")
    took = page.wait_for_function(DRAWN, polling=100).json_value()
    assert page.get_by_test_id("stException").all_inner_texts() == [], url
    return took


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
        uncached, *others = (load(page, app.url) for _ in range(6))
    print(f"Baseline: an empty Streamlit page, {median(others):.2f} s. For Play's first view, which finds the")
    print(f"browser's cache empty, it is that page's first view too, {uncached:.2f} s.\n")
    return median(others), uncached


def visit(bench, games, files, play=False):
    """By page, the seconds of its first view and of loading it again. With `play`, also Decide's after a game."""
    app, times = App(bench.database(games), command=MELD), {}
    with watched(bench, app) as page:
        opening = load(page, app.url)
        page.wait_for_timeout(READING_MS)
        for file in files:
            url = app.url if file == HOME else f"{app.url}/{file}"
            times[file] = opening if file == HOME else load(page, url), load(page, url)
        if play:
            set_up(page, app.url, "Classic Pair", ["Ana", "Bo"])
            play_round(page, {"Ana": "same", "Bo": "same"})
            times["game"] = load(page, f"{app.url}/decisions")
            settle(page)
    return times


def show(baseline, uncached, small, large):
    sizes = [
        f"{what}, {size:,} games" for what in (f"first view (≤ {FIRST}x)", f"again (≤ {AGAIN}x)") for size in SIZES
    ]
    head("page", *sizes, f"tenfold: first, again (≤ {TENFOLD}x)")
    for file, title in TITLES.items():
        views = list(zip(small[file], large[file], strict=True))
        cells = [beside(each, uncached if file == HOME else baseline, FIRST) for each in views[0]]
        cells += [beside(each, baseline, AGAIN) for each in views[1]]
        line(title, *cells, ", ".join(judged(f"{more / few:.1f}x", more / few <= TENFOLD) for few, more in views))


def pages(bench):
    """One start for each size, so a page finds loaded what those before it in the menu needed."""
    small, large = (visit(bench, size, TITLES, play=True) for size in SIZES)
    baseline, uncached = empty_page(bench)
    show(baseline, uncached, small, large)
    after = [beside(each["game"], baseline, AFTER_A_GAME) for each in (small, large)]
    growth = large["game"] / small["game"]
    line(f"Decide after one more game (≤ {AFTER_A_GAME}x)", "", "", *after, judged(f"{growth:.1f}x", growth <= TENFOLD))


def cold(bench):
    """A start of its own for each page."""
    small, large = ({file: visit(bench, size, [file])[file] for file in TITLES} for size in SIZES)
    show(*empty_page(bench), small, large)
