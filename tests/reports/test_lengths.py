import polars as pl
import pytest
from scipy.stats import CensoredData, ecdf

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.catalogue import report_named
from meld_lab.reports.charts.curves import curve_chart
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled, scripted, stored, stored_random_game
from tests.support.reports import played, played_medium, report, rows

COUNTS = ("mode", "round", "at_risk", "matched", "censored")


def test_unfinished_games_are_censored_and_every_round_has_a_row(store):
    played(store, "classic_pair", 2, "sun sun")
    played(store, "classic_pair", 2, "sun moon")
    played(store, "classic_pair", 2, "sun moon", "sky star", "dark lamp", "night night")
    played(store, "classic_pair", 2, "sun moon", "sky star", "dark lamp", "day night")
    frame = report(store, "rounds-to-match")
    assert rows(frame, "round", "share_matched", "at_risk") == [(1, 0.25, 4), (2, 0.25, 2), (3, 0.25, 2), (4, 0.625, 2)]


def test_a_voided_round_does_not_count_and_two_of_three_is_no_match(store):
    table = scripted("triangles", enrolled(store, 3))
    table.do(c.Open(), c.Submit(0, "sun", 900), c.Void())
    table.round("sun", "sun", "moon")
    table.round("sky", "sky", "sky")
    stored(store, table)
    assert rows(report(store, "rounds-to-match"), *COUNTS) == [("triangles", 1, 1, 0, 0), ("triangles", 2, 1, 1, 0)]


def test_in_points_each_player_waits_alone_and_starts_again_after_a_match(store):
    played(store, "points", 4, "sun sun moon -", "sky rain rain wind", "cat dog cow pig")
    # Matched: Ana and Bo in 1, Bo in 1 more, Cy in 2. Still waiting: Bo and Cy for 1, Ana for 2, Dee for 3.
    assert rows(report(store, "rounds-to-match"), *COUNTS) == [
        ("points", 1, 8, 3, 2),
        ("points", 2, 3, 1, 1),
        ("points", 3, 1, 0, 1),
    ]


def test_the_final_is_apart_from_the_stages(store):
    played(store, "elimination", 4, "sun sun moon star", "cat dog", "pet pet")
    assert rows(report(store, "rounds-to-match"), *COUNTS) == [
        ("elimination", 1, 4, 2, 2),
        ("elimination:final", 1, 1, 0, 0),
        ("elimination:final", 2, 1, 1, 0),
    ]


def test_each_duos_leg_is_a_wait(store):
    table = scripted("duos", enrolled(store, 4))
    for lane, words in ((0, "sun sun"), (1, "sun moon"), (0, "cat dog"), (1, "sky sky")):
        table.round(*words.split(), lane=lane)
    stored(store, table)
    assert rows(report(store, "rounds-to-match"), *COUNTS) == [("duos", 1, 3, 1, 1), ("duos", 2, 1, 1, 0)]


def test_a_medium_pass_never_matches_and_a_ruling_does(store):
    played_medium(store, 2, "qa -", "qa qb, qc qd!", "qa qa", "qa qb, qc qd, qe qf")
    assert report(store, "rounds-to-match")["share_matched"].to_list() == pytest.approx([0.25, 0.5, 0.5])


def test_variants_are_left_out_unless_asked_for_and_then_kept_apart(store):
    played(store, "classic_pair", 2, "sun moon")
    played(store, "classic_pair", 2, "sun sun", "sky sky", chain_reaction=True)
    played(store, "points", 3, "sun sun moon", odd_one_out="replace")
    played(store, "shared_duos", 4, "sun moon sun sun")
    assert rows(report(store, "rounds-to-match"), "mode") == [("classic_pair",), ("points+odd_one_out",)]
    assert rows(report(store, "rounds-to-match", proposals=True), "mode", "matched", "censored") == [
        ("classic_pair", 0, 1),
        ("classic_pair+chain_reaction", 2, 0),
        ("points+odd_one_out", 2, 1),
        ("shared_duos", 1, 1),  # Ana's word is the other team's, which is no match for hers.
    ]


