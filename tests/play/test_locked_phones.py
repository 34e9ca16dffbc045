"""Phones that lock, and friends who come back."""

from meld_engine import events as e
from tests.support.reports import report, rows


def say(phones, *words):
    for phone, word in zip(phones, words, strict=False):
        phone.do("word", word, 5000)


def test_only_a_phone_that_was_there_is_evidence_on_timing(lab):
    game, (ana, bo, cy, _) = lab.host("points", 4, round_seconds=10)
    lab.wait(5, silent=["Cy", "Dee"])
    say([ana, bo], "salt", "salt")
    lab.wait(2, silent=["Dee"])
    cy.do("word", "late", 7000)
    lab.wait(9, silent=["Dee"])
    say([ana, bo, cy], "pepper", "mill", "grain")
    assert [(each.round, each.seat) for each in lab.logged(game, e.TurnAway)] == [(1, 2), (1, 3), (2, 3)]
    lab.wait(11, silent=["Dee"])
    lab.wait(4)
    say([ana, bo, cy], "one", "two", "three")
    lab.wait(13)
    lab.laptop.do("end")
    assert game.state.scores == (1, 1, 0, 0)
    assert [(each.round, each.seat) for each in lab.logged(game, e.TurnMissed)] == [(1, 3), (2, 3), (3, 3)]
    assert rows(report(lab.store, "turns-left-out"), "turns", "counted", "away") == [(12, 9, 3)]
    assert report(lab.store, "seconds-to-answer")["timed_out"].sum() == 1
