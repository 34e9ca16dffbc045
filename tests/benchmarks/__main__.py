"""`python -m tests.benchmarks` prints each figure beside its baseline from the same run."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks import bulk, busy, pages, release, reruns, robustness, rooms, start, turns
from tests.benchmarks.bench import Bench
from tests.support.chromium import launch

BENCHMARKS = {
    "commands": release.commands,
    "filters": release.filters,
    "play": release.play,
    "start": start.start,
    "turn": turns.turn,
    "busy": busy.busy,
    "memory": turns.memory,
    "rooms": rooms.rooms,
    "simulate": bulk.simulated_words,
    "scaling": bulk.scaling,
    "export": bulk.export,
    "pages": pages.pages,
    "reruns": reruns.reruns,
    "kills": robustness.kills,
    "mixed": robustness.mixed_use,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
parser.add_argument("--games", type=int, default=100_000, help="in the large database")
parser.add_argument("--keep", type=Path, help="a folder in which to keep the simulated databases for another run")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"no such benchmark: {', '.join(unknown)}")

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| what | figure | baseline | ratio | target | met |\n|---|---|---|---|---|---|")
expect.set_options(timeout=60_000)
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    bench = Bench(Path(scratch), arguments.keep or Path(scratch), arguments.games, launch(playwright))
    for name in arguments.names or BENCHMARKS:
        BENCHMARKS[name](bench)
