"""Facts hold players, so every report has to see links between them that were made later."""

from meld_lab import catalogue
from meld_lab.exchange.dictionary import TABLES
from meld_lab.exchange.export import table
from meld_lab.store.feedback import rate
from meld_lab.store.housekeeping import link_players, unlink_player
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled
from tests.support.pages import open_page, text_of
from tests.support.reports import charts_of, played, played_medium, report, what_if


def test_linked_players_are_one_person_and_make_one_group(store):
    played(store, "points", 3, "sun sun moon")
    ids = enrolled(store, ["Ana", "Bo", "Cy", "Cyrus"])
    played(store, "points", ["Ana", "Bo", "Cyrus"], "sun sun moon")

    def units():
        return report(store, "rounds-to-match")["groups"][0], report(store, "seconds-to-answer")["players"][0]

    assert units() == (2, 4)
    link_players(store, ids[3], ids[2])
    assert units() == (1, 3)
    unlink_player(store, ids[3])
    assert units() == (2, 4)


def test_a_linked_player_has_their_persons_name_on_every_page_report_and_export(store):
    game = played(store, "classic_pair", ["Jon", "Bo"], "sun sun")
    played(store, "daily", ["Jon", "Bo"], "sun sun")
    played(store, "points", ["Jon", "Bo", "Cy"], "qzxv sun sun", odd_one_out="replace")
    played_medium(store, ["Jon", "Bo"], "sun sun")
    jon, john = enrolled(store, ["Jon", "John"])
    rate(store, game.id, jon, "fun", 4)
    link_players(store, jon, john)
    with Reader.of(store, Filters(proposals=True)) as reader:
        shown = {each.name: str(each.data(reader).rows()) for each in catalogue.listed()}
        shown |= {f"table {name}": str(table(reader, name).rows()) for name in TABLES}
    pages = [open_page(store, "games"), open_page(store, "games", game=game.id), open_page(store, "evenings")]
    shown |= {
        number: text_of(page) + charts_of(page) + str([each.proto.body for each in page.get("html")])
        for number, page in enumerate(pages)
    }
    assert [name for name, text in shown.items() if "Jon" in text] == ["table players"]  # It records the link.
    assert {"medium-pairs", "daily-paths", "audit-made-up-players", "table games", "table ratings", 0, 1, 2} <= {
        name for name, text in shown.items() if "John" in text
    }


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
