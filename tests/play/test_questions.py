"""The designer's own questions, comments, tagged notes and consent, on the screens of play."""

from datetime import timedelta

import pytest

from meld_engine.errors import MeldError
from meld_lab.screens import ratings
from meld_lab.screens.parts import Message
from meld_lab.store import feedback, housekeeping, questions, roster, roster_records
from tests.play.test_ratings import finished_in_a_room, finished_on_one_keyboard, marks
from tests.play.test_screens import in_a_room, play_round
from tests.support.exchange import rows

ANSWERS = """SELECT name, text, game_id NOTNULL, value FROM answers JOIN players ON players.id = player_id
    JOIN questions ON questions.id = question_id ORDER BY ALL"""
COMMENTS = "SELECT name, text, game_id NOTNULL FROM comments JOIN players ON players.id = player_id ORDER BY ALL"


def ask_which(store, after, text="Which?", mode=None):
    return questions.add_question(store, text, "choice", ["Short", "<b>Long</b>"], after, mode)


def rate_all(seat, mark=4):
    return seat.do("rate", mark).do("rate", mark).do("rate", mark)


def test_questions_follow_the_ratings_of_their_own_mode_and_back_corrects_them(lab):
    ask_which(lab.store, "game")
    ask_which(lab.store, "game", "Only for Duos?", "duos")
    questions.add_question(lab.store, "Clear?", "scale", ["Murky", "Crystal"], "game", "classic_pair")
    game = finished_on_one_keyboard(lab)
    rate_all(lab.laptop.do("ratings"))
    assert "Question 4 of 5" in lab.laptop.text and "&lt;b&gt;Long" in lab.laptop.screen.html()
    with pytest.raises(MeldError, match="from 1 to 2"):
        lab.laptop.do("rate", 3)
    assert "1: Murky · 5: Crystal" in lab.laptop.do("rate", 1).text
    assert "chosen" not in lab.laptop.do("back").screen.html()
    rate_all(lab.laptop.do("rate", 2).do("rate", 5)).do("rate", 1).do("back").do("pass").do("rate", 3)
    assert lab.laptop.screen.template == "end" and len(marks(lab, game)) == 2
    assert rows(lab.store, ANSWERS) == [
        ("Ana", "Clear?", True, 5),
        ("Ana", "Which?", True, 2),
        ("Bo", "Clear?", True, 3),
    ]


def test_a_press_counts_once_and_a_changed_list_of_questions_moves_nobodys_place(lab):
    first, second = ask_which(lab.store, "game"), ask_which(lab.store, "game", "And now?")
    finished_on_one_keyboard(lab)
    rate_all(lab.laptop.do("ratings"))
    press = {"key": lab.laptop.screen.key, "action": "rate", "values": {"value": "2"}}
    for _ in range(2):
        lab.hub.act(lab.laptop.viewer, Message(**press))
    assert rows(lab.store, ANSWERS) == [("Ana", "Which?", True, 2)]
    questions.set_active(lab.store, first.id, False)
    lab.restart()
    assert "Ana And now?" in lab.laptop.text
    questions.delete_question(lab.store, second.id)
    assert "Question 1 of 3 Bo How much fun" in lab.laptop.text


def test_a_comment_costs_no_press_unless_wanted_and_a_shared_screen_never_shows_it(lab):
    game = finished_on_one_keyboard(lab)
    lab.laptop.do("ratings").do("rate", 5).do("write_comment")
    with pytest.raises(MeldError, match="at most 500"):
        lab.laptop.do("comment", text="x" * 501)
    assert "Ana How fair" in lab.laptop.do("comment", text=" Too  quiet ").text
    assert "replaces your earlier comment" in lab.laptop.do("write_comment").text
    assert "quiet" not in lab.laptop.screen.html() + lab.window.screen.html()
    lab.laptop.do("comment", text="").do("rate", 5).do("rate", 5).do("write_comment").do("no_comment")
    assert rate_all(lab.laptop).screen.template == "end" and len(marks(lab, game)) == 2
    assert rows(lab.store, COMMENTS) == [("Ana", "Too quiet", True)]


def test_the_evenings_questions_go_to_all_who_played_and_a_second_round_replaces_the_first(lab):
    ask_which(lab.store, "evening")
    lab.start("classic_pair", ["Cy", "Ana"])
    play_round(lab, "zebras", "zebras")
    finished_on_one_keyboard(lab)
    lab.laptop.do("ratings").do("skip").do("skip")
    assert "Question 1 of 2 Ana Which?" in lab.laptop.do("evening").text and "back" not in lab.laptop.screen.actions
    lab.laptop.do("rate", 1).do("comment", text="Lovely").do("back").do("no_comment").do("skip")
    assert "Cy Which?" in lab.laptop.text
    assert "about the evening again" in lab.laptop.do("rate", 2).do("no_comment").text
    lab.laptop.do("evening").do("rate", 2).do("stop_rating")
    assert rows(lab.store, ANSWERS) == [("Ana", "Which?", False, 2), ("Cy", "Which?", False, 2)]
    assert rows(lab.store, COMMENTS) == [("Ana", "Lovely", False)]


