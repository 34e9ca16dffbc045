import random
from itertools import product

import polars as pl
import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.steps import lane_step
from meld_lab.exchange.importing import import_file
from meld_lab.exchange.spreadsheet import csv_bytes
from meld_lab.play.supply import WordSupply
from meld_lab.reports import what_if as summary
from meld_lab.simulation.what_if.games import changeable, compare
from meld_lab.simulation.what_if.recorded import Recorded
from meld_lab.simulation.what_if.rerun import rerun
from meld_lab.store.reader import Filters, Reader
from tests.support.games import Table, command_for, enrolled, random_game, random_table, scripted, stored
from tests.support.reports import what_if
from tests.support.sentences import said

GAMES = 10
"""Of each mode. `python -m tests.benchmarks reruns` plays many more."""


def recorded(*tables):
    return [Recorded(str(place), place, table.events, table.state) for place, table in enumerate(tables)]


def row(table, **changes):
    return compare(recorded(table), changes).row(0, named=True)


def result_of(state):
    return state.result, state.scores, [(played.round.words, played.reveal) for played in state.history]


def points_game(players=4):
    """Ana and Bo match thrice; then Cy, with either, takes the game."""
    table = Table("points", players, ending="target", target=7)
    table.round("zya", "zya", "zyb", ("zyc", 15))
    table.round("zyd", "zyd", "zyd", "zye")
    table.round(("zyf", 12), "zyg", "zyf", "zyf")
    table.round("zyh", "zyi", "zyi", "zyi")
    table.round("zyj", "zyk", "zyk", "zyk")
    assert table.state.result.scores == (5, 7, 8, 6)
    return table


@pytest.mark.parametrize("mode", MODES)
def test_unchanged_settings_reproduce_every_result_through_all_mishaps(mode):
    for seed in range(GAMES):
        table = random_game(mode, seed)
        state, gap = rerun(table.events, {})
        assert (gap, result_of(state)) == (None, result_of(table.state)), seed


@pytest.mark.parametrize("mode", ["duos", "points"])
def test_so_do_games_on_phones_with_lanes_in_any_order_and_rounds_cut_off_unanswered(mode):
    cut_off = 0
    for seed in range(GAMES):
        table, chance = random_table(mode, seed, venue="room"), random.Random(seed)
        while steps := [step for lane in range(len(table.state.lanes)) if (step := lane_step(table.state, lane))]:
            step = chance.choice(steps)
            late = table.state.lanes[step.lane].clock_ms > 56_000 and table.state.choice("ending") != "target"
            if (
                late
                and step.kind == "answer"
                and table.state.choice("buzzer") == "void"
                and table.state.lanes[step.lane].phase.kind != "sudden_death"
            ):
                cut_off += bool(table.do(c.Reveal(step.lane, 4000)))
            else:
                table.do(command_for(table.state, step, seed))
        assert result_of(rerun(table.events, {}).state) == result_of(table.state), seed
    assert cut_off


def test_so_do_overrules_and_lots():
    class Strict(WordSupply):
        def fits(self, word, theme):
            return word != "zya"

    table = Table("elimination", 4, Strict(random.Random(1)), theme="food", stalemate_cap=1)
    table.do(c.Open(), c.Submit(0, "zya", 900), c.Overrule(0), c.Miss(1), c.Miss(2), c.Miss(3), c.Reveal())
    table.round("zyb", "zyb")
    assert {e.RefusalOverruled, e.LotsDrawn} <= set(map(type, table.events))
    assert result_of(rerun(table.events, {}).state) == result_of(table.state)


