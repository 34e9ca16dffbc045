"""An import that is killed at any moment has happened whole, or not at all."""

import multiprocessing
import random
import time

from meld_lab.store.database import Store
from tests.support import importer


def test_sigkill_at_random_moments_of_import(database, kills=3):
    """tests/benchmarks makes many more kills."""
    method = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
    context = multiprocessing.get_context(method)
    context.set_forkserver_preload(["tests.support.preloaded"])  # Else starting Python would take most of the time.
    chance, done, seconds, cut_short = random.Random(0), 0, None, 0
    for kill in range(kills + 1):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=importer.import_for_ever, args=(database, done, theirs))
        process.start()
        theirs.close()
        assert ours.recv() == "open"
        if seconds is None:  # The first run measures how long an import takes on this machine.
            began = time.monotonic()
            done = ours.recv()
            seconds = time.monotonic() - began
        else:
            time.sleep(chance.uniform(kill - 1, kill) / kills * 1.2 * seconds)  # Spread over a whole import.
        process.kill()
        process.join()
        before, done = done, max([done, *importer.acknowledged(ours)])
        with Store(database) as store, store.cursor() as cursor:
            (files,) = cursor.execute("SELECT count(*) FROM batches").fetchone()
            words = cursor.execute("SELECT payload ->> 'word' FROM events WHERE type = 'word_accepted'").fetchall()
            games, players = cursor.execute("SELECT (SELECT count(*) FROM games), count(*) FROM players").fetchone()
        assert files in (done, done + 1)  # A commit may land without its acknowledgement.
        assert sorted(word for (word,) in words) == sorted(
            word for file in range(files) for word in importer.words(file)
        )
        assert (games, players) == (files * importer.GAMES, 2 * files * importer.GAMES)
        cut_short += files == before
        done = files
    assert cut_short and done