def test_after_midnight_the_whole_evening_is_asked_and_answers_are_filed_under_its_day(lab):
    first = lab.start("classic_pair", ["Cy", "Ana"])
    play_round(lab, "zebras", "zebras")
    yesterday = first.row.day - timedelta(days=1)
    with lab.store.transaction() as tx:
        tx.duck.execute("UPDATE games SET day = $1, evening = $1", [yesterday])
    finished_on_one_keyboard(lab)
    lab.laptop.do("evening")
    for _ in range(3):
        lab.laptop.do("comment", text="Late")
    said = rows(lab.store, "SELECT name, day FROM comments JOIN players ON players.id = player_id ORDER BY name")
    assert said == [(name, yesterday) for name in ("Ana", "Bo", "Cy")]


def test_whoever_played_after_midnight_is_not_asked_about_the_next_evening(lab):
    for names in (["Cy", "Dee"], ["Eli", "Fay"]):
        lab.start("classic_pair", names)
        play_round(lab, "zebras", "zebras")
    with lab.store.transaction() as tx:
        tx.duck.execute(
            "UPDATE games SET started_at = started_at - INTERVAL 20 HOUR, day = day - (key = 1)::INTEGER, "
            "evening = day - 1"
        )
    finished_on_one_keyboard(lab)
    lab.laptop.do("evening")
    assert roster.names_of(lab.store, [form.player_id for form in feedback.forms(lab.store)]) == ["Ana", "Bo"]


def test_an_unfinished_form_on_the_evening_does_not_return_on_the_next(lab):
    first = finished_on_one_keyboard(lab)
    lab.laptop.do("evening").do("close")
    housekeeping.move_games(lab.store, [first.row.id], first.row.day - timedelta(days=7))
    finished_on_one_keyboard(lab)
    assert lab.laptop.screen.template == "end"


def test_the_evenings_questions_can_be_asked_from_another_page_but_not_over_a_game(lab):
    finished_on_one_keyboard(lab)
    lab.start("points", 3)
    with pytest.raises(MeldError, match="Finish the game first"):
        ratings.ask_about_the_evening(lab.rooms)
    lab.laptop.do("close")
    lab.restart()
    ratings.ask_about_the_evening(lab.rooms)
    assert "Ana Anything to tell the designer?" in lab.laptop.text


def test_phones_answer_for_the_game_and_the_evening_and_can_change_what_they_said(lab):
    ask_which(lab.store, "game")
    ask_which(lab.store, "evening", "Again?")
    _, (ana, bo, _) = finished_in_a_room(lab)
    lab.laptop.do("ratings").do("evening")
    rate_all(ana).do("rate", 1).do("rate", 2).do("comment", text='"Fun"')
    assert "Again?" in bo.do("skip").text
    assert "Still rating: Bo and Cy . Finished rating: Ana ." in lab.laptop.text
    assert ana.do("write_comment").do("comment", text="Fast").screen.template == "end"
    assert rows(lab.store, COMMENTS) == [("Ana", '"Fun"', False), ("Ana", "Fast", True)]
    assert 'chosen" data-action="rate" data-value="2"' in ana.do("evening").screen.html()
    assert 'value="&#34;Fun&#34;"' in ana.do("rate", 1).screen.html()
    ana.do("comment", text="")
    assert rows(lab.store, ANSWERS) == [("Ana", "Again?", False, 1), ("Ana", "Which?", True, 1)]
    assert rows(lab.store, COMMENTS) == [("Ana", "Fast", True)]


def test_someone_without_consent_is_asked_nothing(lab):
    game, (ana, bo, cy) = finished_in_a_room(lab)
    players = game.state.setup.players
    roster_records.record(lab.store, "consent", {players[0]: False, players[1]: True})
    lab.laptop.do("ratings").do("evening")
    assert [each.screen.template for each in (ana, bo, cy)] == ["end", "rating", "rating"]
    assert not {"ratings", "evening", "write_comment"} & set(ana.screen.actions)
    roster_records.record(lab.store, "consent", {players[1]: False})
    assert bo.screen.template == "end"


def test_a_note_keeps_its_tag_and_the_round_in_which_it_was_begun(lab):
    game, phones = in_a_room(lab, "points", 3)
    begun = lab.laptop.screen.controls.note_about
    for phone, word in zip(phones, ("zebras", "lions", "tigers"), strict=True):
        phone.do("word", word)
    lab.wait(0.5)
    assert (lab.laptop.screen.template, lab.laptop.screen.controls.note_about) == ("reveal", begun)
    lab.wait(6)
    lab.laptop.do("note", "A pause", tag="confusion", about=begun)
    lab.laptop.do("note", "Now", about=lab.laptop.screen.controls.note_about)
    with pytest.raises(MeldError, match="tag is one of"):
        lab.laptop.do("note", "Odd", tag="other")
    lab.laptop.do("end")
    lab.laptop.do("note", "Overall", about=lab.laptop.screen.controls.note_about)
    found = [(note.game_id, note.round_id, note.tag) for note in feedback.notes(lab.store, game.row.playtest_id)]
    assert found[::-1] == [(game.row.id, 1, "confusion"), (game.row.id, 2, None), (game.row.id, None, None)]
