"""A short run of tests/benchmarks/plans.py."""

import pytest

from tests.decisions.friends import Friends
from tests.planning.campaign import cycling, planned


@pytest.mark.slow
def test_planned_evenings_settle_more_than_cycling_through_the_modes(tmp_path, blank):
    plan = planned(tmp_path / "planned.duckdb", Friends(1, 8, False), False, 45, blank)
    cycle = cycling(tmp_path / "cycling.duckdb", Friends(1, 8, False), False, 45)
    assert len(plan.settled) >= 1.5 * len(cycle.settled) > 0 and not plan.wrong
    assert plan.minutes < 1.1 * cycle.minutes