def test_room_sizes_and_venues_are_compared_within_a_mode(store):
    played(store, "points", 4, "sun sun sun moon", venue="hot_seat")
    played(store, "points", 5, "sun sun cat dog cow", venue="room")
    assert rows(report(store, "rounds-to-match-by-size"), "room_size", "share_matched") == [(4, 0.75), (5, 0.4)]
    assert rows(report(store, "rounds-to-match-by-venue"), "venue", "matched") == [("hot_seat", 3), ("room", 2)]


def test_a_timed_out_turn_is_censored_at_its_own_timer(store):
    played(store, "points", 2, [("sun", 2), None], round_seconds=5)
    played(store, "points", 2, [("sun", 4.9), ("moon", 12.2)])
    frame = report(store, "seconds-to-answer")
    assert rows(frame, "seconds", "share_answered", "timed_out") == [(2, 0.25, 0), (5, 0.5, 1), (13, 1, 0)]
    assert frame["players"][0] == 2


def test_turns_seen_early_or_interrupted_are_counted_and_left_out(store):
    table = scripted("classic_pair", enrolled(store, 2), venue="hot_seat")
    table.do(c.Open(), c.StartTurn(0), c.Submit(0, "sun", 3000), c.StartTurn(1), c.Interrupt(1, "pause", 500))
    table.do(c.StartTurn(1), c.Submit(1, "moon", 9000), c.Reveal(), c.Open())
    table.do(c.StartTurn(0), c.Submit(0, "sky", 100), c.StartTurn(1), c.Submit(1, "sky", 100), c.Reveal())
    stored(store, table)
    assert rows(report(store, "seconds-to-answer"), "seconds", "answered") == [(3, 1)]
    assert rows(report(store, "turns-left-out"), "turns", "counted", "seen_early", "interrupted") == [(4, 1, 2, 1)]


def test_answer_times_of_every_mode_agree_with_scipy(store):
    for mode in MODES:
        for seed in range(2):
            stored_random_game(store, mode, seed)
    with Reader.of(store, Filters(proposals=True)) as reader:
        turns = reader.query("SELECT g.mode, seconds, answered FROM timed_turns JOIN compared_games g USING (game_key)")
    assert not turns["answered"].all()
    assert report(store, "turns-left-out", proposals=True)["counted"].sum() == turns.height
    for (mode,), curve in report(store, "seconds-to-answer", proposals=True).group_by("mode"):
        own = turns.filter(mode=mode)
        fitted = ecdf(CensoredData.right_censored(own["seconds"].to_numpy(), ~own["answered"].to_numpy()))
        expected = fitted.cdf.evaluate(curve["seconds"].to_numpy()).tolist()
        assert curve["share_answered"].to_list() == pytest.approx(expected)


def test_a_mode_has_the_same_colour_and_dash_whichever_others_are_drawn(store):
    played(store, "classic_pair", 2, "sun sun")
    played(store, "points", 3, "sun sun moon")

    def look_of_points(**filters):
        chart = report_named("rounds-to-match").chart(report(store, "rounds-to-match", **filters))
        encoding = chart.to_dict()["layer"][0]["encoding"]
        scales = [encoding[channel]["scale"] for channel in ("color", "strokeDash")]
        return [scale["range"][scale["domain"].index("Points (3 runs)")] for scale in scales]

    assert look_of_points() == look_of_points(modes=("points",))


def test_a_curve_runs_level_to_the_end_of_its_axis():
    quick = pl.DataFrame({"time": [1.0, 2.0], "share": [0.1, 0.2], "at_risk": [100, 90]})
    frames = [quick.with_columns(curve=pl.lit(name)) for name in "abc"]
    frames.append(pl.DataFrame({"time": 20.0, "share": 0.2, "at_risk": 80, "curve": "c"}))
    frame = pl.concat(frames).with_columns(low="share", high="share", cell=pl.lit(""))
    assert curve_chart(frame, range(3), "", "").data.filter(time=8)["curve", "share"].rows() == [("c", 0.2)]
