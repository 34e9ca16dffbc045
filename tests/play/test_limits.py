"""What phones can add to the lab, and what they are told."""

import pytest

from meld_engine.errors import MeldError
from meld_lab.play import joining
from meld_lab.play import rooms as all_rooms
from meld_lab.play.desk import GameSetup
from meld_lab.store import roster
from tests.support.lab import Lab


def listed(store):
    return [player.name for player in roster.roster(store, roster.current_playtest_id(store))]


def test_a_refused_phone_leaves_no_name(store, monkeypatch):
    lab = Lab(store)
    joining.invite(lab.rooms, "a", "Ana", "classic_pair", "")
    (room,) = lab.rooms.open.values()
    joining.join(lab.rooms, "b", "Bo", room.code, "")
    lab.wait(all_rooms.LONG_GONE_SECONDS + 1)
    lab.rooms.heard_from("a")
    roster.start_playtest(store, "Later")
    monkeypatch.setattr(all_rooms, "MAX_ROOMS", 1)
    for refused in (
        lambda: joining.join(lab.rooms, "c", "Cy", room.code, ""),  # Full, though Bo could take his seat back.
        lambda: joining.invite(lab.rooms, "c", "Cy", "classic_pair", ""),
        lambda: joining.find_stranger(lab.rooms, "c", "Cy", "classic_pair"),
        lambda: joining.find_stranger(lab.rooms, "c", "Ana", "classic_pair"),
    ):
        with pytest.raises(MeldError):
            refused()
    assert listed(store) == [] and [each.name for each in roster.people(store)] == ["Ana", "Bo"]


def test_phones_add_only_so_many_names(store, monkeypatch):
    monkeypatch.setattr(joining, "NEW_NAMES", 6)
    lab = Lab(store)
    room = lab.rooms.host(GameSetup("points"))

    def visits(phone, name):
        try:
            joining.join(lab.rooms, phone, name, room.code, "")
        except MeldError:
            return False
        lab.rooms.leave(room, room.member(phone))
        return True

    assert sum(visits("one", f"Name {number}") for number in range(10)) == 4
    assert sum(visits(f"new cookie {number}", f"Other {number}") for number in range(10)) == 2
    assert len(listed(store)) == 6 and visits("one", "Name 0")
    roster.enrol(store, roster.current_playtest_id(store), ["Zed"])
    assert visits("one", "Zed")
