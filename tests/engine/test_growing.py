import pickle
import random

from meld_engine.growing import Log, WordSet


def test_growing_any_earlier_value_changes_no_other():
    chance = random.Random(0)
    values = [(Log(), (), WordSet(), frozenset())]
    for _ in range(300):
        log, items, words, expected = chance.choice([values[-1], chance.choice(values)])
        word = chance.choice("abcdefghijklmnop")
        values.append((log.appended(word), (*items, word), words.added([word]), expected | {word}))
    for log, items, words, expected in [*values[1:], pickle.loads(pickle.dumps(values[-1]))]:
        assert (log, log[-1], log[1:], list(reversed(log))) == (items, items[-1], items[1:], list(items[::-1]))
        assert {word for word in "abcdefghijklmnop" if word in words} == words == words.frozen == expected
        assert words | {"z"} == words.union("z") == expected | {"z"}
