"""Any press on any screen of slips, and a kill at any moment: the game goes on, and its log tells the same story."""

import random
from contextlib import suppress

import pytest

from meld_engine.errors import MeldError
from meld_engine.evolve import replay
from meld_engine.undo import in_effect
from meld_lab.play.desk import GameSetup, Showing
from meld_lab.simulation.what_if.rerun import rerun
from meld_lab.store.database import Store
from meld_lab.store.log import read_log
from tests.support.exchange import exported, import_content, one_table
from tests.support.games import enrolled

GAMES = [
    ("points", 4, {"ending": "both", "target": 5, "game_minutes": 1, "stalemate_cap": 2}),
    ("elimination", 5, {"stalemate_cap": 2}),
    ("shared_duos", 4, {"game_minutes": 1, "stalemate_cap": 2}),
    ("triangles", 3, {"round_cap": 4}),
]
FORWARD = {"next": 9, "all_in": 9, "slip": 20, "reveal": 9, "next_down": 9, "resume": 9, "mistyped": 9}
WEIGHTS = FORWARD | dict.fromkeys(["correct", "back", "undo", "pause", "practise", "time_out"], 1.5)
WEIGHTS |= {"void": 0.4, "leave": 0.4, "close": 0.4}


def play(lab, chance, mode, players, settings):
    game_id = lab.desk.start(GameSetup(mode, settings), enrolled(lab.store, players), "slips").row.id
    lab.desk.show(Showing("game", game_id))
    for _ in range(2000):
        screen, game = lab.laptop.screen, lab.desk.shown_game()
        assert lab.window.screen.html() and (screen.template == "end" or FORWARD.keys() & screen.actions)
        if screen.template == "end" and not game.practice and chance.random() < 0.6:
            return game
        offered = [action for action in screen.actions if action in WEIGHTS and f'"{action}"' in screen.html()]
        action = chance.choices(offered, [WEIGHTS[each] for each in offered])[0]
        fresh = [f"{letter}{'aeiou'[game.state.opened % 5]}{'x' * (game.state.opened // 5)}k" for letter in "bz"]
        values = {"slip": chance.choice([*fresh * 4, "-", "r2d2"]), "undo": screen.controls.mistake, "void": 0}
        seat = chance.choice(getattr(screen.body, "seats", None) or game.state.seats)
        lab.wait(chance.choice([3, 8, 21]) if screen.template == "slips_writing" else 0.25)
        if lab.laptop.screen.key == screen.key:
            with suppress(MeldError):
                lab.laptop.do(action, values.get(action, seat))
        if chance.random() < 0.03:
            lab.restart()
        lab.desk.show(Showing("game", game_id)) if lab.desk.showing is None else lab.desk.tick()
    raise AssertionError("The game did not end.")


@pytest.mark.slow
def test_mishaps_leave_a_game_that_replays_reruns_and_merges_as_it_was_played(lab, tmp_path):
    chance = random.Random(1)
    games = [play(lab, chance, *each) for each in GAMES]
    for game in games:
        log = read_log(lab.store, game.row.key)
        assert replay(log).result == rerun(in_effect(log), {}).state.result == game.state.result
    rounds = [row for row in one_table(lab.store, "rounds") if row["status"] == "revealed"]
    assert len(rounds) == sum(len(game.state.history) for game in games)
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, exported(lab.store))
        for name in ("submissions", "results", "points"):
            assert one_table(other, name) == one_table(lab.store, name)
