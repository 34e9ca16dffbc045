import pytest

from meld_engine import commands as c
from meld_lab.catalogue import report_named
from meld_lab.decisions.comparison import compare, conclusion
from meld_lab.store.experiments import next_arm, start_experiment
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Note
from tests.decisions.evenings import group, played, rate


@pytest.fixture
def experiment(store):
    a, b = (save_preset(store, "points", f"To {n}", {"ending": "target", "target": n}) for n in (6, 9))
    return start_experiment(store, a, b)


def read(store, experiment):
    with Reader.of(store, Filters(modes=("medium",))) as reader:
        found = compare(reader, experiment)
    return found, {gap.measure.label: gap for gap in found.gaps}


def play_arm(store, experiment, players, arm, *rounds, **options):
    settings = experiment.settings_a if arm == "a" else experiment.settings_b
    rounds = rounds or ["aaaa"] * (settings["target"] // 3)
    game = {"experiment_id": experiment.id, "arm": arm, "preset": f"To {settings['target']}"}
    return played(store, "points", players, *rounds, *["aaaa"] * (not options), game=game, **options, **settings)


def test_a_comparison_is_assigned_played_and_read(store, experiment):
    assert "Play both presets" in conclusion(read(store, experiment)[0].gaps[0], experiment)
    for number in range(6):
        players = group(store, number)
        for _ in range(2):
            arm = next_arm(store, experiment, players)
            game = play_arm(store, experiment, players, arm)
            rate(store, game, players, fun=2 + number % 2 + 2 * (arm == "b"), pace=3)
    found, gaps = read(store, experiment)
    assert found.order.rows() == [("A", 6, 6, 3), ("B", 6, 6, 3)]
    assert conclusion(found.gaps[0], experiment).startswith("Fun (1 to 5) is higher with B, “To 9”. B minus A is +2.0")
    assert gaps["Rounds a game"].gap.estimate.value == pytest.approx(1)
    assert gaps["Pace (1 to 5)"].verdict == "No difference shown"
    assert gaps["Fairness (1 to 5)"].verdict == "No data on both yet"
    assert gaps["Turns that time out"].gap.estimate.high > 0  # No miss in either arm is not certainty.

    with store.transaction() as tx:
        tx.session.add(Note(game_id=game.id, text="=1+1"))
        tx.session.add(Note(playtest_id=game.playtest_id, text="Whole evening"))
        tx.session.add(Note(playtest_id="another", text="Elsewhere"))
    with Reader.of(store, Filters()) as reader:
        assert report_named("comparisons").data(reader)["verdict"][0] == "Higher with B"
        assert set(report_named("notes").data(reader)["note"]) == {"=1+1", "Whole evening"}
        marks = report_named("ratings-by-preset").data(reader).filter(question="fun")
    assert marks["estimate"].to_list() == pytest.approx([2.5, 4.5])


def test_a_game_ended_early_does_not_pass_for_a_short_one(store, experiment):
    players = group(store, 1)
    for arm in "ab":
        play_arm(store, experiment, players, arm)
    play_arm(store, experiment, players, "b", "abcd", then=[c.End()])
    _, gaps = read(store, experiment)
    assert [arm.estimate.value for arm in gaps["Rounds a game"].arms] == [3, 4]
    assert gaps["Games ended early"].arms[1].estimate.value == 0.5
    assert gaps["Rounds a game"].verdict == "Provisional: under 5 groups"
