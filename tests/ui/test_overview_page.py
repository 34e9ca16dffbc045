"""The designer's first page leads round the loop."""

from meld_lab.decisions.board import board
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.planning import agenda
from meld_lab.decisions.planning.outlook import briefing
from meld_lab.decisions.rulebook.editions import ship
from meld_lab.simulation.demo import add_demo
from meld_lab.store.reader import Filters, Reader
from tests.decisions.evenings import board_of, decided, evening, group
from tests.support.lab import Lab
from tests.support.pages import open_page, press, run, text_of, visit


def next_thing(page):
    return run(page).button(key="next").label


def test_the_next_thing_follows_the_loop(store, monkeypatch):
    two = [card for card in CARDS if card.name in ("round_timer", "ending")]
    monkeypatch.setattr("meld_lab.decisions.board.CARDS", two)
    lab = Lab(store)
    page = open_page(store, "overview", rooms=lab.rooms)
    assert next_thing(page) == "Plan your evenings"

    players = group(store, 1, 6)
    with Reader.of(store, Filters()) as reader:
        planned = agenda.Agenda(briefing(reader, board(reader)), last_evening=1, minutes=30)
    agenda.save(store, agenda.replanned(planned, agenda.People(*[tuple(players)] * 2)))
    assert next_thing(page) == "Go to Play"

    evening(store, players, median=3)
    assert next_thing(page) == "Read the summary" and "3 games on 1 evening" in text_of(page)
    visit(visit(page, "evenings"), "overview")
    assert next_thing(page) == "Decide it" and "Round Timer: it is safe to ship" in text_of(page)

    found = board_of(store)
    decided(store, "round_timer", 20, found=found)
    decided(store, "ending", "both", found=found)
    assert next_thing(page) == "Open the rulebook" and "Give 20 seconds a Round" in text_of(page)
    assert "Update it" in text_of(page) and "open question" not in text_of(page)
    ship(store)
    assert "Edition 1 is shipped" in text_of(run(page))
    evening(store, players, median=20, games=9)
    assert next_thing(page) == "Look at it again"
    lab.start("points", 4)
    assert next_thing(page) == "Go on playing"


def test_the_demo_is_offered_beside_real_games(store, monkeypatch):
    monkeypatch.setattr("meld_lab.decisions.board.CARDS", [card for card in CARDS if card.name == "round_timer"])
    monkeypatch.setattr("meld_lab.simulation.demo._ROOM_SIZES", (4,))
    monkeypatch.setattr("meld_lab.decisions.demo.add_demo", add_demo)  # Its games, without its decisions.
    evening(store, group(store, 1, 4), median=8, games=1)
    page = press(open_page(store, "overview"), "See the whole loop")
    assert "This is the demo" in text_of(page)
    assert "1 game on 1 evening" in text_of(press(page, "Remove the demo"))
