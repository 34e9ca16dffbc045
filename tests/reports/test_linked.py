"""Facts hold players, so every report has to see links between them that were made later."""

from meld_lab.store.housekeeping import link_players, unlink_player
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled, scripted, stored
from tests.support.reports import played, played_medium, report, what_if


def test_linked_players_are_one_person_and_make_one_group(store):
    played(store, "points", 3, "sun sun moon")
    ids = enrolled(store, ["Ana", "Bo", "Cy", "Cyrus"])
    table = scripted("points", [*ids[:2], ids[3]])
    table.round("sun", "sun", "moon")
    stored(store, table)

    def units():
        return report(store, "rounds-to-match")["groups"][0], report(store, "seconds-to-answer")["players"][0]

    assert units() == (2, 4)
    link_players(store, ids[3], ids[2])
    assert units() == (1, 3)
    unlink_player(store, ids[3])
    assert units() == (2, 4)


def test_a_medium_pair_goes_by_the_linked_name(store):
    played_medium(store, 2, "sun sun")
    ana, annie = enrolled(store, ["Ana", "Annie"])
    assert report(store, "medium-pairs")["pair"].to_list() == ["Ana & Bo"]
    link_players(store, ana, annie)
    assert report(store, "medium-pairs")["pair"].to_list() == ["Annie & Bo"]


def test_a_game_that_was_run_again_before_a_link_has_its_new_group_after_it(store):
    played(store, "classic_pair", 2, "sun sun")
    ana, annie = enrolled(store, ["Ana", "Annie"])

    def rerun():
        with Reader.of(store, Filters()) as reader:
            return what_if(reader, {})

    before = rerun()
    link_players(store, ana, annie)
    after = rerun()
    assert before["group_id"].item() != after["group_id"].item()
    assert before.drop("group_id").equals(after.drop("group_id"))


def test_a_search_for_either_linked_name_finds_both_players_games(store):
    for names in (["Kit", "Bo"], ["Chris", "Bo"], ["Al", "Bo"]):
        played(store, "classic_pair", names, "sun sun")
    link_players(store, *enrolled(store, ["Kit", "Chris"]))
    with Reader.of(store, Filters()) as reader:
        assert [
            reader.frame("game/list", search=name, by_length=0, size=9, skip=0).height for name in ("kit", "chris")
        ] == [2, 2]
