"""What the benchmarks share: databases, a browser, and the table that they print."""

import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import numpy as np

from tests.support.app import App, meld

# Mode, players, and share of the games.
MIX = [
    ("classic_pair", 2, 0.35),
    ("triangles", 3, 0.10),
    ("elimination", 6, 0.15),
    ("points", 4, 0.10),
    ("points", 6, 0.10),
    ("duos", 4, 0.10),
    ("medium", 4, 0.10),
]


@dataclass
class Bench:
    scratch: Path
    kept: Path
    games: int
    browser: object

    def database(self, games=0):
        """A database of the caller's own, with this many simulated games of mixed modes."""
        copy = self.scratch / uuid4().hex / "lab.duckdb"
        copy.parent.mkdir()
        if games:
            made = self.kept / f"{games}.duckdb"
            if not made.exists():
                simulate_mix(made, games)
            run(made, "export", "playtests")  # Derives the facts again, if their SQL has changed.
            shutil.copy(made, copy)
        return copy

    def page(self):
        context = self.browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(120_000)
        return context.new_page()


def simulate_mix(database, games):
    print(f"Simulating {games:,} games…", file=sys.stderr)
    partial = database.with_suffix(".making")
    partial.unlink(missing_ok=True)
    for seed, (mode, players, share) in enumerate(MIX):
        run(partial, "simulate", "--mode", mode, "--players", players, "--games", round(games * share), "--seed", seed)
    partial.rename(database)


def run(database, *arguments):
    done = meld(database, *arguments, timeout=None)
    assert done.returncode == 0, done.stderr


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def p95(values):
    return float(np.percentile(values, 95))


def row(what, figure, baseline, unit, at_most=None, at_least=None):
    ratio = figure / baseline
    target, met = (f"≤ {at_most}", ratio <= at_most) if at_most else (f"≥ {at_least}", ratio >= at_least)
    show(what, figure, baseline, unit, target, met)


def show(what, figure, baseline, unit, target, met):
    digits = 2 if unit == "s" else 0
    cells = [what, f"{figure:,.{digits}f} {unit}", f"{baseline:,.{digits}f} {unit}", f"{figure / baseline:.2f}", target]
    print("|", " | ".join([*cells, "yes" if met else "NO"]), "|", flush=True)


class PlainStreamlit(App):
    """A script under Streamlit's default settings, but for those that keep it offline and on loopback."""

    def __init__(self, folder, script):
        super().__init__(folder / "none", command=[sys.executable])  # With a command it is never forked.
        self.script = folder / "baseline.py"
        self.script.write_text(script)

    def arguments(self):
        options = {"server.port": self.port, "server.address": "127.0.0.1", "server.headless": "true"}
        flags = [f"--{name}={value}" for name, value in (options | {"browser.gatherUsageStats": "false"}).items()]
        return [sys.executable, "-m", "streamlit", "run", str(self.script), *flags]
