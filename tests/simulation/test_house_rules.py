import random
from datetime import date

import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.events import WordRefused
from meld_engine.registry import MODES
from meld_lab.simulation.driver import play_game
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.what_if.games import compare
from meld_lab.simulation.what_if.rerun import rerun
from tests.engine.test_contract import game
from tests.support.games import scripted


def test_simulated_players_keep_to_the_list_and_avoid_used_forms():
    chance = random.Random(1)
    settings = {"theme": "food", "theme_check": "list", "matching": "forms", "game_minutes": 3}
    start = c.Start("points", tuple("abcd"), settings, "simulated")
    state, events = play_game(start, new_group(shipped_model(), 4, chance), chance, date(2030, 1, 1))
    assert len(state.history) > 5 and state.result.outcome in ("won", "draw")
    assert not any(isinstance(event, WordRefused) for event in events)


@pytest.mark.parametrize("mode", [mode for mode, rules in MODES.items() if not rules.cards])
def test_what_if_reproduces_games_played_with_house_rules(mode):
    for seed in (1, 2, 4, 5):
        table = game(mode, seed)
        state, gap = rerun(table.events, {})
        assert (gap, state.result) == (None, table.state.result)


def pair(*first_tries, **settings):
    table = scripted("classic_pair", **settings)
    table.round("goose", "cat" if settings.get("matching") else "geese")
    table.do(
        c.Open(), *(c.Submit(0, word, 1000) for word in (*first_tries, "duck")), c.Submit(1, "duck", 1), c.Reveal()
    )
    return table.events


def test_what_if_answers_for_house_rules_as_far_as_the_log_can():
    state, gap = rerun(pair(), {"matching": "forms"})
    assert (gap, state.result.why) == (None, "Matched in 1 Round.")
    assert rerun(pair(), {"round_cap": 1}).state.result.outcome == "completed"
    assert rerun(pair("goose", matching="forms"), {"matching": "exact"}).gap is None
    assert rerun(pair("geese", matching="forms"), {"matching": "exact"}).gap == "diverged"
    assert rerun(pair("invoice", theme="animals"), {"theme_check": "list"}).gap is None
    assert rerun(pair("invoice", theme="animals"), {"theme_check": "table"}).gap == "diverged"
    assert rerun(pair(theme="space", theme_check="table"), {"theme_check": "list"}).gap == "diverged"


def test_a_rescue_is_left_to_the_simulator():
    """An imported game keeps its recorded prompts, so running it again would show no effect at all."""
    with pytest.raises(MeldError, match="other prompts"):
        compare([], {"rescue_after": 10})
