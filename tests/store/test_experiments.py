import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.store.experiments import active_experiment, balanced_arm, next_arm, set_running, start_experiment
from meld_lab.store.presets import save_preset
from meld_lab.store.roster import ai_players
from tests.decisions.evenings import group, played


def arms(groups):
    history = []
    for people in map(frozenset, groups):
        history.append((people, balanced_arm(history, people)))
    return "".join(arm for _, arm in history)


def test_the_order_is_balanced_within_and_across_groups():
    assert arms(["wx"] * 8) == "abbaabba"
    assert arms(["wx", "wx", "yz", "yz", "uv", "uv"]) == "abbaab"
    assert arms(["wx", "yz", "wxy", "uv"]) == "abba"  # Most of the third group have met A.


@pytest.fixture
def timers(store):
    return [save_preset(store, "points", f"{seconds} s", {"round_seconds": seconds}) for seconds in (10, 20, 30)]


def test_only_games_that_got_going_count_and_a_group_is_its_people(store, timers):
    experiment, players = start_experiment(store, *timers[:2]), group(store, 1)
    game = {"experiment_id": experiment.id, "arm": "a"}
    played(store, "points", players, then=[c.End()], game=game)
    played(store, "points", players, "abcd", game=game | {"excluded": "A trial run"})
    assert next_arm(store, experiment, players) == "a"
    played(store, "points", players, "abcd", game=game)
    played(store, "points", players, "abcd", game=game | {"arm": "b"})
    assert next_arm(store, experiment, [ai_players(store, 1)[0].id, *reversed(players)]) == "b"


def test_a_mode_runs_one_comparison_at_a_time(store, timers):
    first, second = start_experiment(store, *timers[:2]), start_experiment(store, *timers[1:])
    assert (active_experiment(store, "points").id, active_experiment(store, "duos")) == (second.id, None)
    set_running(store, first, True)
    assert active_experiment(store, "points").id == first.id
    set_running(store, first, False)
    assert active_experiment(store, "points") is None


def test_presets_that_cannot_be_compared_are_refused(store, timers):
    with pytest.raises(MeldError, match="same game"):  # Under the Timer ending, the Target has no effect.
        start_experiment(store, timers[1], save_preset(store, "points", "Idle", {"target": 50}))
    with pytest.raises(MeldError, match="different modes"):
        start_experiment(store, timers[0], save_preset(store, "duos", "Other", {}))
