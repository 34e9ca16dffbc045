import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.registry import MODES, checked_settings
from meld_engine.steps import next_step
from meld_engine.views import view
from meld_engine.wording import with_names
from tests.support.games import NAMES, scripted
from tests.support.sentences import said


def why(events):
    return with_names(" ".join(next(event for event in events if isinstance(event, e.RoundRevealed)).why), NAMES)


def ending(table):
    result = table.state.result
    return result.outcome, result.reason, result.places


def test_c1_c2_c3_a1_a_pair_goes_from_a_seed_to_a_match_without_a_score():
    table = scripted("classic_pair")
    table.round("water", "boat")
    table.round("sail", "sail")
    seen = [played.round.opened.references for played in table.state.history]
    assert seen == [dict.fromkeys((0, 1), ("river",)), dict.fromkeys((0, 1), ("boat", "water"))]
    assert table.state.result == e.GameEnded("matched", "match", why="Matched in 2 Rounds.")


def test_t1_t2_t4_two_of_three_plays_on():
    table = scripted("triangles", 3)
    assert why(table.round("sea", "net", "sea")).startswith("Two of three! Ana and Cy")
    table.round("fish", "fish", "fish")
    assert table.state.history[1].round.opened.references[1] == ("net", "sea")
    assert table.state.result.outcome == "matched"


@pytest.mark.parametrize(
    ("mode", "allowed"),
    [("elimination", range(3, 11)), ("points", range(2, 11)), ("duos", (4, 6, 8, 10)), ("medium", range(2, 9))],
)
def test_a2_e1_p1_d1_player_counts(mode, allowed):
    for players in range(13):
        if players in allowed:
            assert checked_settings(mode, players, {})
        else:
            with pytest.raises(MeldError, match=f"needs .* players.*, not {players}"):
                checked_settings(mode, players, {})


@pytest.mark.parametrize(
    ("mode", "players", "settings", "message"),
    [
        ("points", 4, {"round_seconds": 4}, "from 5 to 120"),
        ("points", 4, {"target": True}, "whole number"),
        ("duos", 4, {"target": 31}, "from 1 to 30"),
        ("points", 4, {"ending": "never"}, "one of timer, target, both"),
        ("points", 4, {"timer": 5}, "no setting 'timer'"),
        ("points", 2, {"odd_one_out": "bonus"}, "at least 3"),
        ("duos", 4, {"odd_one_out": "bonus"}, "no setting 'odd_one_out'"),
    ],
)
def test_oo1_wrong_settings_are_explained(mode, players, settings, message):
    with pytest.raises(MeldError, match=message):
        checked_settings(mode, players, settings)


def test_set_up_warns_of_games_that_always_tie():
    cases = [(2, "off"), (3, "bonus"), (3, "replace"), (4, "bonus")]
    assert [bool(MODES["points"].warning(n, {"odd_one_out": kind})) for n, kind in cases] == [True, True, False, False]


@pytest.mark.parametrize(
    ("words", "references"),
    [
        (("water", "boat", "fish", "bank"), [("candle",)] * 4),
        (("water", "boat", "fish"), [("boat", "fish"), ("fish", "water"), ("boat", "water")]),
        (("water", "boat", None), [("boat", "candle"), ("candle", "water"), ("boat", "water")]),
        (("water", "boat"), [("boat", "water")] * 2),
    ],
)
def test_a4_p2_oo6_references_depend_on_the_number_of_players(words, references):
    table = scripted("points", len(words), odd_one_out="replace" if len(words) > 2 else "off")
    table.round(*words)
    assert list(table.do(c.Open())[0].references.values()) == references


@pytest.mark.parametrize(
    ("settings", "scores"),
    [
        ({}, (2, 2, 2, 1, 1, 0, 0)),
        ({"odd_one_out": "replace"}, (0, 0, 0, 0, 0, 1, 0)),
        ({"odd_one_out": "bonus"}, (2, 2, 2, 1, 1, 1, 0)),
        ({"odd_one_out": "replace", "lone_points": "group"}, (0, 0, 0, 0, 0, 2, 0)),
    ],
)
def test_a6_a7_p3_p7_oo2_oo3_oo4_oo5_scoring(settings, scores):
    table = scripted("points", 7, **settings)
    table.round("water", "water", "water", "boat", "boat", "fish", None)
    table.round("a", "b", "c", "d", "e", "f", "g")
    assert table.state.scores == scores


