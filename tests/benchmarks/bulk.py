"""Simulation, import and export."""

from statistics import median

import numpy as np

from meld_engine.events import WordAccepted
from meld_lab.exchange.export import Export
from meld_lab.simulation.player import SimulatedAnswer, ideas
from meld_lab.simulation.series import simulate
from meld_lab.store import jobs
from meld_lab.store.connection import connect, literal
from meld_lab.store.reader import EVERYTHING
from meld_lab.words.table import word_table
from tests.benchmarks.bench import MIX, row, run, seconds, simulate_mix


class WholeTablePlayer:
    """Scores every word of the table for every answer."""

    def answer(self, prompt, theme, lone_aim, chance):
        table = word_table()
        scores = table.vectors @ table.vectors[[table.rows[word] for word in prompt.references]].sum(axis=0)
        best = np.argpartition(scores, -60)[-60:]
        free = [
            table.words[place] for place in best[np.argsort(-scores[best])] if table.words[place] not in prompt.used
        ]
        return SimulatedAnswer(chance.choice(free[:5] or [None]), chance.randrange(2000, 10_000))

    def card(self, hand, table, chance):
        return hand[0]


def simulated_words(bench):
    def words_a_second(games, make_group):
        def play():
            for mode, players, share in MIX:
                for game in simulate(mode, players, round(games * share), make_group=make_group):
                    counts.append(sum(isinstance(event, WordAccepted) for event in game.events))

        counts = []
        took = seconds(play)
        return sum(counts) / took

    word_table()
    ideas.cache_clear()
    ours, theirs = words_a_second(2000, None), words_a_second(100, lambda size, _: [WholeTablePlayer()] * size)
    row("simulated words through the engine; baseline: scoring the whole table", ours, theirs, "a second", at_least=10)


def scaling(bench):
    """Whole commands, as a user runs them."""
    times = {}
    for games in (1000, 10_000):
        database, other = bench.database(), bench.database()
        archive = database.with_name("all.zip")
        times[games] = {
            "simulating": seconds(simulate_mix, database, games),
            "exporting": seconds(run, database, "export", "all", "--out", archive),
            "importing": seconds(run, other, "import", archive),
        }
    for what, small in times[1000].items():
        row(f"{what} 10,000 games; baseline: 1,000", times[10_000][what], small, "s", 12)


def export(bench):
    """The baseline starts from the exported rows, already in a DuckDB table."""

    def ours():
        with jobs.reading(database, EVERYTHING) as reader, out.open("wb") as file:
            Export(reader).write_csv("submissions", file)

    database = bench.database(bench.games)
    out = database.with_name("submissions.csv")
    finished = connect(database.with_name("finished.duckdb"))
    with jobs.reading(database, EVERYTHING) as reader:
        for number, part in enumerate(Export(reader).frames("submissions")):
            finished.register("part", part)
            finished.execute("INSERT INTO submissions FROM part" if number else "CREATE TABLE submissions AS FROM part")
    finished.execute("CHECKPOINT")
    rows = finished.execute("SELECT count(*) FROM submissions").fetchone()[0]
    times = [(seconds(ours), seconds(finished.execute, f"COPY submissions TO {literal(out)}")) for _ in range(3)]
    finished.close()
    row(
        f"exporting {rows:,} submissions as CSV; baseline: DuckDB's `COPY`",
        *map(median, zip(*times, strict=True)),
        "s",
        2,
    )
