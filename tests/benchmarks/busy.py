"""Turns while the app does long work for a command."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.bench import p95, run, show
from tests.benchmarks.release import TYPED_ROWS, typed_up_file
from tests.benchmarks.turns import timed_enter, to_the_prompt, words
from tests.support.app import App
from tests.support.screens import set_up

FELT_MS = 250


def busy(bench):
    def turn():
        to_the_prompt(page)
        return timed_enter(page, page.locator("#word"), next(fresh), "main")

    fresh, page = words(), bench.page()
    commands = {
        f"importing {TYPED_ROWS:,} rows": ["import", typed_up_file(bench.scratch / "typed.csv")],
        "simulating 4,000 games": ["simulate", "--mode", "points", "--players", 6, "--games", 4000],
    }
    with App(bench.database()) as app, ThreadPoolExecutor() as pool:
        set_up(page, app.url, "Classic Pair")
        idle = [turn() for _ in range(40)]
        for what, arguments in commands.items():
            command, taken = pool.submit(run, app.database, *arguments), []
            while not command.done():
                taken.append(turn())
            command.result()
            figures = f"{len(taken)} turns: median {median(taken):.0f} ms, worst {max(taken):.0f} ms"
            label = f"Enter to the next screen while {what}, p95 ({figures}); baseline: idle"
            show(label, p95(taken), p95(idle), "ms", f"≤ {FELT_MS} ms", p95(taken) <= FELT_MS)
    page.context.close()
