"""What a plan holds, for any number of people, evenings and minutes, at every venue."""

import csv
import io
import json
import random
from collections import Counter
from itertools import product
from statistics import fmean

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from meld_engine.registry import MODES, checked_settings, defaults_of
from meld_lab.cli import meld
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.agenda import Agenda, People
from meld_lab.decisions.planning.limits import strains
from meld_lab.play.venues import LIVE_VENUES
from meld_lab.simulation.series import simulate
from meld_lab.simulation.table_time import ASSUMED, Pace, clock_minutes, seconds_taken, usual_seconds

CLASSIC = {"classic_pair", "triangles"}


def planned(briefing, people, evenings, minutes, venue, new=0, **more):
    everyone = tuple(map(str, range(people)))
    agenda = Agenda(briefing, evenings, minutes, venue, **more)
    return agendas.replanned(agenda, People(everyone, everyone, everyone[:new]))


def games_of(slots):
    return [game for slot in slots for game in slot.games]


def case(plan):
    people = plan.people
    return len(people.later), plan.last_evening, plan.minutes, plan.venue, len(people.newcomers), plan.room_size


def each_evening(plans):
    return [(plan, plan.slots_of(evening)) for plan in plans for evening in plan.evenings]


@pytest.fixture(scope="module")
def plans(blank):
    chance = random.Random(29)
    safe = replace(blank, questions=tuple(replace(each, stake=0) for each in blank.questions))
    slow = replace(blank, pace=Pace(hand_over=5, reading=9, answer=7, matching=0.7))
    found = [planned(blank, 8, 3, minutes, venue, 8) for minutes, venue in product((90, 120), LIVE_VENUES)]
    found += [planned(blank, 60, 1, 45, "room", 60), planned(safe, 4, 1, 480, "room")]
    for venue in 15 * list(LIVE_VENUES):
        people = chance.randint(2, 30 if venue == "room" else 14)
        size, new = chance.choice([None, None, chance.randint(4, 8)]), chance.choice([0, 1, people])
        briefing, minutes = chance.choice([blank, blank, safe, slow]), chance.choice([30, 45, 60, 90, 120, 150, 240])
        found.append(planned(briefing, people, chance.choice([1, 3]), minutes, venue, new, room_size=size))
    return found


def test_every_game_can_be_played_as_it_is_seated(plans):
    for plan, slots in each_evening(plans):
        for slot in slots:
            assert len(slot.seats) == len(set(slot.seats)) and (len(slot.games) <= 1 or plan.on_phones), case(plan)
        for game in games_of(slots):
            checked_settings(game.mode, len(game.seats) + game.ai, game.settings)
            assert game.why and (game.mode != "duos" or plan.venue != "slips")


def test_newcomers_learn_on_classic_first(plans):
    for plan in plans:
        first = {person: game.mode for game in reversed(games_of(plan.slots)) for person in game.seats}
        modes = [first[person] for person in plan.people.newcomers]
        assert not modes or games_of(plan.slots[:1])[-1].mode in CLASSIC, case(plan)
        if plan.on_phones or (len(plan.people.later) <= 10 and plan.minutes >= 45):
            assert set(modes) <= CLASSIC, case(plan)
        assert sum(game.people for game in games_of(plan.slots) if game.warm_up) <= len(modes) + 3, case(plan)


def test_three_evenings_play_every_written_mode_that_the_venue_can(plans):
    for plan in plans:
        if plan.last_evening == 3 and plan.minutes >= 60:
            wanted = {*CLASSIC, "points", "elimination", *(["duos"] if plan.venue != "slips" else [])}
            possible = {mode for mode in wanted if MODES[mode].players[0] <= len(plan.people.later)}
            assert possible <= {game.mode for game in games_of(plan.slots)}, case(plan)


def test_a_question_is_asked_with_both_options_on_one_evening_in_turns_of_order(plans):
    compared = 0
    for plan, slots in each_evening(plans):
        sides = Counter(slot.compares for slot in slots if slot.compares)
        assert all(sides[card, 0] == sides[card, 1] for card, _ in sides), case(plan)
        compared += len(sides)
    assert compared > len(plans)
    for plan in plans:
        order = [slot.compares[1] for slot in plan.slots if slot.compares and slot.compares[0] == "ending"]
        assert order == ([0, 1, 1, 0] * 30)[: len(order)]


def test_no_arena_game_comes_more_than_twice_nor_more_than_eight_slots_an_hour(plans):
    for plan, slots in each_evening(plans):
        arena = Counter(title for slot in slots for title in {g.title for g in slot.games if MODES[g.mode].timed})
        assert max(arena.values(), default=0) <= 2, case(plan)
        assert sum(bool(slot.games) for slot in slots) <= 8 * plan.minutes / 60, case(plan)


def test_no_arena_game_is_under_three_minutes_on_the_clock(plans):
    for plan in plans:
        for game in games_of(plan.slots):
            players, values, pace = game.people + game.ai, defaults_of(game.mode) | game.settings, plan.briefing.pace
            if MODES[game.mode].sudden_death:
                assert clock_minutes(game.mode, players, values, pace) >= 3, case(plan)
            elif game.mode == "elimination" and players > 3:
                assert usual_seconds(game.mode, players, values, "room", pace) >= 180, case(plan)


