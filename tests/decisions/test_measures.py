"""Each card's SQL, on games small enough to work out by hand."""

import pytest

from meld_engine import commands as c
from tests.decisions.evenings import board_of, fresh, group, observed, played, rate, spelled
from tests.support.games import Table, stored


def test_a_timer_is_judged_from_longer_ones_and_from_undisturbed_turns_only(store):
    players = group(store, 1)
    table = Table("points", players, round_seconds=10)
    table.round((fresh(), 4.999), (fresh(), 5), (fresh(), 9), None)
    table.do(c.Open(), c.Interrupt(0, "pause"), c.Miss(0), *(c.Submit(seat, fresh(), 1000) for seat in (1, 2, 3)))
    table.do(c.Reveal())
    stored(store, table)
    rows = observed(store, "round_timer", "value", "count", "total", ladder=[5, 20])
    sums = {value: [sum(row[n] for row in rows if row[0] == value) for n in (1, 2)] for value, *_ in rows}
    assert sums == {5: [7, 3], 10: [7, 1]}


def test_game_length_counts_from_the_last_change_of_lead(store):
    # With a miss, a Round and its pause take 24 seconds: Reveals come at 0:20, 0:44, 1:08, 1:32 and 1:56.
    rounds = ("aab-", "abb-", "aba-", "aba-", "abc-")
    played(store, "points", group(store, 1), *rounds, then=[c.End()], game_minutes=3)
    table = Table("points", group(store, 2), game_minutes=2)
    for pattern in ("aab-", "abb-", "aba-", "aa-b", "a-ba"):
        table.round(*spelled(pattern))
    assert table.state.result.scores == (4, 3, 2, 1)
    stored(store, table)
    rows = observed(store, "game_length", "played", "value", "total", ladder=[1, 2, 3])
    # Seat 1 leads from 0:44. Then all is level, until seat 0 is alone in front at 1:56. The first game stopped early.
    assert rows == [(2, 1, pytest.approx(16 / 60)), (2, 2, pytest.approx(4 / 60)), (3, 1, pytest.approx(16 / 60))]


def test_a_target_is_never_judged_from_a_lower_one_and_short_games_are_censored(store):
    played(store, "points", group(store, 1), "aaaa", "aaaa", ending="target", target=6)  # 3 points at 0:04 and 0:12
    played(store, "points", group(store, 2), "aaaa", then=[c.End()])
    rows = observed(store, "target", "value", "total", "done", modes=["points"], ladder=[3, 12])
    seconds = [(value, round(minutes * 60), done) for value, minutes, done in rows]
    assert seconds == [(3, 4, 1), (3, 4, 1), (6, 4, 0.5), (6, 12, 1), (12, 4, 0.25)]


def test_the_quota_is_judged_by_the_stages_alone(store):
    played(store, "elimination", group(store, 1), "abcd", "aabc", "ab", "aa")
    played(store, "elimination", group(store, 2), "aaab", then=[c.End()], quota=1)
    assert observed(store, "quota", "value", "total", "done") == [(1, 4 / 60, 0.5), (2, 12 / 60, 1)]


def test_stalemates_count_at_each_lower_cap_and_a_broken_off_stage_by_its_chance(store):
    players = group(store, 1)
    played(store, "elimination", players, "abcd", "abcd", stalemate_cap=2)  # Ends on speed.
    played(store, "elimination", players, "abcd", "aabc", stalemate_cap=2)  # Matched in the capping Round.
    played(store, "elimination", players, "aabc", stalemate_cap=2)
    played(store, "elimination", players, "abcd", then=[c.End()], stalemate_cap=2)
    rows = observed(store, "stalemate_cap", "value", "game_key", "total", ladder=[1, 8])
    assert [total for value, _, total in rows if value == 1] == [1, 1, 0, 1]
    assert [total for value, _, total in rows if value == 2] == [1, 0, 0, 0.5]
    assert len(rows) == 8


def test_a_drawn_sudden_death_is_a_stalemate(store):
    settings = {"ending": "target", "target": 5, "stalemate_cap": 1}
    played(store, "points", group(store, 1), *["aabc"] * 5, "ab", **settings)
    played(store, "points", group(store, 2), *["aabc"] * 5, "aa", **settings)
    assert observed(store, "stalemate_cap", "game_key", "total", ladder=[1]) == [(1, 1), (2, 0)]


def test_usual_speed_comes_from_outside_the_final(store):
    for number, final_seconds in enumerate([(1, 2), (19, 2)]):
        table = Table("elimination", group(store, number))
        table.round(*spelled("aabc"))
        table.round(*zip(spelled("aa"), final_seconds, strict=True))
        stored(store, table)
    played(store, "elimination", group(store, 2), "aabc", then=[c.Leave(1)])
    assert observed(store, "final", "game_key", "total") == [(1, 1), (2, 0)]


def test_accents_and_theme_refusals(store):
    table = Table("classic_pair", group(store, 1, 2))
    for answers in [("zqcafé", "zqcafe"), ("naïve", "zqb"), ("कल", "काल"), ("zqc", "zqd")]:
        table.round(*answers)
    stored(store, table)
    assert observed(store, "accents", "count", "total", "aside") == [(4, 1, 2)]

    table = Table("classic_pair", group(store, 1, 2), theme="food")
    table.supply.fits = lambda word, theme: word != "zqmisfit"
    table.do(c.Open(), c.Submit(0, "zqmisfit", 1), c.Overrule(0), c.Submit(1, "zqfits", 1), c.Reveal())
    stored(store, table)
    assert observed(store, "theme", "count", "total", "aside") == [(1, 0, 0), (1, 1, 1)]


def test_a_spectator_who_goes_home_is_no_leaver(store):
    players = group(store, 1)
    for then in ([c.Leave(3)], [c.Leave(1)]):
        rate(store, played(store, "elimination", players, "aabc", then=then), players[:2], fairness=3)
    assert observed(store, "leavers", "game_key", "first") == [(1, False), (1, False), (2, True)]


def test_the_voided_round_is_scored_by_the_engine_where_everyone_answered(store):
    for number, last in enumerate(["abbc", "aabc", "abcd", None]):
        table = Table("points", group(store, number), game_minutes=1)
        table.round(*spelled("aab-"))
        table.round(*spelled("aba-"))
        if last:  # From 2, 1, 1, 0. It opens at 0:48, and its words come at 1:03.
            table.round(*((word, 15) for word in spelled(last)))
        else:
            table.do(c.Open(), c.Reveal(waited_ms=12_000))
        stored(store, table)
    finding = board_of(store).finding("buzzer")
    assert finding.evidence.count_text == "1 of 3 games, 3 groups"
    assert "1 game cannot tell" in finding.remarks[0]
