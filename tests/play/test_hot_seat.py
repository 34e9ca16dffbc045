import random

import pytest

from meld_engine import events as e
from meld_engine.commands import Open
from meld_engine.decide import decide
from meld_engine.registry import MODES
from meld_engine.steps import next_step
from meld_lab.play.desk import GameSetup, people_of, setup_of
from meld_lab.store import experiments, log, presets
from meld_lab.store.roster import names_of
from meld_lab.store.word_filter import change_filter
from meld_lab.words.themes import theme
from tests.support.games import answer, command_for, enrolled


def test_the_browsers_timestamp_counts_within_what_the_servers_clock_allows(lab):
    game = lab.start("points", 3)
    lab.laptop.do("next")
    for claimed, word in ((4200, "waters"), (9000, "boats"), (0, "fishes")):
        lab.wait(30)  # Passing the laptop costs nothing.
        lab.laptop.do("ready")
        lab.wait(5)
        lab.laptop.do("word", word, claimed)
    assert [event.ms for event in lab.logged(game, e.WordAccepted)] == [4200, 5000, 3000]


def test_a_pause_hides_the_prompt_and_stops_the_clock_even_over_a_restart(lab):
    game = lab.start("points", 2)
    lab.laptop.do("next").do("ready")
    seed = game.state.lanes[0].round.opened.seed
    lab.wait(7)
    lab.laptop.do("pause")
    assert f">{seed}<" not in lab.laptop.screen.html()
    lab.wait(100)
    lab.restart()
    lab.laptop.do("resume").do("ready")
    lab.wait(1)
    assert lab.laptop.screen.timer.elapsed_ms == 8000
    assert lab.logged(game, e.TurnInterrupted) == [e.TurnInterrupted(1, 0, "pause", 7000)]


def test_a_turn_cut_off_by_a_restart_is_offered_again(lab):
    game = lab.start("points", 2)
    lab.laptop.do("next").do("ready").do("word", "waters").do("ready")
    lab.wait(15)
    lab.restart()
    assert "Pass the laptop to Bo" in lab.laptop.text
    assert lab.laptop.do("ready").screen.timer.elapsed_ms == 0
    assert lab.logged(game, e.TurnInterrupted) == [e.TurnInterrupted(1, 1, "restart", 0)]


def test_a_browser_cannot_end_a_turn_before_its_time(lab):
    game = lab.start("points", 2)
    lab.laptop.do("next").do("ready").do("time_out")
    assert not lab.logged(game, e.TurnMissed)
    lab.wait(20)
    lab.laptop.do("time_out")
    assert lab.logged(game, e.TurnMissed) == [e.TurnMissed(1, 0, 20_000)]


def test_next_players_are_those_who_have_waited_longest_and_the_log_says_what_followed_what(lab):
    enrolled(lab.store, 5)
    first, seated = lab.start("classic_pair", 2), []
    for action in ("rematch", "next_players", "next_players"):
        lab.laptop.do("end").do(action)
        setup = lab.desk.game(lab.desk.showing.name).state.setup
        seated.append((setup.follows_as, names_of(lab.store, setup.players), setup.follows == first.row.id))
    assert seated == [
        ("rematch", ["Ana", "Bo"], True),
        ("next_players", ["Cy", "Dee"], False),
        ("next_players", ["Eli", "Ana"], False),
    ]


def test_a_game_set_aside_stops_its_clock_and_can_be_found_again(lab):
    game = lab.start("points", 2)
    lab.laptop.do("next").do("ready").do("close")
    assert (lab.desk.showing, game.state.paused) == (None, True)
    assert lab.desk.set_aside() == [(game.row.id, "points", ["Ana", "Bo"])]


def test_ratings_and_notes_are_stored_and_the_room_sees_no_rating(lab):
    game = lab.start("classic_pair", 2)
    lab.laptop.do("next").do("ready").do("word", "same").do("ready").do("word", "same").do("reveal").do("next")
    lab.laptop.do("ratings").do("rate", 5).do("rate", 4)
    assert lab.window.screen.template == "end"
    lab.laptop.do("rate", 3).do("skip").do("note", "Fuck, that was quick")
    cursor = lab.store.cursor()
    assert cursor.sql("SELECT player_id, fun, fairness, pace FROM ratings").fetchall() == [
        (people_of(game)[0], 5, 4, 3)
    ]
    assert cursor.sql("SELECT game_id, text FROM notes").fetchall() == [(game.row.id, "Fuck, that was quick")]


