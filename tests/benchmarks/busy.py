"""Turns while the app does long work for a command."""

import random
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from meld_lab.words.table import word_table
from tests.benchmarks.bench import head, judged, line, run
from tests.benchmarks.labs import SIZES
from tests.benchmarks.turns import timed_enter, to_the_prompt, words
from tests.support.app import App
from tests.support.screens import set_up

FELT_MS = 250
TYPED_ROWS, SIMULATED = 50_000, 4000


def typed_up_file(path):
    """Pair games of two to eight Rounds, a row a Round, from 3,000 common words."""
    chance, common = random.Random(1), [word for word in word_table().words[:3000] if word.isalpha()]
    rows = []
    while len(rows) < TYPED_ROWS:
        played = chance.sample(common, 2 * min(chance.randint(2, 8), TYPED_ROWS - len(rows)))
        played[-1], game = played[-2], len(rows)
        rows += [f"{game},{n + 1},{played[2 * n]},{played[2 * n + 1]}" for n in range(len(played) // 2)]
    path.write_text("\n".join(["game_id,round,word1,word2", *rows]))
    return path


def busy(bench):
    head("Enter to the next screen, while the app is", "games", "turns", "median", f"slowest (≤ {FELT_MS} ms)")
    for size in SIZES:
        turns_beside_commands(bench, size)


def turns_beside_commands(bench, size):
    def turn():
        to_the_prompt(page)
        return timed_enter(page, page.locator("#word"), next(fresh), "main")

    def show(what, taken):
        slowest = judged(f"{max(taken):.0f} ms", max(taken) <= FELT_MS)
        line(what, f"{size:,}", str(len(taken)), f"{median(taken):.0f} ms", slowest)

    fresh, page = words(), bench.page()
    commands = {
        f"importing {TYPED_ROWS:,} rows": ["import", typed_up_file(bench.scratch / "typed.csv")],
        f"storing {SIMULATED:,} simulated games": f"simulate --mode points --players 6 --games {SIMULATED}".split(),
    }
    with App(bench.database(size)) as app, ThreadPoolExecutor() as pool:
        set_up(page, app.url, "Classic Pair")
        show("idle (the baseline)", [turn() for _ in range(16)])
        for what, arguments in commands.items():
            command, taken = pool.submit(run, app.database, *arguments), []
            while not command.done():
                taken.append(turn())
            command.result()
            show(what, taken)
    page.context.close()
