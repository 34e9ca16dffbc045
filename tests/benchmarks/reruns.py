"""What-if with nothing changed gives each game's own result: the long run of the tests that check it."""

from unittest.mock import patch

from meld_engine.registry import MODES
from tests.simulation import test_what_if as tests

GAMES = 200


def reruns(bench):
    with patch.object(tests, "GAMES", GAMES):
        for mode in MODES:
            tests.test_unchanged_settings_reproduce_every_result_through_all_mishaps(mode)
        for mode in ("duos", "points"):
            tests.test_so_do_games_on_phones_with_lanes_in_any_order_and_rounds_cut_off_unanswered(mode)
    print(f"What-if reproduced all {GAMES * (len(MODES) + 2):,} games as they were played.")
