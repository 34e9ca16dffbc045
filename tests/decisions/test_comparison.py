import pytest

from meld_engine import commands as c
from meld_lab.catalogue import report_named
from meld_lab.decisions.board import board, games_for
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.comparison import gap_table, gaps
from meld_lab.decisions.deciding import review
from meld_lab.decisions.sample import sampled
from meld_lab.store.decisions import decided_defaults, standing
from meld_lab.store.experiments import active_experiment, next_arm, start_experiment
from meld_lab.store.presets import presets, save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Note
from tests.decisions.evenings import board_of, decided, group, played, rate, with_ai_seat
from tests.support.games import stored
from tests.support.pages import open_page, press


@pytest.fixture
def experiment(store):
    a, b = (save_preset(store, "points", f"To {n}", {"ending": "target", "target": n}) for n in (6, 9))
    return start_experiment(store, a, b)


def read(store, experiment, **filters):
    """Its row on the board, and all its measures."""
    with Reader.of(store, Filters(**filters)) as reader, sampled(reader) as sample:
        by_label = {gap.measure.label: gap for gap in gaps(sample, experiment)}
        return board(reader).finding(f"comparison:{experiment.id}"), by_label


def play_arm(store, experiment, players, arm, *rounds, **options):
    settings = experiment.settings_a if arm == "a" else experiment.settings_b
    rounds = rounds or ["aaaa"] * (settings["target"] // 3)
    game = {"experiment_id": experiment.id, "arm": arm, "preset": f"To {settings['target']}"}
    return played(store, "points", players, *rounds, *["aaaa"] * (not options), game=game, **options, **settings)


def test_a_comparison_is_assigned_played_and_read(store, experiment):
    assert read(store, experiment)[0].reading is None
    for number in range(6):
        players = group(store, number)
        for _ in range(2):
            arm = next_arm(store, experiment, players)
            game = play_arm(store, experiment, players, arm)
            rate(store, game, players, fun=2 + number % 2 + 2 * (arm == "b"), pace=3)
    found, gaps = read(store, experiment)
    assert (found.verdict, found.main.value, found.basis.text) == ("change", "b", "12 games by 24 people")
    value, low, high = gaps["Fun (1 to 5)"].difference()
    assert (value, low, high) == pytest.approx((-found.reading.estimate, -found.reading.high, -found.reading.low))
    assert value == pytest.approx(2, abs=0.1)
    assert gaps["Rounds a game"].difference()[0] == pytest.approx(1, abs=0.05)
    assert gaps["Pace (1 to 5)"].verdict == "No difference shown"
    assert gaps["Fairness (1 to 5)"].verdict == "No data on both yet"
    assert gaps["Turns that time out"].difference()[2] > 0  # No miss in either arm is not certainty.

    with store.transaction() as tx:
        tx.session.add(Note(game_id=game.id, text="=1+1"))
        tx.session.add(Note(playtest_id=game.playtest_id, text="Whole evening"))
        tx.session.add(Note(playtest_id="another", text="Elsewhere"))
    with Reader.of(store, Filters()) as reader:
        assert report_named("comparisons").data(reader)["verdict"][0] == "Higher with B"
        assert set(report_named("notes").data(reader)["note"]) == {"=1+1", "Whole evening"}
        marks = report_named("ratings-by-preset").data(reader).filter(question="fun")
    assert marks["estimate"].to_list() == pytest.approx([2.5, 4.5])

    decided(store, found.card.name, "b")
    assert decided_defaults(store, "points", 4)["target"] == 9 and active_experiment(store, "points") is None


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
    assert read(store, experiment, simulated=True)[1]["Turns that time out"].arms == [0, None]
    stored(store, with_ai_seat(store, players[:3], "aaaa"), **fields)
    assert next_arm(store, experiment, players) == "a"
    play_arm(store, experiment, players, "b")
    assert read(store, experiment)[1]["Rounds a game"].arms == [None, 3]


def test_of_two_comparisons_with_one_name_the_one_on_show_is_stopped(store, experiment):
    again = start_experiment(store, *presets(store, "points"))
    page = open_page(store, "decisions", card=f"comparison:{again.id}")
    press(page, "Stop comparing")
    assert active_experiment(store, "points") is None
    press(page, "Resume comparing")
    assert active_experiment(store, "points").id == again.id


def test_the_rulebooks_defaults_are_the_decided_ones(store, experiment):
    decided(store, "round_timer", 35)
    press(open_page(store, "decisions", card="compare"), "Start comparing")
    assert active_experiment(store, "points").settings_a["round_seconds"] == 35


def test_the_review_lists_a_winning_arm_a_as_a_change_if_it_is_not_the_defaults(store, experiment):
    for number in range(6):
        players = group(store, number)
        for _ in range(2):
            arm = next_arm(store, experiment, players)
            rate(store, play_arm(store, experiment, players, arm), players, fun=2 + number % 2 + 2 * (arm == "a"))
    with Reader.of(store, Filters()) as reader:
        [row] = [row for row in review(reader) if row.finding.card.section == "comparisons"]
    assert (row.finding.verdict, row.entries[1].value_for(None), row.changes) == ("keep", 6, True)


def test_reveal_pauses_are_compared_only_where_players_feel_them(store):
    players = group(store, 0)
    for venue, seconds in [("hot_seat", 4), ("hot_seat", 2), ("room", 4), ("room", 2)]:
        rate(store, played(store, "points", players, "aabb", venue=venue, reveal_seconds=seconds), players, pace=3)
    assert board_of(store).finding("reveal_pause").basis.games == 2


def test_a_decided_house_rule_lets_only_its_own_modes_games_count(store):
    pair = played(store, "classic_pair", group(store, 0, 2), "aa", round_cap=10)
    played(store, "triangles", group(store, 1, 3), "aaa", round_cap=10)
    decided(store, "classic_length", (10, 0))
    accents = next(card for card in CARDS if card.name == "accents")
    with Reader.of(store, Filters()) as reader, sampled(reader) as sample:
        assert games_for(accents, sample, Filters(), standing(store)).games["game_key"].to_list() == [pair.key]
