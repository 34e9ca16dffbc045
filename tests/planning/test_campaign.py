"""Planned evenings, played by the board's simulated friends. tests/benchmarks/campaigns.py has the figures."""

import pytest

from tests.decisions.campaign import score
from tests.decisions.friends import Friends
from tests.planning.campaign import play_the_plan


@pytest.mark.slow
@pytest.mark.parametrize("venue", ["hot_seat", "slips"])
def test_three_planned_evenings_keep_to_their_time_and_make_cards_safe(store, venue):
    friends = Friends(1, 8)
    assert all(84 <= minutes <= 140 for minutes in play_the_plan(store, friends, venue))
    assert store.fetch("SELECT DISTINCT payload ->> 'venue' FROM events WHERE seq = 1") == [(venue,)]
    assert len(score(store, friends, every=1000).safe) >= 5
