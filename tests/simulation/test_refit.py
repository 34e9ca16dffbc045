import pytest
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_lab.reports.simulator import charts, curves, standing
from meld_lab.simulation import refit as refitting
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import refit, save_refit, saved_refit
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Game


@pytest.fixture(autouse=True)
def _smaller_tries(monkeypatch):
    monkeypatch.setattr(refitting, "_WORDS_A_TRY", 3000)


def store_as_people(store, games):
    logs = [(Game(), [replace(game.events[0], venue="room"), *game.events[1:]]) for game in games]
    with store.transaction() as tx:
        add_games(tx, *as_frames(logs))


def test_a_refit_finds_planted_slow_and_unconventional_people_through_their_misses(store):
    shipped = shipped_model()
    planted = replace(shipped, opening_focus=0.6 * shipped.opening_focus, seconds=14, seconds_spread=0.4)
    store_as_people(store, simulate("points", 8, 60, 5, {"round_seconds": 15, "game_minutes": 2}, groups_of(planted)))
    with Reader.of(store, Filters()) as reader:
        fit = refit(reader)
    assert fit.model.opening_focus == pytest.approx(planted.opening_focus, rel=0.2)
    assert fit.model.seconds == pytest.approx(14, rel=0.12)
    assert fit.model.seconds_spread == pytest.approx(0.4, abs=0.08)
    recorded = fit.opening.matched / fit.opening.pairs
    assert abs(fit.opening.refitted_rate - recorded) < abs(fit.opening.shipped_rate - recorded) / 2
    assert (standing.label(None), standing.label(fit)) == ("predictions", "refitted")
    assert standing.label(replace(fit, arena_groups=2)) == "provisionally refitted"

    save_refit(store, fit)
    assert saved_refit(store) == fit
    save_refit(store, None)
    assert saved_refit(store) is None


def test_pairs_alone_move_only_bridging_and_leave_arena_figures_predictions(store):
    store_as_people(store, simulate("classic_pair", 2, 30, 5))
    with Reader.of(store, Filters()) as reader:
        fit = refit(reader)
        drawn = curves.rounds_to_match(reader, shipped_model())
    assert replace(fit.model, bridging_focus=0) == replace(shipped_model(), bridging_focus=0)
    assert "still predictions" in standing.explanation(fit)
    assert ["not refitted" in cell for cell in standing.comparison(fit)["Simulated, refitted"]] == [True, False, True]
    assert dict(drawn.select("curve", "count").rows()) == {"Simulated": curves.PAIR_GAMES, "Recorded": 30}
    assert "Recorded: 30 games" in charts.rounds_chart(drawn).to_json()


def test_too_little_play_is_refused(store):
    store_as_people(store, simulate("classic_pair", 2, 1))
    with Reader.of(store, Filters()) as reader, pytest.raises(MeldError, match="too little play"):
        refit(reader)
