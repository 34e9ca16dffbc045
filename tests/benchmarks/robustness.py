"""The long runs of the tests that kill the app and mix play with other work. They pass or fail, and have no ratio."""

from tests.exchange import test_killed_import
from tests.play import test_kills
from tests.store import test_mixed_use

KILLS = 25
SEEDS = 8


def kills(bench):
    test_kills.test_no_acknowledged_word_is_lost_or_doubled_and_the_game_resumes(bench.database(), KILLS)
    test_killed_import.test_sigkill_at_random_moments_of_import(bench.database(), KILLS)
    print(f"{KILLS} kills in play and {KILLS} in imports: nothing lost or doubled.")


def mixed_use(bench):
    for seed in range(1, SEEDS + 1):
        test_mixed_use.test_no_word_or_note_is_harmed_and_the_export_always_imports(
            bench.database(), seed, shuffles=2, export_every=1
        )
    print(f"{SEEDS} evenings of mixed use: no word or note harmed.")
