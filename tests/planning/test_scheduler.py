"""What a plan holds, for any number of people, evenings and minutes."""

import csv
import io
import json
import random
from collections import Counter
from statistics import fmean

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from meld_engine.registry import MODES, checked_settings
from meld_lab.cli import meld
from meld_lab.decisions.planning.prospects import prospects
from meld_lab.decisions.planning.scheduler import PlannedEvening, Request, schedule
from meld_lab.simulation.series import simulate
from meld_lab.simulation.table_time import ASSUMED, Pace, seconds_taken, usual_seconds


def planned(briefing, people, evenings, minutes, one_keyboard, new=0, **more):
    everyone = [str(number) for number in range(people)]
    each = [PlannedEvening(number, minutes, everyone) for number in range(1, evenings + 1)]
    return schedule(Request(briefing, each, one_keyboard, everyone[:new], **more))


def games_of(slots):
    return [game for slot in slots for game in slot.games]


@pytest.mark.parametrize("one_keyboard", [True, False])
def test_a_plan_keeps_its_bounds(blank, one_keyboard):
    chance = random.Random(19)
    settled = replace(blank, needs=tuple(replace(need, closed=True) for need in blank.needs))
    slow = replace(blank, pace=Pace(hand_over=7, reading=12, answer=9, matching=0.6))
    cases = [(blank, people, 2, 15) for people in (2, 3, 4, 5, 7, 11, 30)] + [(blank, 2, 1, 5), (blank, 60, 2, 45)]
    for _ in range(12):
        briefing = chance.choice([blank, blank, settled, slow])
        cases.append((briefing, chance.randint(2, 31), chance.randint(1, 4), chance.choice([15, 17, 20, 30, 90, 150])))
    for briefing, people, evenings, minutes in cases:
        slots = planned(briefing, people, evenings, minutes, one_keyboard, chance.choice([0, 1, people]))
        case = people, evenings, minutes, briefing.pace
        for evening in range(1, evenings + 1):
            assert 0.7 * minutes <= sum(slot.minutes for slot in slots if slot.evening == evening) <= minutes, case
        played = Counter(person for game in games_of(slots) for person in game.seats)
        times = [played[str(person)] for person in range(people)]
        assert max(times) - min(times) <= 1, case
        for slot in slots:
            seated = [person for game in slot.games for person in game.seats]
            assert len(seated) == len(set(seated)) and (len(slot.games) == 1 or not one_keyboard), case
        for game in {(game.title, game.people): game for game in games_of(slots)}.values():
            checked_settings(game.mode, len(game.seats) + game.ai, game.settings)
            assert game.why and len(game.seats) in MODES[game.mode].players


def test_a_game_that_tries_another_rule_says_the_rule(blank):
    shorter = [game for game in games_of(planned(blank, 8, 3, 90, False)) if game.settings.get("reveal_seconds") == 2]
    assert shorter and all("“Show each Reveal for 2 seconds”" in game.why for game in shorter)


def test_a_game_of_another_mode_is_only_compared_with_for_the_final(blank):
    games = [game for game in games_of(planned(blank, 8, 3, 90, False)) if "Final reward speed" in game.why]
    said = {(game.mode == "elimination", "are the yardstick" in game.why) for game in games}
    assert said == {(True, False), (False, True)}


def test_newcomers_play_an_unrated_game_first(blank):
    first, *later = games_of(planned(blank, 12, 1, 90, True, new=3))
    assert first.warm_up and not first.rated and {"0", "1", "2"} <= set(first.seats)
    assert not any(game.warm_up for game in later)
    assert not any(game.warm_up for game in games_of(planned(blank, 12, 1, 90, True)))


def test_comparisons_are_balanced_in_number_and_order_and_not_confounded(blank):
    games = [game for game in games_of(planned(blank, 8, 3, 90, False)) if game.mode in ("points", "duos")]
    games = [game for game in games if game.rated and not game.ai]
    for setting in ("ending", "reveal_seconds"):
        places = [[place for place, game in enumerate(games) if (setting in game.settings) == on] for on in (0, 1)]
        assert min(map(len, places)) > 0.4 * len(games)
        assert abs(fmean(places[0]) - fmean(places[1])) < 0.08 * len(games)
    cells = Counter(("ending" in game.settings, "reveal_seconds" in game.settings) for game in games)
    assert min(cells.values()) > 0.15 * len(games) and len(cells) == 4


