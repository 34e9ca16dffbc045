"""Every command, as a whole process, at both sizes of lab."""

import json
import subprocess
import sys
from statistics import median

from tests.benchmarks.bench import beside, head, judged, line, run, seconds
from tests.benchmarks.labs import SIZES

REPORT, OTHER = 5, 12
"""How many times as long they may take on ten times the games."""
# By command: the target on the small lab as a ratio to the baseline, if it has one, and the growth allowed.
ON_A_LAB = {
    "report decisions": (6.8, REPORT),
    "plan --people 8 --evenings 3 --minutes 120": (5.5, OTHER),
    "rulebook --out rules.html": (5.2, OTHER),
    "report rounds-to-match": (None, REPORT),
    "report playtest --out playtest.html": (None, REPORT),
    "export log": (None, OTHER),
    "export all --out all.zip": (None, OTHER),
    "import all.zip": (None, OTHER),
    "backup --out copy.duckdb": (None, OTHER),
    "restore copy.duckdb": (None, OTHER),
}
ON_ANY_LAB = ["--help", "words check", "referee game.jsonl", "simulate --mode points --players 6 --games 200 --seed 1"]
SCRIPT = {"mode": "classic_pair", "players": ["Ana", "Bo"], "seeds": ["sun"], "rounds": []}


def timed(bench, database, command):
    """Files are beside the database. An import goes into an empty lab."""
    arguments = [database.with_name(word) if "." in word else word for word in command.split()]
    return seconds(run, bench.database() if command.startswith("import") else database, *arguments)


def commands(bench):
    databases = [bench.database(size) for size in SIZES]
    for database in databases:
        run(database, "export", "playtests")  # The first reader writes the snapshot.
    loading = [sys.executable, "-c", "import duckdb, polars"]
    baseline = median(seconds(subprocess.check_call, loading) for _ in range(5))
    print(f"Baseline: importing DuckDB and Polars, {baseline:.2f} s.\n")
    head("`meld`", *(f"{size:,} games" for size in SIZES), "tenfold", "targets")
    for command, (most, growth) in ON_A_LAB.items():
        few, more = (timed(bench, database, command) for database in databases)
        grown = judged(f"{more / few:.1f}x", more / few <= growth)
        targets = (f"≤ {most}x; " if most else "") + f"tenfold ≤ {growth}x"
        line(f"`{command.partition(' --')[0]}`", beside(few, baseline, most), beside(more, baseline), grown, targets)
    databases[0].with_name("game.jsonl").write_text(json.dumps(SCRIPT))
    for command in ON_ANY_LAB:
        line(f"`{command}`", beside(timed(bench, databases[0], command), baseline), "", "", "")
