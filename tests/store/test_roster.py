import pytest

from meld_engine.errors import MeldError
from meld_lab.store import housekeeping, roster
from tests.support.games import enrolled


def listed(store):
    return [player.name for player in roster.roster(store, roster.current_playtest(store).id)]


def test_names_keep_their_order_and_a_known_name_is_the_same_person(store):
    zed, ana = enrolled(store, ["Zed", "Ana"])
    assert enrolled(store, ["Cy", "ANA", "Bo", "cy"])[1] == ana
    assert listed(store) == ["Zed", "Ana", "Cy", "Bo"]
    roster.start_playtest(store, "Second")
    assert enrolled(store, ["zed"]) == [zed] and listed(store) == ["Zed"]


@pytest.mark.parametrize("typed", ["A\u200bna", "Ana\u2060", "\u202eAna", "An\u00ada", "\ufeffana \u200e"])
def test_an_invisible_character_makes_no_second_person(store, typed):
    assert enrolled(store, ["Ana"]) == enrolled(store, [typed])


def test_no_name_can_turn_the_text_around_it(store):
    (player,) = enrolled(store, ["\u202eBo"])
    assert roster.names_of(store, [player]) == ["Bo"]
    store.cursor().execute("UPDATE players SET name = ?", ["Cy\u202e"])  # As an older release or an import stores it.
    assert roster.names_of(store, [player]) == listed(store) == ["Cy"]
    assert roster.checked_name("👩\u200d🚀") == "👩\u200d🚀"
    with pytest.raises(MeldError, match="cannot be empty"):
        roster.checked_name("\u200b\u202e")


def test_linked_players_are_one_on_the_roster(store):
    jon, bo, john = enrolled(store, ["Jon", "Bo", "John"])
    housekeeping.link_players(store, jon, john)
    assert listed(store) == ["John", "Bo"]
    assert enrolled(store, ["Jon"]) == [john] and roster.person_ids(store, [jon, bo]) == [john, bo]
    housekeeping.unlink_player(store, jon)
    assert listed(store) == ["Jon", "Bo", "John"]
    housekeeping.link_players(store, jon, john)
    roster.remove_from_roster(store, roster.current_playtest(store).id, john)
    assert listed(store) == ["Bo"]


def test_too_many_names_are_refused_whole(store):
    names = [f"Tester {number}" for number in range(roster.MAX_ENROLLED + 1)]
    with pytest.raises(MeldError, match="At most 1,000 names"):
        enrolled(store, names)
    assert listed(store) == []
    enrolled(store, names[1:])
    assert listed(store) == names[1:]
