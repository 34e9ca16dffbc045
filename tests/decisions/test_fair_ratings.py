"""Two options are compared only if nothing else sets their games apart."""

import polars as pl
import pytest

from meld_lab.decisions.evidence import unfair


@pytest.mark.parametrize(("last", "comparable"), [("room", False), ("hot_seat", True)])
def test_options_must_share_a_way_of_playing(last, comparable):
    games = pl.DataFrame({"side": list("aabb"), "evening": [1] * 4, "venue": ["hot_seat", "hot_seat", "room", last]})
    assert (unfair(games, ("a", "b")) == "") == comparable
