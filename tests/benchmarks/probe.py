"""Runs one measurement in a browser, and prints it as JSON. Usage: probe.py pages|rooms|turn KEPT GAMES

It is run in a checkout, with that checkout's Python, and uses only what the first release's benchmarks have too.
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path.cwd()))
from tests.benchmarks import pages, rooms, turns
from tests.benchmarks.bench import Bench, p95
from tests.support.chromium import launch


def turn(bench):
    """The median milliseconds of a turn, and of a bare form."""
    rows = []
    turns.row = lambda what, figure, baseline, *_: rows.append((figure, baseline))
    turns.TURNS, bench.games = 200, 0
    turns.turn(bench)
    return rows[0]


MEASUREMENTS = {
    "pages": lambda bench: pages.visit(bench, bench.games),
    "rooms": lambda bench: [p95(rooms.delays(bench, 3, 10)), p95(rooms.delays(bench, 1, 2))],
    "turn": turn,
}
name, kept, games = sys.argv[1:]
expect.set_options(timeout=60_000)
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    print(json.dumps(MEASUREMENTS[name](Bench(Path(scratch), Path(kept), int(games), launch(playwright)))))
