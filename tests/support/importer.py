"""A process that imports one made-up file after another, for a test to kill."""

from contextlib import suppress
from itertools import count

import meld_lab.words.meaning  # noqa: F401  Loaded before the process is forked.
from meld_lab.exchange.importing import import_file
from meld_lab.store.database import Store

GAMES = 20
_AS_LETTERS = str.maketrans("0123456789", "bcdghjlmnp")


def words(file):
    """Four a game, and no two alike in any file."""
    return [f"{file}o{number}".translate(_AS_LETTERS) for number in range(4 * GAMES)]


def import_for_ever(database, first, pipe):
    with Store(database) as store:
        pipe.send("open")
        for file in count(first):
            played = iter(words(file))
            lines = [f"{game},{number},{next(played)},{next(played)}" for game in range(GAMES) for number in (1, 2)]
            path = database.with_name(f"{file}.csv")
            path.write_text("\n".join(["game_id,round,word1,word2", *lines]))
            import_file(store, str(path))
            pipe.send(file + 1)


def acknowledged(pipe):
    with suppress(EOFError, OSError):
        while True:
            yield pipe.recv()