def test_p6_oo8_a_matched_word_is_used_up():
    table = scripted("points", 4, odd_one_out="bonus")
    table.round("water", "water", "boat", "fish")
    assert table.do(c.Open(), c.Submit(3, "water", 1))[-1].reason == "repeat"


@pytest.mark.parametrize(("buzzer", "scores"), [("void", (2, 1, 1, 0)), ("finish", (2, 3, 3, 2))])
def test_p4_the_round_at_the_buzzer(buzzer, scores):
    table = scripted("points", 4, game_minutes=1, buzzer=buzzer)
    table.round("water", "water", "boat", None)
    table.round("wax", "light", "wax", None)
    table.round(("rose", 12), "weed", "weed", "weed")
    assert table.state.scores == scores
    assert table.state.result or table.state.phase.kind == "sudden_death"


def tied_at_the_target(**settings):
    table = scripted("points", 4, ending="target", target=5, **settings)
    for word in ("water", "wax", "rose"):
        table.round(word, word, word, None)
    return table


def test_p5_a9_a8_oo7_sudden_death_replays_a_dead_heat_and_takes_the_earliest_shared_word():
    table = tied_at_the_target(odd_one_out="bonus", stalemate_cap=1)
    assert table.round(("snow", 2), ("snow", 2), "cold")[0].replay
    assert said(why(table.round(("ski", 1), ("ice", 3), ("ice", 2.6))), "Cy") == ["Cy", 0.4]
    assert ending(table) == ("won", "sudden_death", (2, 2, 1, 4))
    assert table.state.result.scores == (6, 6, 6, 0)


def test_a9_no_match_by_the_cap_is_a_draw():
    table = tied_at_the_target(stalemate_cap=1)
    table.round("snow", "cold", "ice")
    assert ending(table) == ("draw", "stalemate", (1, 1, 1, 4))


def test_a_points_leaver_keeps_their_score_but_cannot_win_a_tie():
    table = scripted("points", 3)
    table.round("water", "water", "boat")
    table.do(c.Leave(0))
    assert list(table.do(c.Open())[0].references) == [1, 2]
    table.do(c.Leave(2))
    assert ending(table) == ("won", "walkover", (2, 1, 3))


def test_e2_e3_e5_ten_players_go_10_8_6_4_2():
    table = scripted("elimination", 10)
    for word in ("water", "wax", "rose", "snow"):
        table.round(*[word] * len(table.state.phase.seats))
    phases = [(event.kind, len(event.seats), event.spots) for event in table.events if isinstance(event, e.PhaseBegan)]
    assert phases == [("stage", 10, 8), ("stage", 8, 6), ("stage", 6, 4), ("stage", 4, 2), ("final", 2, 1)]


def test_e4_e6_e7_e8_e10_a_whole_elimination():
    table = scripted("elimination", 4, stalemate_cap=1)
    events = table.round(("water", 1), ("water", 2), ("water", 2.4), "boat")
    assert said(why(events), "Ana", "Bo", "Cy") == ["Ana", "Bo", "Cy", "Ana", "Bo", 2, "Bo", 0.4]
    assert view(table.state, 2).reveals[0].words[3] == "boat"
    table.round("wax", "light")
    table.round("fire", "flame")
    assert table.round(("heat", 2), ("heat", 2))[0].replay
    table.do(c.Open())
    with pytest.raises(IllegalMove, match="not in this Round"):
        table.do(c.Submit(2, "warm", 1))
    table.do(c.Submit(0, "warm", 3000), c.Submit(1, "warm", 2999), c.Reveal())
    assert ending(table) == ("won", "final", (2, 1, 3, 3))


def test_e9_at_the_cap_matches_then_speed_then_lots_fill_the_spots():
    table = scripted("elimination", 6, stalemate_cap=1)
    events = table.round(None, None, None, ("boat", 1), ("water", 9), ("water", 8))
    assert events[0] == e.LotsDrawn(1, (0, 1, 2))
    assert events[1].safe == (5, 4, 3, 0)


def test_an_elimination_leaver_counts_toward_the_quota_and_a_finalist_wins_by_walkover():
    table = scripted("elimination", 4)
    table.do(c.Open(), c.Submit(0, "water", 1), c.Leave(0))
    assert table.state.phase.number == 1
    table.do(c.Leave(1))
    assert (table.state.phase.kind, table.state.phase.seats) == ("final", (2, 3))
    table.do(c.Leave(3))
    assert ending(table) == ("won", "walkover", (3, 3, 1, 2))