@pytest.mark.parametrize("mode", MODES)
def test_any_change_to_any_game_gives_a_result_or_says_why_not(mode):
    games = recorded(
        *(random_game(mode, seed, players=None if mode != "points" else 3 + seed % 4) for seed in range(4))
    )
    for setting in changeable(mode):
        for value in [*setting.choices] or setting.limits or [True]:
            changes = {setting.name: value}
            frame = compare(games, changes)
            assert (
                frame["answered"].to_list()
                == frame["gap"].is_null().to_list()
                == frame["winners_after"].is_not_null().to_list()
            )
            assert summary.headline(summary.effects(frame)).height
            assert sum(games for _, games in summary.gaps(frame)) == (~frame["answered"]).sum()
            assert summary.changed_games(games, frame, {}).height >= (~frame["answered"]).sum()


@pytest.mark.parametrize("changes", [{"ending": "target", "target": 5}, {"round_seconds": 5}, {"stalemate_cap": 1}])
@pytest.mark.parametrize("mode", ["points", "duos"])
def test_an_answer_is_what_the_same_players_would_have_got_under_those_rules(mode, changes):
    def played(seed, **settings):
        """Seeds are tried in one fixed order, and words follow from the prompt, so both games meet the same ones."""

        class Steady(WordSupply):
            def seeds(self, theme):
                return ((f"zq{first}{second}", False) for first in "bcdfghjklm" for second in "bcdfghjklmnprstvw")

        table = Table(mode, 4, Steady(), **{"ending": "target", "target": 8, "stalemate_cap": 3} | settings)
        while steps := [step for lane in range(len(table.state.lanes)) if (step := lane_step(table.state, lane))]:
            step = min(steps, key=lambda step: table.state.lanes[step.lane].clock_ms)
            if step.kind == "answer":
                seat, lane = step.seats[0], table.state.lanes[step.lane]
                number = 1000 + lane.phase.rounds if lane.phase.kind == "sudden_death" else lane.revealed
                own = random.Random(f"{seed} {seat} {number}")
                word = "zy" + "".join("bcdfghjklm"[int(digit)] for digit in str(number)) + own.choice("aaeo")
                table.do(c.Submit(seat, word, own.randrange(500, 5300)))
            else:
                table.do(command_for(table.state, step, seed))
        return table

    answered = 0
    for seed in range(25):
        state, gap = rerun(played(seed).events, changes)
        if gap is None:
            answered += 1
            assert state.result == played(seed, **changes).state.result, seed
    assert answered or (mode, changes) == ("duos", {"round_seconds": 5})


def test_a_lower_target_ends_sooner_with_another_winner():
    changed = row(points_game(), target=5)
    assert (changed["winners_before"], changed["rounds_before"]) == ([2], 5)
    assert (changed["winners_after"], changed["rounds_after"], changed["winner_changed"]) == ([0], 3, True)


def test_a_higher_target_needs_play_that_never_happened():
    changed = row(points_game(), target=9)
    assert (changed["gap"], changed["winners_after"], changed["leaders_after"]) == ("more_play", None, [2])


def test_a_shorter_timer_turns_words_at_or_past_it_into_misses():
    changed = row(points_game(), round_seconds=12)
    assert (changed["turns"], changed["misses_before"], changed["misses_after"]) == (20, 0, 2)
    assert (changed["gap"], changed["tied_after"], changed["rounds_after"]) == ("sudden_death", True, 5)
    assert changed["leaders_after"] == [1, 2]


def test_turns_seen_early_are_no_evidence_on_misses():
    table = Table("points", 2, venue="hot_seat")
    for first, second in (("zya", "zyb"), ("zyc", "zyd")):
        table.do(
            c.Open(), c.StartTurn(0), c.Submit(0, first, 9000), c.StartTurn(1), c.Submit(1, second, 100), c.Reveal()
        )
    table.do(c.End())
    changed = row(table, round_seconds=5)
    assert (changed["turns"], changed["doubtful_turns"], changed["misses_after"]) == (2, 2, 1)
    assert changed["gap"] == "diverged"  # Without Ana's word, the second Round would have shown another prompt.


