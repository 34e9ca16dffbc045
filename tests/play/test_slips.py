"""Slips through the screens: writing, typing, refusals, corrections, the order, and a restart."""

from statistics import fmean

import pytest

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_lab.play.chat import words_in_chat
from meld_lab.play.desk import GameSetup, Showing
from meld_lab.screens.parts import Message
from meld_lab.simulation.table_time import ASSUMED, measured_pace, sample_games, seconds_taken
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled

WORDS = ["quince", "quince", "walrus", "tundra", "sonnet"]


def begin(lab, mode, players, **settings):
    game = lab.desk.start(GameSetup(mode, settings), enrolled(lab.store, players), "slips")
    lab.desk.show(Showing("game", game.row.id))
    lab.laptop.do("next")
    return game


def typed(lab, *words):
    if lab.laptop.screen.template == "slips_writing":
        lab.laptop.do("all_in")
    for word in words:
        lab.laptop.do("slip", word)
    return lab.laptop


def test_a_round_is_on_the_clock_until_all_are_in_and_its_words_stay_hidden_until_the_reveal(lab):
    game = begin(lab, "points", 4)
    seed = game.state.lanes[0].round.opened.seed
    assert seed in lab.laptop.text and seed in lab.window.text
    assert lab.window.screen.timer.limit_ms == 20_000
    lab.wait(7)
    lab.laptop.do("all_in")
    lab.wait(30)
    assert lab.laptop.screen.body.display.ms_left == 293_000
    typed(lab, *WORDS[:4])
    assert not any(word in seat.screen.html() for word in WORDS for seat in (lab.laptop, lab.window))
    lab.laptop.do("reveal")
    assert "walrus" in lab.window.text
    assert (game.state.scores, game.state.history[0].reveal.length_ms) == ((1, 1, 0, 0), 7000)
    assert Reader.of(lab.store, Filters()).connection.sql(
        "SELECT count(*), count(ms) FROM fact_submissions"
    ).fetchall() == [(4, 0)]
    assert lab.store.fetch("SELECT count(*) FROM fact_times") == [(0,)]


def test_the_round_timer_and_the_buzzer_end_the_writing(lab):
    game = begin(lab, "points", 3, round_seconds=45, game_minutes=1)
    lab.laptop.do("time_out")
    assert lab.laptop.screen.template == "slips_writing"
    lab.wait(45)
    lab.laptop.do("time_out")
    typed(lab, "quince", "quince", "-").do("reveal").do("next")
    assert lab.laptop.screen.timer.limit_ms == 11_000
    lab.wait(11)
    lab.laptop.do("time_out")
    assert [each.reason for each in lab.logged(game, e.RoundVoided)] == ["buzzer"]


def test_a_refused_word_is_asked_for_last_so_that_the_next_slip_goes_to_its_own_player(lab):
    game = begin(lab, "points", 4)
    typed(lab, "quince", "r2d2", "walrus")
    assert (lab.laptop.screen.body.seat, lab.laptop.screen.body.refused) == (3, (1,))
    typed(lab, "tundra")
    assert lab.laptop.screen.body.seat == 1 and "letters only" in lab.laptop.text
    typed(lab, "quince").do("reveal")
    assert game.state.history[0].round.words == {0: "quince", 1: "quince", 2: "walrus", 3: "tundra"}


def test_a_word_sent_before_its_screen_arrives_counts(lab):
    game = begin(lab, "points", 3)
    key = typed(lab).screen.key
    for number, word in enumerate([*WORDS[:3], "extra"]):
        lab.hub.act(lab.laptop.viewer, Message(number, "tab", key, "slip", {"value": word}))
    assert list(game.state.lanes[0].round.words.values()) == WORDS[:3]


def test_the_facilitator_allows_a_word_that_fits_the_theme(lab):
    game = begin(lab, "classic_pair", 2, theme="animals")
    typed(lab, "spreadsheet", "walrus").do("allow").do("reveal")
    assert game.state.history[0].round.words == {0: "spreadsheet", 1: "walrus"}


def test_classic_waits_for_every_word(lab):
    game = begin(lab, "triangles", 3)
    typed(lab, "-", "quince:", "walrus", "tundra")  # A wrong entry moves no later word to another player.
    with pytest.raises(MeldError, match="no Round Timer"):
        typed(lab, "-")
    assert game.state.lanes[0].round.words == {0: "tundra", 2: "walrus"}


def test_a_practice_round_can_be_corrected(lab):
    game = lab.desk.start(GameSetup("points"), enrolled(lab.store, 2), "slips")
    lab.desk.show(Showing("game", game.row.id))
    lab.laptop.do("practise")
    typed(lab, "quince", "qunice").do("reveal").do("correct")
    lab.wait(0.25)
    lab.laptop.do("mistyped", 1).do("slip", "quince").do("reveal")
    assert lab.desk.practice.state.scores == (1, 1)