def test_a_safe_leaver_gives_their_spot_back():
    table = scripted("elimination", 5)
    table.round("water", "water", "a", "b", "c")
    table.do(c.Leave(0))
    assert table.round("sea", "sea", "d")[0].safe == (2, 3)
    assert table.state.eliminated == {0: 1, 4: 1}


@pytest.mark.parametrize("hide", [True, False])
def test_on_one_screen_words_that_are_the_next_prompt_stay_hidden_until_the_stage_is_over(hide):
    table = scripted("elimination", 3, venue="hot_seat", hide_reveals=hide)
    table.round("water", "boat", "fish")
    assert bool(view(table.state).reveals[0].words) != hide
    assert table.do(c.Open(), c.StartTurn(0))[-1].seen_early != hide
    table.do(c.Submit(0, "sea", 1), c.Submit(1, "sea", 2), c.Submit(2, "net", 3), c.Reveal())
    assert [len(shown.words) for shown in view(table.state).reveals] == [3, 3]


def test_who_goes_first_rotates():
    table, firsts = scripted("triangles", 3), []
    for words in ("abc", "def", "ghi"):
        table.do(c.Open())
        firsts.append(next_step(table.state).seats[0])
        table.do(*(c.Submit(seat, word, 1) for seat, word in enumerate(words)), c.Reveal())
    assert firsts == [0, 1, 2]


def test_d2_d3_d4_d5_teams_race_on_their_own_with_their_own_words():
    table = scripted("duos", 4)
    table.round("water", "boat")
    table.round("sail", "sail")
    table.round("water", "water", lane=1)
    assert [played.round.opened.seed for played in table.state.history] == ["river", None, "river"]
    assert table.do(c.Open(0))[0].references == dict.fromkeys((0, 1), ("candle",))
    assert table.do(c.Submit(0, "water", 1))[0].reason == "repeat"
    assert table.state.scores == (1, 1)


def test_d6_a_point_is_provisional_until_every_clock_has_passed_it():
    table = scripted("duos", 4, ending="target", target=1)
    table.round(("water", 1), ("water", 6))
    assert (view(table.state).settled_scores, next_step(table.state).lane) == ((0, 0), 1)
    table.round(("boat", 4), ("boat", 5), lane=1)
    assert e.RoundVoided(1, "after_end") in table.events
    assert (table.state.result.places, table.state.result.scores) == ((2, 1), (0, 1))


def test_d7_a_dead_heat_is_replayed_and_the_other_tied_team_stays_second():
    table = scripted("duos", 6, ending="target", target=1, stalemate_cap=1)
    for lane in range(3):
        table.round(("water", 1), ("water", 9), lane=lane)
    for lane, seconds in enumerate((3, 3, 4)):
        table.round(("wax", 1), ("wax", seconds), lane=lane)
    for lane in range(2):
        table.round("rose", "weed", lane=lane)
    assert ending(table) == ("draw", "stalemate", (1, 1, 2))


def test_a_duos_team_whose_player_leaves_keeps_its_points():
    table = scripted("duos", 4, ending="target", target=2)
    table.round("water", "water")
    table.do(c.Leave(1))
    table.round("boat", "boat", lane=1)
    table.round("wax", "wax", lane=1)
    assert (table.state.result.scores, table.state.result.places) == ((1, 2), (2, 1))


def test_duos_teams_that_match_at_the_very_opening_tie():
    table = scripted("duos", 4, ending="target", target=1)
    for lane in range(2):
        table.round(("water", 0), ("water", 0), lane=lane)
    assert [lane.phase.kind for lane in table.state.lanes] == ["sudden_death"] * 2


def test_a_duos_match_in_sudden_death_stands_if_its_team_then_leaves():
    table = scripted("duos", 6, ending="target", target=1)
    for lane in range(3):
        table.round(("water", 1), ("water", 1), lane=lane)
    for lane in range(2):
        table.round(("wax", 1), ("wax", 1 + lane), lane=lane)
    table.do(c.Leave(0))
    table.round(("wax", 1), ("wax", 5), lane=2)
    assert ending(table) == ("won", "sudden_death", (1, 2, 2))


def test_a_theme_of_none_is_no_theme():
    assert checked_settings("classic_pair", 2, {"theme": "None"})["theme"] is None


def test_e4_the_reveal_names_each_match_group_and_who_claimed_a_spot():
    table = scripted("elimination", 6, quota=1)
    events = table.round("sun", "sun", "sky", "sky", "cat", "dog")
    assert said(why(events), "Ana", "Bo", "Cy", "Dee") == ["Ana", "Bo", "Cy", "Dee", 4, 1]
