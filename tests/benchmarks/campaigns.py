"""The Decision board against friends whose truth is known: the figures in docs/methods.md.

python -m tests.benchmarks.campaigns [--runs N] [--seed S] [board|better|ab|hot_seat|slips|room]...
"""

import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean

import click

from meld_lab.play.venues import LIVE_VENUES
from meld_lab.store.database import Store
from tests.decisions import ratings
from tests.decisions.campaign import PROGRAMME, SCORED, score
from tests.decisions.friends import Friends, store_games
from tests.planning.campaign import play_the_plan

TABLES = [(8, 8, True), (12, 6, True), (12, 8, False), (8, 4, True)]
"""The pool, how many come, and whether they all play every game that they can."""


def campaign(seed, every=1):
    pool, size, fixed = TABLES[seed % len(TABLES)]
    friends = Friends(seed, pool)
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "lab.duckdb") as store:
        store_games(store, list(friends.evenings(PROGRAMME, size, fixed)))
        return score(store, friends, every)


def board(seeds):
    """Three evenings of eight games, through the engine, the store and the SQL."""
    found = [campaign(seed) for seed in seeds]
    safe, ever, off, last = (sum(len(each[part]) for each in found) for part in range(4))
    print(
        f"{len(found)} campaigns: {safe / len(found):.1f} of {len(SCORED)} cards are safe to ship after three evenings."
    )
    print(f"Off by over half a unit: {last} of those {safe}; at any look, {off} of the {ever} that were ever safe.")
    print("| card | safe | ever off | range covers | within half a unit | the best | right to change or not |")
    for name in SCORED:
        if told := [each for each in found if name in each.covered]:
            shares = [fmean(name in each.safe for each in found), fmean(name in each.off for each in found)]
            shares.append(fmean(each.covered[name] for each in told))
            shares += [fmean(each.loss[name] <= most for each in told) for most in (0.5, 1e-9)]
            shares.append(fmean(each.right_to_change[name] for each in told))
            print(f"| {name} | {' | '.join(f'{each:.0%}' for each in shares)} |")


def better(seeds):
    """Twelve balanced games of Replace and Bonus, with a look after each."""
    for gain in (0.8, 0):
        looks = [ratings.replace_or_bonus(seed, gain) for seed in seeds]
        guessed, safe = (
            fmean(each[-1].main.value == "bonus" for each in looks),
            fmean(each[-1].settled for each in looks),
        )
        changed = fmean(any(look.verdict == "change" for look in each) for each in looks)
        print(
            f"Bonus better by {gain}, {len(looks)} campaigns: the guess in {guessed:.0%}; "
            f"safe in {safe:.0%}; ever a safe change in {changed:.1%}"
        )


def ab(seeds):
    """Six evenings of six games, with a look after each."""
    for measure, gain in (("fun", 0), ("minutes", 0), ("ties", 0), ("fun", 0.5)):
        winners = [ratings.comparison(seed, measure, gain) for seed in seeds]
        print(
            f"{measure}, B better by {gain}, {len(winners)} campaigns: "
            f"a winner at some look in {fmean(map(any, winners)):.1%}"
        )


def planned(seeds, venue):
    """Three planned evenings of two hours, for eight."""
    found, minutes, games = [], [], []
    for seed in seeds:
        friends = Friends(seed, 8)
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "lab.duckdb") as store:
            minutes += play_the_plan(store, friends, venue)
            games.append(store.fetch("SELECT count(*) FROM games")[0][0])
            found.append(score(store, friends))
    safe, ever, off, _ = (sum(len(each[part]) for each in found) for part in range(4))
    print(f"{venue}, {len(found)} campaigns of {fmean(games):.0f} games, and {fmean(minutes):.0f} minutes an evening:")
    print(f"{safe / len(found):.1f} of {len(SCORED)} cards are safe to ship.")
    print(f"Off by over half a unit at any look: {off} of the {ever} that were ever safe.")
    print({name: round(fmean(name in each.safe for each in found), 2) for name in SCORED}, flush=True)


PARTS = {part.__name__: part for part in (board, better, ab)}
PARTS |= {venue: partial(planned, venue=venue) for venue in LIVE_VENUES}


@click.command(help=__doc__)
@click.option("--runs", default=100)
@click.option("--seed", default=10_000, help="The models' constants were chosen on seeds below 1,000.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(runs, seed, parts):
    for name in parts or PARTS:
        PARTS[name](range(seed, seed + runs))


if __name__ == "__main__":
    main()
