import pytest

from meld_engine import commands as c
from meld_lab.catalogue import report_named
from meld_lab.decisions.comparison import compare, conclusion, gap_table
from meld_lab.store.experiments import active_experiment, next_arm, start_experiment
from meld_lab.store.presets import presets, save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Note
from tests.decisions.evenings import group, played, rate, with_ai_seat
from tests.support.games import stored
from tests.support.pages import labelled, open_page, press, text_of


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
    assert [arm.text for arm in found.played] == ["6 games by 24 people"] * 2
    assert "is higher with B, “To 9”, for these players. B minus A is +2.0" in conclusion(found.gaps[0], experiment)
    assert gaps["Rounds a game"].gap.value == pytest.approx(1)
    assert gaps["Pace (1 to 5)"].verdict == "No difference shown"
    assert gaps["Fairness (1 to 5)"].verdict == "No data on both yet"
    assert gaps["Turns that time out"].range[1] > 0  # No miss in either arm is not certainty.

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
    assert gaps["Rounds a game"].arms == [2, 3]  # Sudden death is no part of a game's length.
    assert gaps["Games ended early"].arms[1] == 0.5
    assert gaps["Rounds a game"].verdict == "Provisional: under 2 games of each"
    assert "inf" not in gap_table(list(gaps.values())).write_csv()


def test_practice_with_ai_seats_and_the_demos_games_do_not_count(store, experiment):
    players, fields = group(store, 1), {"experiment_id": experiment.id, "arm": "a"}
    played(store, "points", players, "aaaa", game=fields | {"source": "demo"})
    assert read(store, experiment)[0].simulated
    stored(store, with_ai_seat(store, players[:3], "aaaa"), **fields)
    assert next_arm(store, experiment, players) == "a"
    play_arm(store, experiment, players, "b")
    found, _ = read(store, experiment)
    assert ([arm.games for arm in found.played], found.simulated) == ([0, 1], False)


def test_of_two_comparisons_with_one_name_the_one_on_show_is_stopped(store, experiment):
    again = start_experiment(store, *presets(store, "points"))
    page = open_page(store, "experiments")
    assert len(set(labelled(page.selectbox, "Comparison").options)) == 2
    assert "Stopped." in text_of(press(page, "Stop comparing"))
    assert active_experiment(store, "points") is None
    press(page, "Resume comparing")
    assert active_experiment(store, "points").id == again.id
