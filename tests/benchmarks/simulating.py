"""How fast simulated players play through the engine."""

import numpy as np

from meld_engine.events import WordAccepted
from meld_lab.simulation.player import SimulatedAnswer, ideas
from meld_lab.simulation.series import simulate
from meld_lab.words.table import word_table
from tests.benchmarks.bench import judged, seconds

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
    figure = judged(f"{ours:,.0f} ({ours / theirs:.1f}x)", ours >= 10 * theirs)
    print(f"Words a second, beside a player who scores the whole word table (≥ 10x): {figure}")