def test_a_longer_timer_is_answered_only_if_nobody_missed():
    assert row(points_game(), round_seconds=60)["winners_after"] == [2]
    table = Table("points", 4)
    table.round("zya", "zya", "zyb", None)
    table.do(c.End())
    changed = row(table, round_seconds=60)
    assert (changed["gap"], changed["misses_after"]) == ("longer_timer", None)


def test_other_scoring_rescores_the_same_words():
    state, _ = rerun(points_game().events, {"odd_one_out": "replace", "lone_points": "group"})
    assert state.scores == (4, 2, 1, 3)


def test_finishing_the_round_at_the_buzzer_can_change_the_winner():
    table = Table("points", 4, game_minutes=1, round_seconds=60, odd_one_out="replace", lone_points="group")
    table.round("zya", "zya", "zya", ("zyb", 20))
    table.round("zyc", "zyd", "zyd", "zyd")
    table.round(("zye", 50), "zyf", "zyf", "zyf")
    table.round("zyg", "zyh")
    changed = row(table, buzzer="finish")
    assert (changed["tied_before"], changed["tied_after"], changed["winners_after"]) == (True, False, [0])


def test_a_lower_cap_skips_to_the_next_stage_if_the_same_players_survive():
    def game(finalists):
        table = Table("elimination", 4)
        table.round("zya", "zyb", "zyc", "zyd")
        table.round(*("zye" if seat in finalists else f"zy{'fghi'[seat]}" for seat in range(4)))
        table.round("zyj", "zyj")
        return row(table, stalemate_cap=1)

    same, other = game((0, 1)), game((2, 3))
    assert (same["rounds_after"], same["stalemate_after"], same["winner_changed"]) == (2, True, False)
    assert other["gap"] == "diverged"


@pytest.mark.parametrize(
    ("first", "second", "changes", "rounds"),
    [
        ("mouse", "mice", {"matching": "forms"}, 1),
        ("lights", "Light", {"matching": "forms"}, 1),
        ("zyé", "zye", {"accents": "ignore"}, 1),
    ],
)
def test_a_forgiving_referee_finds_earlier_matches(first, second, changes, rounds):
    table = Table("classic_pair")
    table.round(first, second)
    table.round("zyx", "zyx")
    assert row(table, **changes)["rounds_after"] == rounds


def test_counting_accents_again_uses_the_words_as_typed():
    table = Table("classic_pair", accents="ignore")
    table.round("zyé", "zye")
    assert row(table, accents="count")["gap"] == "more_play"


def test_imported_games_are_taken_as_played(store, tmp_path):
    file = tmp_path / "games.csv"
    file.write_text("game_id,round,word1,word2\na,1,cat,ice cream\na,2,cat,-\na,3,dog,dogs\na,4,pet,Pet\nb,1,sun,sea\n")
    import_file(store, str(file))
    with Reader.of(store, Filters()) as reader:
        same, forgiving = what_if(reader, {}), what_if(reader, {"matching": "forms"})
    assert sorted(same.select("rounds_before", "rounds_after", "answered").rows()) == [(1, 1, True), (4, 4, True)]
    assert sorted(forgiving["rounds_after"]) == [1, 3]


def test_stored_games_are_picked_by_setting_sampled_steadily_and_never_running(store):
    for seed in range(4):
        stored(store, random_game("points", seed, enrolled(store, 4)))
    stored(store, random_game("classic_pair", 0, enrolled(store, 2)))
    running = stored(store, random_game("points", 9, enrolled(store, 4), mishaps=False, moves=3))
    with Reader.of(store, Filters(proposals=True)) as reader:
        frame = what_if(reader, {"round_seconds": 5})
        assert (frame.height, frame["group_id"].n_unique()) == (4, 1)
        assert running.id not in frame["game_id"]
        assert what_if(reader, {}, sample=2)["game_id"].to_list() == what_if(reader, {}, sample=2)["game_id"].to_list()
        assert (what_if(reader, {}, sample=2).height, what_if(reader, {"quota": 1}).height) == (2, 0)
    assert csv_bytes(summary.flat(frame)).count(b"\n") == 5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"theme": "food"}, "other prompts"),
        ({"pace": 1}, "no such setting"),
        ({"quota": 1, "target": 5}, "No mode has all"),
        ({"target": 1}, "from 5 to 100"),
    ],
)
def test_changes_that_cannot_be_made_say_why(changes, message):
    with pytest.raises(MeldError, match=message):
        compare(recorded(points_game()), changes)


