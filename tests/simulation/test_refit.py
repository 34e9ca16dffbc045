import pytest
from msgspec.structs import replace

from meld_lab.reports import sweeps
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import refit
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Game
from tests.support.pages import labelled, open_page, press, run, text_of


def store_as_people(store, games):
    logs = [(Game(), [replace(game.events[0], venue="room"), *game.events[1:]]) for game in games]
    with store.bulk_transaction() as tx:
        add_games(tx, *as_frames(logs))


def test_a_refit_finds_planted_slow_and_unconventional_people_through_their_misses(store):
    shipped = shipped_model()
    planted = replace(shipped, opening_focus=0.6 * shipped.opening_focus, seconds=14, seconds_spread=0.4)
    store_as_people(store, simulate("points", 8, 40, 5, {"round_seconds": 15, "game_minutes": 2}, groups_of(planted)))
    with Reader.of(store, Filters()) as reader:
        fit = refit(reader)
    assert fit.model.opening_focus == pytest.approx(planted.opening_focus, rel=0.2)
    assert fit.model.seconds == pytest.approx(14, rel=0.12)
    assert fit.model.seconds_spread == pytest.approx(0.4, abs=0.08)
    recorded = fit.opening.matched / fit.opening.pairs
    assert abs(fit.opening.refitted_rate - recorded) < abs(fit.opening.shipped_rate - recorded) / 2
    assert "Figures are refitted" in sweeps.explanation(fit)


def test_pairs_alone_leave_the_times_alone_and_arena_figures_predictions(store):
    store_as_people(store, simulate("classic_pair", 2, 30, 5))
    with Reader.of(store, Filters()) as reader:
        fit = refit(reader)
    assert (fit.model.seconds, fit.matching) == (shipped_model().seconds, pytest.approx(1, abs=0.3))
    assert "still predictions" in sweeps.explanation(fit)
    assert sweeps.beside_people(fit)["Your playtests"][-1] == "0 timed turns"


def test_without_games_the_players_are_the_shipped_ones_and_one_game_moves_them_little(store):
    with Reader.of(store, Filters()) as reader:
        assert refit(reader).model == shipped_model()
    store_as_people(store, simulate("classic_pair", 2, 1))
    with Reader.of(store, Filters()) as reader:
        assert refit(reader).matching == pytest.approx(1, abs=0.35)


def test_try_simulates_with_refitted_players_and_leads_with_what_the_setting_moves(store):
    store_as_people(store, simulate("points", 4, 2))
    page = open_page(store, "try", games="20", points_round_seconds="5, 30")
    run(labelled(page.multiselect, "Room sizes").set_value([4]))
    text = text_of(press(page, "Simulate 40 games"))
    assert "Turns timed out, with 4 simulated players" in text and "with 5 seconds" in text
    assert "Figures are refitted" in text and "From the simulator (simulated)" in text
    run(labelled(page.text_input, "Values to try").set_value("5, 25"))
    assert "From the simulator" not in text_of(page)


def test_typed_values_are_swept_as_typed_and_a_reload_shows_the_sweep_again(store):
    form = {"game": "Classic Pair", "classic_pair_setting": "Round cap", "games": "20"}
    page = open_page(store, "try", **form)
    run(labelled(page.text_input, "Values to try").set_value("15, 1x"))
    assert "from 0 to 100, not '1x'" in text_of(page)
    run(labelled(page.text_input, "Values to try").set_value("15 1,15"))
    assert "1.0 Rounds with Round cap 1 (20 games) and" in text_of(press(page, "Simulate 40 games"))
    assert "1.0 Rounds with Round cap 1" in text_of(open_page(store, "try", **form, classic_pair_round_cap="15 1,15"))
