"""Each analysis page's first view in a newly started app, and a filter change that keeps every game."""

import threading

import psutil

from tests.benchmarks.bench import row, run
from tests.support.app import App
from tests.support.chromium import settle

PAGES = {
    "Analyse": ["Games", "Round lengths", "Near-misses", "Medium"],
    "Decide": ["Decision board", "Ratings and notes", "Audits", "What-if"],
}
# From the next click to the frame after the script's last run has ended.
WATCH = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    window.ended = null;
    addEventListener("pointerdown", click => (window.began = click.timeStamp), {once: true, capture: true});
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        window.ended = null;
        if (app.dataset.testScriptState !== "notRunning") return;
        requestAnimationFrame(() => (window.ended = performance.now()));
    });
    window.watcher.observe(app, {attributeFilter: ["data-test-script-state"]});
}"""


def timed_click(page, target):
    target.wait_for()
    page.wait_for_timeout(500)
    page.evaluate(WATCH)
    target.click()
    page.wait_for_function("window.ended")
    settle(page)
    return page.evaluate("(window.ended - window.began) / 1000")


def visit(bench, games):
    """Seconds by page, for the first view and the filter change, and the app's peak memory in MB."""
    page, times, peak, done = bench.page(), {}, [0], threading.Event()

    def watch_memory(process):
        while not done.wait(0.05):
            peak[0] = max(peak[0], process.memory_info().rss / 1e6)

    with App(bench.database(games)) as app:
        threading.Thread(target=watch_memory, args=(psutil.Process(app.process.pid),), daemon=True).start()
        page.goto(app.url)
        page.get_by_text("at the table").wait_for()
        run(app.database, "backup")  # It counts toward the memory, and no automatic one disturbs the timings.
        page.wait_for_timeout(5000)
        for section, titles in PAGES.items():
            for title in titles:
                page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
                first = timed_click(page, page.get_by_role("menuitem", name=title, exact=True))
                page.get_by_role("combobox", name="Played on").click()
                times[title] = first, timed_click(page, page.get_by_role("option", name="Simulated"))
                page.keyboard.press("Backspace")
                page.keyboard.press("Escape")
                settle(page)
        done.set()
    page.context.close()
    return times, peak[0]


def pages(bench):
    (small, _), (large, peak) = visit(bench, bench.games // 10), visit(bench, bench.games)
    for title, (first, changed) in large.items():
        what = f"{title} on {bench.games:,} games (filter change {changed:.2f} s); baseline: {bench.games // 10:,}"
        row(what, first, small[title][0], "s", 5)
    row(f"peak memory over those pages with {bench.games:,} games; baseline: the limit", peak, 1000, "MB", 1)
