"""Ratings can be corrected, and a form outlasts a restart."""

from markupsafe import Markup

from meld_lab.play.desk import GameSetup
from meld_lab.store import roster
from tests.play.test_screens import in_a_room, play_round


def marks(lab, game):
    query = "SELECT name, fun, fairness, pace FROM ratings JOIN players ON id = player_id WHERE game_id = ? ORDER BY 1"
    return lab.store.cursor().execute(query, [game.row.id]).fetchall()


def finished_in_a_room(lab):
    game, phones = in_a_room(lab, "points", 3)
    for phone in phones:
        phone.do("word", "zebras")
    lab.wait(0.25)
    lab.laptop.do("end")
    return game, phones


def finished_on_one_keyboard(lab):
    game = lab.start("classic_pair", 2)
    play_round(lab, "zebras", "zebras")
    lab.laptop.do("next")
    return game


def test_on_one_keyboard_back_corrects_any_mark_and_shows_none(lab):
    game = finished_on_one_keyboard(lab)
    assert "back" not in lab.laptop.do("ratings").screen.actions
    lab.laptop.do("rate", 1).do("back").do("rate", 5).do("rate", 4).do("rate", 1).do("back")
    assert "Ana How good was the pace?" in lab.laptop.text and "chosen" not in lab.laptop.screen.html()
    lab.laptop.do("rate", 3).do("rate", 2)
    lab.restart()
    assert "Bo How fair did it feel?" in lab.laptop.text
    assert lab.laptop.do("rate", 2).do("rate", 1).screen.template == "end"
    lab.laptop.do("back").do("rate", 2)
    assert marks(lab, game) == [("Ana", 5, 4, 3), ("Bo", 2, 2, 2)]


def test_on_one_keyboard_a_form_left_open_returns_after_the_next_game_but_not_on_another_evening(lab):
    game = finished_on_one_keyboard(lab)
    lab.laptop.do("ratings").do("rate", 5).do("close")
    finished_on_one_keyboard(lab)
    assert "About your earlier game" in lab.laptop.text
    lab.laptop.do("rate", 4)
    assert marks(lab, game) == [("Ana", 5, 4, None)]
    roster.start_playtest(lab.store, "Next week")
    assert lab.laptop.screen.template == "end"


def test_a_phones_form_outlasts_a_game_without_a_round_and_a_restart(lab):
    game, (ana, *_) = finished_in_a_room(lab)
    ana.do("ratings").do("rate", 5)
    ana.do("rate", 4)
    lab.laptop.do("rematch")
    lab.wait(4)
    assert ana.screen.template == "prompt"
    lab.laptop.do("end")
    lab.restart()
    ana = lab.phones["Ana"]
    assert "About your earlier game" in ana.text
    assert 'chosen" data-action="rate" data-value="4"' in ana.do("back").screen.html()
    ana.do("rate", 2).do("rate", 3)
    assert marks(lab, game) == [("Ana", 5, 2, 3)]


def test_a_phones_form_lapses_once_its_player_has_played_another_game(lab):
    first, (ana, *others) = finished_in_a_room(lab)
    lab.laptop.do("ratings")
    ana.do("rate", 5)
    lab.laptop.do("rematch")
    lab.wait(4)
    second = lab.rooms.game_of(lab.rooms.hosted())
    for phone in (ana, *others):
        phone.do("word", "lions")
    lab.wait(0.25)
    lab.laptop.do("end")
    assert ana.screen.template == "end" and "Still rating" not in lab.laptop.text
    lab.restart()
    lab.laptop.do("ratings")
    lab.phones["Ana"].do("rate", 2)
    assert marks(lab, first) == [("Ana", 5, None, None)] and marks(lab, second) == [("Ana", 2, None, None)]


def test_the_laptop_asks_for_ratings_and_shows_who_is_still_rating(lab):
    game, (ana, bo, cy) = finished_in_a_room(lab)
    ana.do("ratings").do("rate", 5).do("rate", 5).do("rate", 5)
    bo.do("ratings")
    assert "Still rating: Bo . Finished rating: Ana ." in lab.laptop.text
    assert "Bo. Finished" in Markup(lab.laptop.screen.html()).striptags()
    lab.rooms.host(GameSetup("duos"))
    assert "Still rating: Bo and Cy ." in lab.laptop.do("ratings").text and cy.screen.template == "rating"
    ana.do("ratings").do("rate", 1).do("skip")
    assert marks(lab, game) == [("Ana", 1, 5, 5)]
