"""Planned evenings against evenings that cycle through the modes: the figures in docs/plan.md.

python -m tests.benchmarks.plans [--runs N] [--seed S] [--minutes M] [hot_seat|room]...
"""

import tempfile
from collections import Counter
from pathlib import Path

import click
import numpy as np

from meld_lab.decisions.planning.outlook import briefing
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from tests.decisions.friends import Friends
from tests.planning.campaign import cycling, planned

POOLS = (8, 20)


def ratio(first, second):
    """Of the means, with a 95% bootstrap interval over the pairs of campaigns."""
    first, second = (np.array([len(each.settled) for each in arm]) for arm in (first, second))
    drawn = np.random.default_rng(0).integers(len(first), size=(4000, len(first)))
    low, high = np.quantile(first[drawn].sum(axis=1) / np.maximum(second[drawn].sum(axis=1), 1), (0.025, 0.975))
    return f"{first.sum() / max(second.sum(), 1):.2f} ({low:.2f} to {high:.2f})"


def describe(name, arm):
    settled, minutes, games = np.mean([(len(each.settled), each.minutes, each.games) for each in arm], axis=0)
    wrong = f"{sum(len(each.wrong) for each in arm)} of {sum(each.rated for each in arm)} rated verdicts wrong"
    print(f"  {name}: {settled:.1f} settled, by {games:.0f} games in {minutes:.0f} minutes; {wrong}")
    print(f"    {dict(Counter(card for each in arm for card in each.settled).most_common())}", flush=True)


@click.command(help=__doc__)
@click.option("--runs", default=12)
@click.option("--seed", default=10_000, help="The planner's constants were chosen on seeds below 1,000.")
@click.option("--minutes", default=120)
@click.argument("venues", nargs=-1, type=click.Choice(["hot_seat", "room"]))
def main(runs, seed, minutes, venues):
    for venue in venues or ("hot_seat", "room"):
        with tempfile.TemporaryDirectory() as name:
            folder, one_keyboard = Path(name), venue == "hot_seat"
            with Store(folder / "blank.duckdb") as store, Reader.of(store, Filters()) as reader:
                blank = briefing(reader)
            plans, cycles, tables = [], [], []
            for run in range(seed, seed + runs):
                friends = [Friends(run, POOLS[run % 2], False) for _ in range(3)]
                plans.append(planned(folder / f"planned{run}.duckdb", friends[0], one_keyboard, minutes, blank))
                cycles.append(cycling(folder / f"cycling{run}.duckdb", friends[1], one_keyboard, minutes))
                if not one_keyboard:
                    tables.append(cycling(folder / f"tables{run}.duckdb", friends[2], False, minutes, True))
        print(f"{venue}: planned evenings settle {ratio(plans, cycles)} times as many.")
        print(f"  The first plan expected {np.mean([each.forecast for each in plans]):.1f}.")
        describe("planned", plans)
        describe("cycling", cycles)
        if tables:
            describe(f"cycling side by side, against which it is {ratio(plans, tables)}", tables)


if __name__ == "__main__":
    main()
