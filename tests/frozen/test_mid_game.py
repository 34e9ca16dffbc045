"""Databases that earlier releases left in the middle of an evening."""

import lzma
from pathlib import Path

import pytest

from meld_engine import commands as c
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.play.desk import GameSetup
from meld_lab.store import roster
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.word_filter import filter_changes
from tests.support.lab import Lab


@pytest.fixture
def lab(request, database):
    database.write_bytes(lzma.decompress(Path(__file__).with_name(f"mid-game-{request.param}.duckdb.xz").read_bytes()))
    with Store(database) as store:
        yield Lab(store)


def finish_the_round(lab, room):
    """Its first player had sent "apple"."""
    game = lab.rooms.game_of(room)
    phones = [lab.phone(name) for name in roster.names_of(lab.store, game.state.setup.players)]
    lab.wait(1)
    if game.state.paused:
        game.do(c.Resume())
    lab.wait(5)
    for phone in phones[1:]:
        phone.do("word", "apple", ms=900)
    lab.wait(1)
    assert all("apple" in phone.text.lower() for phone in phones) and len(game.state.history) == 1
    assert lab.laptop.text


@pytest.mark.parametrize("lab", ["01cdce8"], indirect=True)
def test_two_rooms_of_format_1_both_go_on_and_then_become_one(lab):
    shown, (other,) = lab.rooms.hosted(), lab.rooms.tables()
    assert lab.rooms.is_shown(shown) and (len(shown.members), len(other.members)) == (4, 3)
    for room in (shown, other):
        finish_the_round(lab, room)
    assert len(lab.rooms.host(GameSetup("points"), end_game=True).members) == 7 and len(lab.rooms.open) == 1


@pytest.mark.parametrize("lab", ["6764fad"], indirect=True)
def test_an_evening_of_format_2_goes_on(lab):
    room = lab.rooms.hosted()
    assert sorted(each.kind for each in lab.rooms.open.values()) == ["friend", "hosted"]
    assert room.setup.settings["theme"] is None and "quick" not in str(lab.store.fetch("FROM preferences"))
    finish_the_round(lab, room)
    lab.rooms.game_of(room).do(c.End())
    assert lab.rooms.start(room).row.preset == 'Bo\'s "quick" one'
    # Cy, who was not coming, and Bo, who had left, have since joined. Di has left.
    agenda = agendas.load(lab.store)
    assert [roster.names_of(lab.store, each) for each in (agenda.absent, agenda.left)] == [["Ed"], ["Di"]]
    assert filter_changes(lab.store) == (("moist",), ())
    with Reader.of(lab.store, Filters()) as reader:
        assert stored_aims(reader) == {"duos_length": Aim(3, 9), "round_timer": Aim(high=0.1)}
