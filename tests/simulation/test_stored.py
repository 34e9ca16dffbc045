"""`meld simulate` and the demo games: what reaches the database, and what removal leaves."""

import threading

import pytest
from click.testing import CliRunner

from meld_engine.registry import MODES, TOGGLES
from meld_lab.cli import meld as command_line
from meld_lab.server.background import job_table
from meld_lab.simulation import batches
from meld_lab.simulation.demo import add_demo
from meld_lab.store import jobs, roster
from meld_lab.store.database import Store
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.simulated import remove_games, sources, stored_simulations
from tests.support.app import meld
from tests.support.games import stored_random_game
from tests.support.reports import what_if

POINTS = "--mode points --players 4 --games 6"
WORDS = """
    SELECT list((round, player, word, ms) ORDER BY game_key, seq)::VARCHAR AS words
    FROM fact_submissions JOIN picked USING (game_key) JOIN picked_seats USING (game_key, seat) GROUP BY batch_id
"""


def simulate(database, arguments):
    return CliRunner().invoke(command_line, ["--db", str(database), "simulate", *arguments.split()])


def row_counts(store):
    with store.cursor() as cursor:
        names = [name for (name,) in cursor.execute("SELECT table_name FROM duckdb_tables()").fetchall()]
        counts = {name: cursor.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}
    if store.fetch("FROM preferences WHERE name = 'last_key'"):  # So that no key is given out twice.
        counts["preferences"] -= 1
    return counts


def test_the_same_seed_stores_the_same_words_again_and_each_run_can_be_removed(database, monkeypatch):
    monkeypatch.setattr(batches, "_EVENTS_AT_A_TIME", 100)  # So that a run arrives in several parts.
    for _ in range(2):
        result = simulate(database, f"{POINTS} --seed 3 --set game_minutes=1 --set blackout=off --set theme=food")
        assert (result.exit_code, result.stdout) == (0, "")
        assert "Stored 6 simulated games" in result.stderr
    with Store(database) as store:
        with Reader.of(store, Filters()) as people, Reader.of(store, Filters(simulated=True)) as reader:
            assert (people.count(), reader.count()) == (0, 12)
            first, second = reader.query(WORDS)["words"]
            assert first == second
            assert reader.query("SELECT DISTINCT source, venue, theme FROM picked").rows() == [
                ("simulated", "simulated", "food")
            ]
            assert reader.query("SELECT DISTINCT kind, name[:10] FROM players").rows() == [("simulated", "Simulated ")]
        newer, older = stored_simulations(store)
        assert remove_games(store, "simulated", older.id) == 6
        assert (stored_simulations(store), row_counts(store)["players"]) == ([newer], 8)
        remove_games(store, "simulated", newer.id)
        assert {name for name, rows in row_counts(store).items() if rows} == {"preferences"}


def test_games_are_handed_to_the_app_that_holds_the_database(store):
    stop = threading.Event()
    threading.Thread(target=jobs.serve, args=(store, job_table, stop), daemon=True).start()
    try:
        done = meld(store.path, "simulate", *POINTS.split())
    finally:
        stop.set()
    assert done.returncode == 0, done.stderr
    assert [batch.games for batch in stored_simulations(store)] == [6]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--mode chess --players 2 --games 1", "The modes are: classic_pair"),
        ("--mode duos --players 5 --games 1", "teams of two"),
        ("--mode points --players 4 --games 0", "--games"),
        (f"{POINTS} --set target", "NAME=VALUE"),
        (f"{POINTS} --set pace=3", "no setting 'pace'"),
        (f"{POINTS} --set quota=1", "no setting 'quota'"),
        (f"{POINTS} --set round_seconds=4", "from 5 to 120, not 4"),
        (f"{POINTS} --set round_seconds=soon", "from 5 to 120, not 'soon'"),
        (f"{POINTS} --set blackout=maybe", "true or false"),
    ],
)
def test_a_bad_request_names_its_fault_and_makes_no_database(database, arguments, message):
    result = simulate(database, arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert not database.exists()


def test_a_setting_without_effect_is_pointed_out(database):
    result = simulate(database, "--mode points --players 4 --games 1 --set target=10")
    assert "target has no effect unless ending is target or both" in result.stderr


def test_the_demo_covers_every_game_stays_out_of_peoples_statistics_and_leaves_no_trace(store):
    stored_random_game(store, "points", 1)
    with Reader.of(store, Filters(proposals=True)) as people:
        before = row_counts(store)
        assert (people.count(), "demo" in sources(store)) == (1, False)
    added = add_demo(store)
    assert ("demo" in sources(store), add_demo(store)) == (True, 0)

    with (
        Reader.of(store, Filters(proposals=True)) as people,
        Reader.of(store, Filters(simulated=True, ai=True, proposals=True)) as demo,
    ):
        assert (people.count(), demo.count()) == (1, added)
        groups = dict(
            demo.query(
                "SELECT variant, count(DISTINCT group_id) FROM picked JOIN picked_groups USING (game_key) GROUP BY ALL"
            ).rows()
        )
        assert {part for variant in groups for part in variant.split("+")} == {*MODES, *TOGGLES}
        assert min(groups.values()) >= 5
        assert demo.query("SELECT DISTINCT kind, player[:5] FROM picked_seats").rows() == [("simulated", "Demo ")]
        refusals = demo.query("SELECT refusal FROM fact_submissions SEMI JOIN picked USING (game_key)")["refusal"]
        assert {"repeat", "invalid", "off_theme"} <= set(refusals)
    assert all(
        row_counts(store)[name] > before[name] for name in ("ratings", "notes", "experiments", "answers", "comments")
    )

    with Reader.of(store, EVERYTHING) as reader:  # Every mode, with voids, refusals and leavers.
        again = what_if(reader, {})
    assert again.height == added + 1
    for name in ("winners", "rounds", "minutes", "tied", "misses", "matched_pairs"):
        assert again[f"{name}_after"].to_list() == again[f"{name}_before"].to_list()

    assert remove_games(store, "demo") == added
    assert ("demo" in sources(store), row_counts(store)) == (False, before)


def test_a_demo_playtest_that_was_put_to_use_outlives_the_demo(store, monkeypatch):
    monkeypatch.setattr("meld_lab.simulation.demo._ROOM_SIZES", (4,))
    add_demo(store)
    roster.switch_playtest(store, "demo-1")
    remove_games(store, "demo")
    assert [playtest.id for playtest in roster.playtests(store)] == ["demo-1"]
    assert add_demo(store)
