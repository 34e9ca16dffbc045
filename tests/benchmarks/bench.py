"""What the benchmarks share: databases, a browser, and the tables that they print."""

import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from uuid import uuid4

import numpy as np

from tests.benchmarks import labs
from tests.support.app import MELD, App


@dataclass
class Bench:
    scratch: Path
    kept: Path
    seed: int
    browser: object

    @cached_property
    def labs(self):
        self.kept.mkdir(parents=True, exist_ok=True)
        return labs.build(self.kept, self.seed)

    def database(self, games=0):
        """A database of the caller's own: empty, or a lab of one of `labs.SIZES`."""
        copy = self.scratch / uuid4().hex / "lab.duckdb"
        copy.parent.mkdir()
        if games:
            shutil.copy(self.labs[games], copy)
        return copy

    def page(self):
        context = self.browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(120_000)
        return context.new_page()


def run(database, *arguments):
    """As a user does: in a new process."""
    done = subprocess.run([*MELD, "--db", database, *map(str, arguments)], capture_output=True, input=b"")
    assert done.returncode == 0, done.stderr


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def p95(values):
    return float(np.percentile(values, 95))


def line(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def head(*titles):
    line(*titles)
    print("|---" * len(titles) + "|")


def judged(text, met):
    """A figure that misses its target is bold."""
    return text if met else f"**{text}**"


def beside(figure, baseline, at_most=None, unit="s"):
    """A figure, with its ratio to the baseline."""
    shown = f"{figure:,.{2 if unit == 's' else 0}f} {unit} ({figure / baseline:.{1 if figure > baseline else 2}f}x)"
    return judged(shown, at_most is None or figure / baseline <= at_most)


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
