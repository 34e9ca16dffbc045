"""Games that are played in other processes."""

import os
from functools import partial

import pytest

from meld_engine.errors import MeldError
from meld_lab.simulation import workers
from meld_lab.simulation.series import logged
from meld_lab.simulation.sweep import sweep
from meld_lab.words.own import NO_WORDS


def test_a_seed_plays_the_same_words_on_any_number_of_cores(monkeypatch):
    def played(numbers):
        return partial(logged, "elimination", 5, numbers, 7, {"theme": "food"}, NO_WORDS)

    monkeypatch.setattr(workers, "GAMES_A_TASK", 3)  # So that tasks begin in the middle of a group's sitting.
    monkeypatch.setattr(workers, "_TASKS_AHEAD", 2)
    with workers.results_of([*map(played, workers.in_tasks(11)), os.getpid], workers.FEWEST_GAMES) as results:
        *parts, process = results
    assert [game for part in parts for game in part] == played(range(11))()
    assert process != os.getpid()


def test_a_sweep_gives_the_same_figures_on_several_cores(monkeypatch):
    asked = "points", {"short": {"game_minutes": 1}, "long": {"game_minutes": 2}}, [4], 9
    here = sweep(*asked).frame
    monkeypatch.setattr(workers, "GAMES_A_TASK", 4)
    monkeypatch.setattr(workers, "FEWEST_GAMES", 0)
    assert sweep(*asked).frame.equals(here)


def test_a_worker_that_is_killed_ends_in_advice():
    with pytest.raises(MeldError, match="was stopped"), workers.results_of([partial(os._exit, 1)], 1000) as results:
        list(results)