def test_no_time_goes_on_what_cannot_be_settled_unless_it_is_pinned(blank):
    slots = planned(blank, 8, 1, 90, True)
    still_open = {each.card: each.why for each in prospects(blank, slots, True) if each.stays_open}
    assert "about 16 more games" in still_open["odd_one_out"] and "on phones" in still_open["reveal_pause"]
    assert "No game can be set up" in still_open["leavers"] and "round_timer" not in still_open
    assert not any(game.ai or game.settings.keys() & {"odd_one_out", "theme"} for game in games_of(slots))
    pinned = games_of(planned(blank, 8, 1, 90, True, pinned=["odd_one_out"]))
    tried = Counter(game.settings.get("odd_one_out") for game in pinned)
    assert min(tried["replace"], tried["bonus"]) >= 2


def test_phones_run_tables_side_by_side_and_settle_more(blank):
    on_phones, on_one = (planned(blank, 12, 2, 90, one_keyboard) for one_keyboard in (False, True))
    assert max(len(slot.games) for slot in on_phones) >= 3
    expected = [sum(each.chance for each in prospects(blank, *plan)) for plan in ((on_phones, False), (on_one, True))]
    assert expected[0] > 2 * expected[1]


@pytest.mark.parametrize(
    ("mode", "players", "settings"),
    [
        ("points", 8, {}),
        ("duos", 4, {"ending": "target", "target": 3}),
        ("elimination", 6, {}),
        ("classic_pair", 2, {"round_cap": 20}),
    ],
)
def test_table_time_agrees_with_simulated_games(mode, players, settings):
    states = [game.state for game in simulate(mode, players, 4 if mode == "points" else 24, settings=settings)]
    for one_keyboard in (True, False):
        simulated = fmean(seconds_taken(state, "hot_seat" if one_keyboard else "room", ASSUMED) for state in states)
        assert (
            0.6
            < usual_seconds(mode, players, settings, "hot_seat" if one_keyboard else "room", ASSUMED) / simulated
            < 1.5
        )


def run(database, people=7, evenings=2, minutes=40, venue="room"):
    numbers = ["--people", people, "--evenings", evenings, "--minutes", minutes]
    return CliRunner().invoke(meld, ["plan", *map(str, numbers), "--venue", venue, "--db", str(database)])


def test_the_command_prints_csv_and_stores_nothing(tmp_path):
    result = run(tmp_path / "new" / "lab.duckdb")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert list(rows[0]) == ["evening", "slot", "mode", "settings", "seats", "minutes", "why"]
    for evening in "12":
        slots = [int(row["slot"]) for row in rows if row["evening"] == evening]
        assert sorted(set(slots)) == list(range(1, max(slots) + 1)) and len(slots) > max(slots)
    assert {seat for row in rows for seat in row["seats"].split("+")} == set("1234567")
    assert all(isinstance(json.loads(row["settings"]), dict) for row in rows)
    assert "Leavers" in result.stderr and not list(tmp_path.iterdir())


def test_the_command_writes_a_file_that_excel_reads_as_utf_8(tmp_path):
    asked, out = ["plan", "--people", "2", "--evenings", "1", "--minutes", "20"], tmp_path / "plan.csv"
    result = CliRunner().invoke(meld, [*asked, "--out", str(out)])
    assert (result.exit_code, result.stdout) == (0, "")
    assert out.read_text(encoding="utf-8").startswith("\ufeffevening,slot,")
    assert "the database itself" in CliRunner().invoke(meld, [*asked, "--out", str(out), "--db", str(out)]).stderr


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"people": 1}, "people from 2 to 60, not 1"),
        ({"evenings": 0}, "evenings from 1 to 30"),
        ({"minutes": 10**9}, "minutes from 5 to 720"),
        ({"evenings": 30, "minutes": 600}, "at most 60 hours"),
        ({"venue": "pub"}, "hot_seat"),
    ],
)
def test_the_command_refuses_what_is_past_its_limits(tmp_path, asked, said):
    result = run(tmp_path / "lab.duckdb", **asked)
    assert result.exit_code and said in result.stderr and not result.stdout
