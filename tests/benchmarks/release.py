"""This checkout beside the first release, which is installed from git and measured in turn with it."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from meld_lab.words.table import word_table
from tests.benchmarks.bench import row, show
from tests.support.chromium import chromium_path

FIRST = "01cdce8"
ROOT = Path(__file__).parents[2]
TYPED_ROWS = 200_000


class Version(NamedTuple):
    checkout: Path
    python: Path
    kept: Path

    def meld(self, database, *arguments):
        """The seconds that the command takes, and the peak MB of all its processes together."""
        command = [self.python, "-m", "meld_lab", "--db", database, *map(str, arguments)]
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=self.checkout, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        while True:
            with suppress(subprocess.TimeoutExpired):
                said = process.communicate(timeout=0.1)[1]
                break
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        assert process.returncode == 0, said
        return time.perf_counter() - began, peak / 1e6

    def probe(self, name, games=0):
        self.kept.mkdir(parents=True, exist_ok=True)
        command = [self.python, ROOT / "tests/benchmarks/probe.py", name, self.kept, str(games)]
        environment = os.environ | {"MELD_CHROMIUM": chromium_path()}
        return json.loads(subprocess.check_output(command, cwd=self.checkout, env=environment))


def versions(bench):
    """This checkout, and the first release."""
    checkout = bench.kept.resolve() / FIRST
    python = checkout / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.with_name("installed").exists():
        print(f"Installing {FIRST}…", file=sys.stderr)
        shutil.rmtree(checkout, ignore_errors=True)
        subprocess.check_call(["git", "clone", "-q", "--no-checkout", ROOT, checkout])
        subprocess.check_call(["git", "checkout", "-q", FIRST], cwd=checkout)
        subprocess.check_call([sys.executable, "-m", "venv", checkout / ".venv"])
        subprocess.check_call([python, "-m", "pip", "install", "-q", "-e", ".[test]"], cwd=checkout)
        python.with_name("installed").touch()
    return Version(ROOT, Path(sys.executable), bench.kept.resolve()), Version(checkout, python, checkout / "kept")


def typed_up_file(path):
    """Pair games of two to eight Rounds, a row a Round, from 3,000 common words."""
    chance, words = random.Random(1), [word for word in word_table().words[:3000] if word.isalpha()]
    rows = []
    while len(rows) < TYPED_ROWS:
        played = chance.sample(words, 2 * min(chance.randint(2, 8), TYPED_ROWS - len(rows)))
        played[-1], game = played[-2], len(rows)
        rows += [f"{game},{n + 1},{played[2 * n]},{played[2 * n + 1]}" for n in range(len(played) // 2)]
    path.write_text("\n".join(["game_id,round,word1,word2", *rows]))
    return path


def commands(bench):
    def medians(runs, *arguments, databases=None):
        """Each version's (seconds, MB), run in turn so that both meet the same machine."""
        pairs = [list(zip(both, databases or (bench.database(), bench.database()), strict=True)) for _ in range(runs)]
        taken = [[version.meld(database, *arguments) for version, database in pair] for pair in pairs]
        return [[*map(median, zip(*own, strict=True))] for own in zip(*taken, strict=True)]

    both, few = versions(bench), (bench.database(), bench.database())
    medians(1, "simulate", "--mode", "classic_pair", "--players", 2, "--games", 45, "--seed", 1, databases=few)
    ours, theirs = medians(3, "simulate", "--mode", "points", "--players", 6, "--games", 2000, "--seed", 1)
    row(f"`meld simulate`, 2,000 Points games of six; baseline: {FIRST}", ours[0], theirs[0], "s", 0.5)
    ours, theirs = medians(11, "--help")
    row(f"`meld --help`; baseline: {FIRST}", ours[0], theirs[0], "s", 0.25)
    ours, theirs = medians(11, "report", "rounds-to-match", "--simulated", databases=few)
    row(f"`meld report` on 45 games; baseline: {FIRST}", ours[0], theirs[0], "s", 0.5)
    ours, theirs = medians(3, "import", typed_up_file(bench.scratch / "typed.csv"))
    row(f"importing {TYPED_ROWS:,} typed-up rows; baseline: {FIRST}", ours[0], theirs[0], "s", 0.25)
    row("its peak memory", ours[1], theirs[1], "MB", 1)


def filters(bench):
    """On the same games: the first release simulates them, and this one opens a copy."""
    ours, theirs = versions(bench)
    old_times, old_peak = theirs.probe("pages", bench.games)
    if not (copy := ours.kept / f"{bench.games}.duckdb").exists():
        shutil.copy(theirs.kept / copy.name, copy)
    times, peak = ours.probe("pages", bench.games)
    new, old = ([change for _, *changes in each.values() for change in changes] for each in (times, old_times))
    for name, summary, limit in (("median", median, 0.25), ("worst", max, 0.5)):
        what = f"a filter change on {bench.games:,} games, {name} of {len(new)}; baseline: {FIRST}, of {len(old)}"
        show(what, summary(new), summary(old), "s", f"≤ {limit} s", summary(new) <= limit)
    show(f"the app's peak memory meanwhile; baseline: {FIRST}", peak, old_peak, "MB", "≤ 1,000 MB", peak <= 1000)
    for name, (first, *changes) in times.items():
        print(f"{name}: opens in {first:.2f} s; changes", *(f"{each:.2f}" for each in changes), file=sys.stderr)


def play(bench):
    both = versions(bench)
    for run in (1, 2, 3):
        ours, theirs = (version.probe("rooms") for version in both)
        what = f"last word to the Reveal, 30 players, p95, run {run} ({_ratio(theirs)}); baseline: 2 players"
        row(what, *ours, "ms", 3)
    ours, theirs = (version.probe("turn") for version in both)
    row(f"Enter to the next screen, median ({_ratio(theirs)}); baseline: a bare `st.form`", *ours, "ms", 0.35)


def _ratio(pair):
    return f"{FIRST}: {pair[0]:.0f} against {pair[1]:.0f} ms, {pair[0] / pair[1]:.2f}"