def test_a_typo_is_corrected_before_the_reveal_or_after_it_but_not_in_the_next_round(lab):
    game = begin(lab, "points", 3)
    typed(lab, "quince", "-", "walrsu").do("correct").do("mistyped", 2)
    typed(lab, "walrus").do("reveal")
    assert game.state.scores == (0, 0, 0)
    lab.laptop.do("correct").do("mistyped", 1)
    typed(lab, "quince").do("reveal")
    assert (game.state.scores, len(game.state.history)) == ((1, 1, 0), 1)
    rows = Reader.of(lab.store, Filters()).connection.sql(
        "SELECT seat, word FROM fact_submissions WHERE status != 'retyped'"
    )
    assert sorted(rows.fetchall()) == [(0, "quince"), (1, "quince"), (2, "walrus")]
    assert "correct" not in lab.laptop.do("next").screen.actions


def test_three_players_are_told_whose_words_they_bridge(lab):
    begin(lab, "points", 3)
    typed(lab, *WORDS[2:]).do("reveal").do("next")
    shown = [(each.prompt.references, each.whose) for each in lab.window.screen.body.bridges]
    assert shown == [(("sonnet", "tundra"), (1, 2)), (("sonnet", "walrus"), (0, 2)), (("tundra", "walrus"), (0, 1))]


def test_the_order_decides_the_final_and_is_stored_and_a_rematch_uses_slips_too(lab):
    game = begin(lab, "elimination", 3)
    typed(lab, *WORDS[:3]).do("reveal").do("next")
    assert typed(lab, "tundra", "tundra").screen.body.seats == (0, 1)
    lab.laptop.do("next_down", 0).do("back").do("next_down", 1).do("reveal").do("next")
    assert game.state.result.places == (2, 1, 3)
    ordered = Reader.of(lab.store, Filters()).connection.sql(
        "SELECT seat, slip_order FROM fact_submissions WHERE slip_order > 0"
    )
    assert ordered.fetchall() == [(1, 1)]
    lab.laptop.do("ratings")
    assert lab.laptop.screen.template == "rating"
    lab.laptop.do("stop_rating").do("rematch")
    assert lab.desk.shown_game().state.setup.venue == "slips"


def test_a_killed_app_comes_back_with_the_words_typed_so_far(lab):
    begin(lab, "points", 4)
    lab.wait(5)
    lab.restart()
    assert lab.laptop.screen.template == "paused"
    lab.laptop.do("resume")
    typed(lab, *WORDS[:2])
    lab.restart()
    assert lab.laptop.screen.body.seat == 2
    typed(lab, *WORDS[2:4]).do("reveal")
    assert lab.desk.shown_game().state.scores == (1, 1, 0, 0)


def test_a_pasted_chat_gives_the_words_of_those_that_it_names(lab):
    game = begin(lab, "points", 4)
    typed(lab, "Dee: quince\nHost: hurry up\nbo: walrus")
    with pytest.raises(MeldError, match="Ana: kettle"):
        typed(lab, "Zed: tundra\nDee: sonnet")
    typed(lab, "quince", "Cy: -").do("reveal")
    assert game.state.history[0].round.words == {0: "quince", 1: "walrus", 3: "quince"}


@pytest.mark.parametrize(
    "chat",
    [
        "Ana: kettle\nAna B: pot",
        "ana b:pot\r\n\r\nANA : cup\r\nAna: kettle",
        "19:02:11 From Ana to Bo (Direct Message): kettle\n19:02:15 From Ana B to Bo (Direct Message): pot",
        "2027-01-02 19:02:11 From Ana Lopez to Bo (direct message):\n\tkettle\n19:02:15 From Ana B to Me:\n\tpot",
        "[7:02 PM] Ana: kettle\n[7:02 PM] Zed to Bo: hello\n[7:03 PM] Ana B: pot",
        "Ana\n7:02 PM\nkettle\nZed\n7:02 PM\nhello\nAna B\n7:03 PM\npot",
    ],
)
def test_chats_are_read_as_calls_write_them(chat):
    assert words_in_chat(chat, ["Ana", "Bo", "Ana B"]) == {0: "kettle", 2: "pot"}


def test_eight_take_at_most_half_as_long_with_slips_as_on_one_keyboard():
    games = sample_games("points", 8, {})
    rounds = [played.round for game in games for played in game.history]
    keys = fmean(
        2 + sum(len(word) + 1 for word in each.words.values()) + len(each.turns) - len(each.words) for each in rounds
    )
    assert keys / 5 <= 8 * ASSUMED.typing
    slips, keyboard = (fmean(seconds_taken(game, venue, ASSUMED) for game in games) for venue in ("slips", "hot_seat"))
    assert slips / keyboard < 0.5


def test_the_lab_measures_how_long_slips_take_to_type(lab):
    begin(lab, "points", 10)
    for words in ("ant", "bee", "cod"):
        typed(lab, "\n".join(f"{name}: {words}{'x' * seat}" for seat, name in enumerate(lab.desk.shown_game().names)))
        lab.laptop.do("reveal").do("next")
    with lab.store.transaction() as tx:  # Each Round: 10 s of writing, 20 of typing, 5 of reading.
        tx.duck.execute("""UPDATE events SET wall_time = TIMESTAMP '2026-01-01' + to_seconds(
            35 * (payload ->> 'round')::INT
            + CASE type WHEN 'round_opened' THEN 0 WHEN 'slips_collected' THEN 10 ELSE 30 END
        ) WHERE (payload ->> 'round') NOTNULL""")
    with lab.store.cursor() as cursor:
        pace = measured_pace(cursor)
    assert (pace.slips, pace.typing, pace.reading_slips, pace.hand_overs) == (30, 2, 5, 0)
