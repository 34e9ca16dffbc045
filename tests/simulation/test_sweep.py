import polars as pl
import pytest

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_lab.reports.sweeps import sweep_report
from meld_lab.simulation.sweep import suggested_values, sweep, sweepable, variants_of
from tests.support.sentences import said


def values(result, measure):
    return result.frame.filter(measure=measure)["value"].to_list()


def test_a_higher_target_takes_longer_and_a_bigger_room_gets_there_sooner():
    heard = []
    variants, note = variants_of("points", "target", [5, 10])
    result = sweep("points", variants, [4, 8], 20, progress=lambda *done: heard.append(done))
    four_5, four_10, eight_5, eight_10 = values(result, "minutes")
    assert eight_5 < four_5 < four_10
    assert eight_5 < eight_10 < four_10
    assert note == " Ending is set to Target."
    assert heard == [(done, 80) for done in range(1, 81)]
    assert {"minutes", "tied", "stalemate", "lead_changes"} <= set(result.measures)
    assert result.frame.select(pl.col("value").is_between("low", "high").all()).item()
    assert result.frame["groups"].unique().to_list() == [5]
    assert set(result.frame.filter(measure="tied")["count"]) == {20}


def test_combinations_that_cannot_be_played_are_named_and_left_out():
    variants, _ = variants_of("points", "odd_one_out", ["off", "bonus"], {"game_minutes": 1})
    result = sweep("points", variants, [2], 4)
    assert result.frame["setting"].unique().to_list() == ["Off"]
    assert [said(why, "Odd One Out") for why in result.skipped] == [["Odd One Out", 3]]


@pytest.mark.parametrize(
    ("name", "chosen", "sizes", "message"),
    [("quota", [1], [4], "no setting"), ("target", [], [4], "at least one"), ("target", [10], [11], "2 to 10")],
)
def test_an_impossible_sweep_says_why(name, chosen, sizes, message):
    with pytest.raises(MeldError, match=message):
        sweep("points", variants_of("points", name, chosen)[0], sizes, 4)


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_sweeps_and_draws_only_the_measures_that_it_has(mode):
    name, setting = next(iter(sweepable(mode).items()))
    result = sweep(mode, variants_of(mode, name, suggested_values(setting)[:1])[0], MODES[mode].players[:1], 5)
    assert ("timed_out" in result.measures) == (MODES[mode].family == "arena")
    for measure in result.measures:
        assert sweep_report(measure, "").chart(result.frame).to_dict(validate=False)["layer"]