def test_the_summary_counts_shares_and_keeps_few_groups_provisional():
    games = recorded(points_game(), points_game())
    frame = compare(games, {"target": 5})
    lines = {name: rest for name, *rest in summary.headline(summary.effects(frame)).rows()}
    assert lines["Rounds a game"] == ["5.0", "3.0", "-2.0 (provisional: 2 groups)", "2 of 2"]
    assert lines["Games with another winner"][:2] == ["", "100.0% (2 of 2)"]
    assert summary.changed_games(games, frame, {"Ana": "=1+1", "Cy": "Cy"}).row(0)[1:3] == ("Cy", "=1+1")
    assert summary.answer({"5 points": summary.effects(frame)}).chart(frame).to_dict()["layer"]


def test_one_endless_game_counts_as_30_rounds_and_a_cap_never_lengthens_games():
    tables = [scripted("classic_pair", 2) for _ in range(6)]
    for table, rounds in zip(tables, (2, 3, 4, 5, 12, 150), strict=True):
        for a, b in list(product("abcdefghijklm", repeat=2))[: rounds - 1]:
            table.round(f"q{a}{b}", f"z{a}{b}")
        table.round("sun", "sun")
    effect = summary.effects(compare(recorded(*tables), {"round_cap": 10}))["rounds"]
    assert (effect.before, effect.after) == pytest.approx((56 / 6, 34 / 6))
    assert effect.change.endswith("to +0.0)")


def test_the_interval_of_a_share_stays_within_what_is_possible():
    frame = compare(recorded(*[points_game()] * 5), {"target": 5})
    frame = frame.with_columns(winner_changed=pl.col("group_id") > 0, tied_after=pl.col("group_id") > 0)
    changes = dict(summary.headline(summary.effects(frame)).select("Figure", "Change (95% range)").rows())
    assert said(changes["Games with another winner"]) == [80, 22.3, 98.2]
    assert changes["Games tied for first"].endswith("to +100.0)")


def test_games_that_the_outcome_picked_give_no_mean_and_unaffected_games_do_not_count():
    games = recorded(points_game(), points_game())
    assert summary.affected(games, {"game_minutes": 2}) == summary.affected(games, {"ending": "target"}) == []
    assert summary.affected(games, {"target": 5}) == games
    frame = pl.concat([compare(games[:1], {"target": 5}), compare(games[1:], {"target": 50})])
    figures = summary.headline(summary.effects(frame))
    lines = {name: rest for name, *rest in figures.rows()}
    assert lines["Rounds a game"] == ["5.0", "The log cannot tell", "", "1 of 2"]
    assert lines["Games with another winner"][1] == "Between 50.0% and 100.0%"
    found = summary.finding(summary.effects(compare(games, {"target": 5}), "rounds"))
    assert said(found)[:2] == [5, 3] and "too few groups" in found


def test_a_longer_timer_does_not_hide_the_turns_that_timed_out():
    tables = [scripted("points", 4), scripted("points", 4)]
    for table, last in zip(tables, ("sky", None), strict=True):
        table.round("sun", "sun", "moon", last)
        table.do(c.End())
    misses = summary.effects(compare(recorded(*tables), {"round_seconds": 30}))["timed_out"]
    assert misses[:3] == ("Turns that time out", "12.5% (1 of 8)", "Between 0.0% and 12.5%")
