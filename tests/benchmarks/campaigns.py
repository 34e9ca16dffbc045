"""The Decision board and A/B against planted truths: the figures in docs/statistics.md.

python -m tests.benchmarks.campaigns [--runs N] [--seed S] [cards|targets|ab|stored]...
"""

import tempfile
from pathlib import Path
from statistics import fmean

import click

from meld_lab.decisions.board import board
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from tests.decisions import planted
from tests.decisions.friends import SEATINGS, store_games

ELEVEN = (
    *("round_timer", "points_target", "duos_target", "quota", "stalemate_cap", "final"),
    *("odd_one_out", "lone_points", "buzzer", "leavers", "duos_structure"),
)


def shares(values):
    """Of all runs, and for each seating."""
    values = list(values)
    return f"{fmean(values):.1%} ({', '.join(f'{fmean(values[kind::4]):.0%}' for kind in range(4))})"


def cards(runs, seed):
    for name in planted.PLANTS:
        found = [planted.campaign(name, friends) for friends in planted.pools(runs, seed)]
        *columns, forecasts = zip(*found, strict=True)
        figures = [f"{field} {shares(column)}" for field, column in zip(planted.Outcome._fields, columns, strict=False)]
        held = [each for each in forecasts if each is not None]
        print(f"{name}: {'; '.join(figures)}; forecast held in {sum(held)} of {len(held)}", flush=True)


def targets(runs, seed):
    for name in ("points_target", "duos_target"):
        met = zip(*(planted.targets_met(friends, name) for friends in planted.pools(runs, seed)), strict=True)
        print(f"{name} meets the aim with 4, 6, 8, 10 players: {'; '.join(map(shares, met))}", flush=True)


def ab(runs, seed):
    for measure in ("fun", "minutes", "ties"):
        equal = [planted.comparison(friends, 0, measure) for friends in planted.pools(runs, seed)]
        print(f"{measure}: a false winner {shares(any(winners) for winners, _ in equal)}", flush=True)
    better = [planted.comparison(friends, 0.5) for friends in planted.pools(runs, seed)]
    print(f"Half a mark of fun is found at some look {shares('B' in winners for winners, _ in better)},", end=" ")
    print(f"at the last {shares(winners[-1] == 'B' for winners, _ in better)}; covered {shares(c for _, c in better)}")


def stored(runs, seed):
    """Three evenings through the engine, the store and the SQL. It makes a fifth of the runs."""
    settled, met = [], []
    for friends in planted.pools(runs // 5, seed):
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "lab.duckdb") as store:
            store_games(store, friends.games(3))
            with Reader.of(store, Filters()) as reader:
                found = board(reader)
        settled.append([found.finding(name).settled for name in ELEVEN])
        for name in ("points_target", "duos_target"):
            value_for = found.finding(name).value_for
            truths = {size: friends.true_scoring(size, name == "duos_target", 150)[0] for size in (4, 6, 8, 10)}
            met.append([3 <= minutes(value_for(size)) <= 7 for size, minutes in truths.items()])
    by_seating = ", ".join(f"{fmean(map(sum, settled[kind::4])):.1f}" for kind in range(4))
    print(f"Settled after three evenings: {fmean(map(sum, settled)):.2f} of {len(ELEVEN)} ({by_seating})")
    print({name: round(fmean(column), 2) for name, column in zip(ELEVEN, zip(*settled, strict=True), strict=True)})
    for name, rows in (("Points", met[::2]), ("Duos", met[1::2])):
        print(f"{name} Target meets the aim:", ", ".join(f"{fmean(size):.0%}" for size in zip(*rows, strict=True)))


PARTS = {part.__name__: part for part in (cards, targets, ab, stored)}


@click.command(help=__doc__)
@click.option("--runs", default=200)
@click.option("--seed", default=10_000, help="The models' constants were chosen on seeds below 1,000.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(runs, seed, parts):
    print(f"In brackets, by seating: {'; '.join(SEATINGS)}.")
    for name in parts or PARTS:
        PARTS[name](runs, seed)


if __name__ == "__main__":
    main()
