"""`python -m tests.benchmarks` prints each figure beside its baseline from the same run."""

import argparse
import compileall
import os
import platform
import random
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import meld_engine
import meld_lab
from tests.benchmarks import busy, commands, pages, reruns, robustness, rooms, simulating, start, turns
from tests.benchmarks.bench import Bench
from tests.support.chromium import launch

USUAL = {
    "pages": pages.pages,
    "commands": commands.commands,
    "turn": turns.turn,
    "busy": busy.busy,
    "rooms": rooms.rooms,
}
BENCHMARKS = USUAL | {
    "cold": pages.cold,
    "start": start.start,
    "simulate": simulating.simulated_words,
    "memory": turns.memory,
    "reruns": reruns.reruns,
    "kills": robustness.kills,
    "mixed": robustness.mixed_use,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)}. Default: the first {len(USUAL)}."
)
parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the labs' games. Default: a new one.")
parser.add_argument("--keep", type=Path, help="a folder in which to keep the labs for another run")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"no such benchmark: {', '.join(unknown)}")

for package in (meld_engine, meld_lab):  # As pip has done for Streamlit, and does for anyone who installs the lab.
    compileall.compile_dir(Path(package.__file__).parent, quiet=1)
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
expect.set_options(timeout=60_000)
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    bench = Bench(Path(scratch), arguments.keep or Path(scratch), arguments.seed, launch(playwright))
    for name in arguments.names or USUAL:
        print(f"\n### {name}\n", flush=True)
        began = time.monotonic()
        BENCHMARKS[name](bench)
        print(f"\n{name} took {time.monotonic() - began:.0f} s.", flush=True)