def test_u3_the_facilitators_filter_words_apply_to_a_game_in_play(lab):
    lab.start("classic_pair", 2)
    change_filter(lab.store, ["Broccoli"], [])
    lab.desk.refresh()
    assert "not allowed" in lab.laptop.do("next").do("ready").do("word", "broccoli").text


def test_an_ab_comparison_picks_the_settings_and_a_rematch_plays_the_other_arm(lab):
    arms = [
        presets.save_preset(lab.store, "points", f"{seconds} s", {"round_seconds": seconds}) for seconds in (10, 30)
    ]
    experiments.start_experiment(lab.store, *arms)
    first = lab.desk.start(GameSetup("points", experiment=True), enrolled(lab.store, 3))
    while step := next_step(first.state):
        first.do(command_for(first.state, step, 0))
    games = [first, lab.desk.start(setup_of(first), people_of(first), follows=first)]
    assert [(game.row.arm, game.row.preset, game.state.limit_ms) for game in games] == [
        ("a", "10 s", 10_000),
        ("b", "30 s", 30_000),
    ]


def test_c4_t3_ai_seats_are_announced_obey_the_rules_and_vary_their_timestamps(lab):
    game = lab.start("points", 1, ai=3, theme="the ocean", blackout=True, round_seconds=8, game_minutes=2)
    assert "AI plays as AI 1, AI 2 and AI 3" in lab.laptop.text
    for _ in range(5):
        lab.laptop.do("next").do("ready")
        lab.wait(8)
        lab.laptop.do("time_out").do("reveal")
    words = lab.logged(game, e.WordAccepted)
    assert len(words) == 15 and not lab.logged(game, e.WordRefused)
    assert all(theme("the ocean").fits(event.word) and event.ms < 8000 for event in words)
    assert len({event.ms for event in words}) > 10


@pytest.mark.parametrize("mode", MODES)
def test_any_game_can_be_played_through_its_screens_and_the_room_window_never_shows_a_prompt(lab, mode):
    chance = random.Random(mode)
    short = {"game_minutes": 1, "stalemate_cap": 2} if mode in ("points", "duos", "shared_duos") else {}
    game = lab.start(
        mode, min(4, MODES[mode].players[-1]), **short, **({"twist": "one_circuit"} if mode == "medium" else {})
    )
    while (screen := lab.laptop.screen).template != "end":
        window = lab.window.screen
        assert window.template not in ("prompt", "hand") and not window.actions
        assert "<input" not in window.html()
        if screen.template == "prompt":
            command = answer(game.state, screen.body.prompt.seat, 1)
            lab.wait(20 if not hasattr(command, "text") else 4)
            lab.laptop.do(
                *(
                    ["word", command.text, command.ms]
                    if hasattr(command, "text")
                    else [{"time_out", "pass"}.intersection(screen.actions).pop()]
                )
            )
        elif screen.template == "hand":
            lab.laptop.do("card", chance.choice(screen.body.display.view.hand))
        else:
            lab.laptop.do(next(iter(screen.actions)), "different")
    assert game.state.result.outcome != "unfinished"
    assert lab.window.screen.template == "end"


def test_ai_seats_answer_in_the_commit_that_opens_their_round(lab):
    game = lab.start("triangles", 1, ai=2)
    lab.laptop.do("next")
    assert game.state.lanes[0].round.waiting == (0,)


def test_an_ai_seat_that_a_stored_game_still_waits_for_answers_when_it_is_loaded(lab):
    game = lab.start("classic_pair", 1, ai=1)
    log.append(lab.store, game.row.key, game.logged, decide(game.state, Open(), game.supply))
    lab.restart()
    assert lab.desk.game(game.row.id).state.lanes[0].round.waiting == (0,)


@pytest.mark.parametrize(("twist", "following"), [("none", "hand_over"), ("random_opening", "cards")])
def test_medium_is_introduced_until_a_player_has_played_a_card(lab, twist, following):
    lab.start("medium", 3, twist=twist)
    assert lab.laptop.screen.template == "intro"
    lab.laptop.do("next").do("ready").do("card", lab.laptop.screen.body.display.view.hand[0])
    lab.restart()
    assert lab.laptop.screen.template == following
