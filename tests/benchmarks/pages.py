"""Every tab of every analysis page in a newly started app: its first view, and two changes of filter."""

import sys
import threading

import psutil

from meld_lab.server.menu import MENU
from meld_lab.simulation.demo import add_demo
from meld_lab.store.database import Store
from tests.benchmarks.bench import row, run
from tests.support.app import App
from tests.support.chromium import settle

SECTIONS = ("Review", "Decide and ship")
# The first keeps every game, the most there can be to add up. The second draws another sample, where a page uses one.
CHANGES = (("Played on", "Simulated"), ("Room size", "4 players"))
# From the next click to the frame after both the script's end and the last change to a chart.
WATCH = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    window.ended = null;
    addEventListener("pointerdown", click => (window.began = click.timeStamp), {once: true, capture: true});
    const mark = () => requestAnimationFrame(() => (window.ended = performance.now()));
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(changes => {
        const drew = ({target}) => target === app || (window.ended && target.closest?.(".vega-embed"));
        if (app.dataset.testScriptState !== "notRunning") window.ended = null;
        else if (changes.some(drew)) mark();
    });
    window.watcher.observe(app, {attributeFilter: ["data-test-script-state"], childList: true, subtree: true});
}"""


def timed_click(page, target):
    target.wait_for()
    page.wait_for_timeout(400)
    page.evaluate(WATCH)
    target.click()
    page.wait_for_function("window.ended")
    settle(page)
    return page.evaluate("(window.ended - window.began) / 1000")


def filter_changes(page):
    times = []
    for label, option in CHANGES if page.get_by_role("combobox", name="Played on").count() else ():
        page.get_by_role("combobox", name=label).click()
        times.append(timed_click(page, page.get_by_role("option", name=option, exact=True)))
        page.keyboard.press("Backspace")
        page.keyboard.press("Escape")
        settle(page)
    return times


def views(page, section, title):
    """Each tab's name, with the seconds of its first view and of its filter changes."""
    page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    first = timed_click(page, page.get_by_role("menuitem", name=title, exact=True))
    tabs = page.get_by_role("tab").all_inner_texts()
    yield ": ".join([title, *tabs[:1]]), (first, *filter_changes(page))
    for tab in tabs[1:]:
        first = timed_click(page, page.get_by_role("tab", name=tab, exact=True))
        yield f"{title}: {tab}", (first, *filter_changes(page))


def visit(bench, games):
    """Seconds by view, and the app's peak memory in MB."""
    page, times, peak, done = bench.page(), {}, [0], threading.Event()

    def watch_memory(process):
        while not done.wait(0.05):
            peak[0] = max(peak[0], process.memory_info().rss / 1e6)

    database = bench.database(games)
    with Store(database) as store:
        add_demo(store)  # They bring ratings, proposals and a comparison.
    with App(database) as app:
        threading.Thread(target=watch_memory, args=(psutil.Process(app.process.pid),), daemon=True).start()
        page.goto(app.url)
        page.get_by_text("at the table").wait_for()
        run(app.database, "backup")  # It counts toward the memory, and no automatic one disturbs the timings.
        page.wait_for_timeout(5000)
        for section in SECTIONS:
            for title in MENU[section].values():
                print(f"Timing {title} on {games:,} games…", file=sys.stderr)
                times.update(views(page, section, title))
        done.set()
    page.context.close()
    return times, peak[0]


def pages(bench):
    (small, _), (large, peak) = visit(bench, bench.games // 10), visit(bench, bench.games)
    for name, (first, *changes) in large.items():
        changed = " and ".join(f"{change:.2f} s" for change in changes) or "none"
        what = f"{name} on {bench.games:,} games (filter changes: {changed}); baseline: {bench.games // 10:,}"
        row(what, first, small[name][0], "s", 5)
    row(f"peak memory over those pages with {bench.games:,} games; baseline: the limit", peak, 1000, "MB", 1)