def test_an_evening_of_ninety_minutes_has_a_break_and_every_evening_is_filled(plans):
    for plan, slots in each_evening(plans):
        assert any(not slot.games for slot in slots) == (plan.minutes >= 90), case(plan)
        assert slots[0].games and slots[-1].games, case(plan)
        assert 0.7 * plan.minutes <= sum(slot.minutes for slot in slots) <= plan.minutes, case(plan)


def test_nobody_sits_out_over_25_minutes_or_plays_over_three_games_more(plans):
    for plan, slots in each_evening(plans):
        for person in plan.people.later:
            waited = 0
            for slot in slots:
                waited = (
                    0
                    if person in slot.seats
                    else waited
                    + slot.minutes * bool(slot.games or (len(plan.people.later) <= 12 and not plan.room_size))
                )
                assert waited <= 25, case(plan)
    for plan in plans:
        played = Counter(person for slot in plan.slots for person in slot.seats)
        games = [played[person] for person in plan.people.later]
        assert max(games) - min(games) <= 3, case(plan)


def test_most_arena_games_have_the_named_room_size(plans):
    named = [plan for plan in plans if plan.room_size and plan.room_size <= len(plan.people.later)]
    named = [plan for plan in named if plan.on_phones or len(plan.people.later) <= 2 * plan.room_size]
    assert len(named) >= 6
    for plan in named:
        sizes = [game.people for game in games_of(plan.slots) if MODES[game.mode].timed]
        assert not sizes or sizes.count(plan.room_size) > len(sizes) / 2, case(plan)


def test_the_room_size_gives_way_to_the_longest_wait(blank):
    plan = planned(blank, 16, 1, 60, "hot_seat", room_size=4)
    assert strains(plan.timetable(1), plan.people.tonight, 60) == []
    assert len(strains(plan.timetable(1), plan.people.tonight, 60, room_size=4)) == 1


def test_too_many_people_for_one_keyboard_still_get_a_plan_and_are_told(blank):
    plan = planned(blank, 30, 1, 120, "hot_seat")
    assert sum(slot.minutes for slot in plan.slots) >= 84
    assert len(strains(plan.timetable(1), plan.people.tonight, 120)) == 1


@pytest.mark.parametrize(("minutes", "venue"), list(product((90, 120), LIVE_VENUES)))
def test_three_evenings_for_eight_try_a_theme_odd_one_out_and_a_shared_final(blank, minutes, venue):
    games = games_of(planned(blank, 8, 3, minutes, venue, 8).slots)
    tried = {pair for game in games for pair in game.settings.items()}
    assert {("theme", "food"), ("odd_one_out", "replace"), ("odd_one_out", "bonus"), ("final", "shared")} <= tried
    assert (("reveal_seconds", 2) in tried) == (venue == "room")


def test_a_pinned_question_comes_first_and_a_cut_mode_is_not_played(blank):
    plan = planned(replace(blank, cut=("elimination",)), 8, 2, 90, "slips", pinned=("odd_one_out",))
    assert [game.settings["odd_one_out"] for game in games_of(plan.slots[:2])] == ["replace", "bonus"]
    assert "elimination" not in {game.mode for game in games_of(plan.slots)}


@pytest.mark.parametrize(
    ("mode", "players", "settings", "games"),
    [
        ("points", 8, {"game_minutes": 3}, 4),
        ("duos", 4, {"ending": "target", "target": 3}, 24),
        ("elimination", 6, {}, 60),
        ("classic_pair", 2, {"round_cap": 20}, 80),
    ],
)
def test_table_time_agrees_with_simulated_games(mode, players, settings, games):
    states = [game.state for game in simulate(mode, players, games, settings=settings)]
    for venue in LIVE_VENUES:
        simulated = fmean(seconds_taken(state, venue, ASSUMED) for state in states)
        assert 0.8 < usual_seconds(mode, players, settings, venue, ASSUMED) / simulated < 1.25


def run(database, people=11, evenings=2, minutes=40, venue="room"):
    numbers = ["--people", people, "--evenings", evenings, "--minutes", minutes]
    return CliRunner().invoke(meld, ["plan", *map(str, numbers), "--venue", venue, "--db", str(database)])


def test_the_command_prints_csv_and_stores_nothing(tmp_path):
    result = run(tmp_path / "new" / "lab.duckdb")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert list(rows[0]) == ["evening", "slot", "mode", "settings", "seats", "minutes", "why", "starts"]
    for evening in "12":
        slots = [int(row["slot"]) for row in rows if row["evening"] == evening]
        assert sorted(set(slots)) == list(range(1, max(slots) + 1)) and len(slots) > max(slots)
    assert {seat for row in rows for seat in row["seats"].split("+")} == set(map(str, range(1, 12)))
    assert all(isinstance(json.loads(row["settings"]), dict) for row in rows)
    assert "Leavers" in result.stderr and not list(tmp_path.iterdir())


def test_the_command_shows_a_break_as_a_gap_between_starts(tmp_path):
    rows = list(csv.DictReader(io.StringIO(run(tmp_path / "lab.duckdb", 8, 1, 120, "slips").stdout)))
    ends = [0, *(int(row["starts"]) + int(row["minutes"]) for row in rows)]
    gaps = [int(row["starts"]) - end for row, end in zip(rows, ends, strict=False)]
    assert sorted(gaps) == [0] * (len(rows) - 1) + [10]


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
