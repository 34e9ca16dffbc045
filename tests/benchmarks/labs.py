"""Labs of the size that playtests have. Simulated players stand in, but the games are stored as people's."""

import random
import sys
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import chain, count, islice

import polars as pl

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.simulation import demo
from meld_lab.simulation.driver import play_game
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.workers import results_of
from meld_lab.store import facts, roster
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.database import Store
from meld_lab.store.queries import append_rows
from meld_lab.store.tables import Game, Note, Player, Playtest

SIZES = 200, 2000
"""A playtest is 200 games over three evenings, among twelve people."""
_EVENINGS = (67, 67, 66)


def play_playtest(seed, number):
    """Its games with their events, and all its other rows. The first is the latest."""
    chance = random.Random(f"{seed} {number}")
    people = [Player(name=f"Person {number}-{place}") for place in range(12)]
    cast = {person.id: new_group(shipped_model(), 1, chance)[0] for person in people}
    playtest = Playtest(name=f"Benchmark {number + 1}")
    programme = chain.from_iterable(map(demo._programme, count(chance.randrange(12))))
    games, rows = [], [playtest, *people]
    for evening, played in enumerate(_EVENINGS):
        day = date.today() - timedelta(21 * number + 7 * (len(_EVENINGS) - evening) - 6)
        present, venue = chance.sample(list(cast), 8), "room" if evening % 2 else "hot_seat"
        for place, plan in enumerate(islice((each for each in programme if not each.ai), played)):
            size = max(size for size in MODES[plan.mode].players if size <= (4, 6, 8)[place % 3])
            start = c.Start(plan.mode, tuple(chance.sample(present, size)), plan.settings, venue)
            players = [demo._Fallible(cast[each]) for each in start.players]
            state, events = play_game(start, players, chance, day, demo._facilitator(plan, chance))
            began = datetime.combine(day, time(15)) + timedelta(minutes=4 * place)
            game = Game(playtest_id=playtest.id, started_at=began, day=day, evening=day)
            games.append((game, events))
            rows += demo._ratings(game, state, cast, chance)
            if plan.leaver:
                rows.append(Note(playtest_id=playtest.id, game_id=game.id, text=f"{people[0].name} looked bored."))
    games, events = as_frames(games)
    events = events.with_columns(pl.col("wall_time") + pl.duration(seconds=2 * pl.col("seq")))
    return (games, events), [(type(row), row.model_dump()) for row in rows]


def build(folder, seed):
    """Each size's database, which is left as it is if it is there."""
    labs = {size: folder / f"lab{size}.duckdb" for size in SIZES}
    if not all(path.exists() for path in labs.values()):
        print(f"Playing the labs' games, with seed {seed}.", file=sys.stderr)
        tasks = [partial(play_playtest, seed, number) for number in range(max(SIZES) // sum(_EVENINGS))]
        with results_of(tasks, max(SIZES)) as results:
            playtests = list(results)
        for size, path in labs.items():
            path.unlink(missing_ok=True)
            _store(path, playtests[: size // sum(_EVENINGS)])
    for path in labs.values():
        with Store(path) as store:
            facts.refresh(store)
    return labs


def _store(path, playtests):
    with Store(path) as store:
        for (games, events), rows in reversed(playtests):
            with store.bulk_transaction() as tx:
                for table in dict.fromkeys(table for table, _ in rows):
                    own = [fields for kind, fields in rows if kind is table]
                    append_rows(
                        tx.duck,
                        table.__tablename__,
                        pl.DataFrame(own).select(tx.duck.table(table.__tablename__).columns),
                    )
                add_games(tx, games.with_columns(laptop=pl.lit(store.laptop)), events)
        (_, latest), *others = playtests[0][1]
        roster.switch_playtest(store, latest["id"])
        roster.enrol(store, latest["id"], [fields["name"] for table, fields in others if table is Player][:8])
