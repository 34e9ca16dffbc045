"""The analysis pages, without a browser."""

from dataclasses import replace

import pytest

from meld_engine import commands as c
from meld_lab import catalogue
from meld_lab.reports.questions import near_misses
from meld_lab.store.database import Store
from tests.support.exchange import import_content
from tests.support.games import enrolled, random_game, scripted, stored
from tests.support.pages import labelled, open_page, press, run, text_of, visit
from tests.support.reports import charts_of, games_of_every_mode, played, report

DRAWN = {
    "round_lengths": {
        "Rounds to a match": "Triangles",
        "Seconds to answer": "Answered by then",
        "Whole games": "Minutes",
    },
    "word_paths": {
        "Where people go": "and played",
        "Why some games drag": "Rounds before the match",
        "Rehearsals and dodges": "river → sun",
    },
    "near_misses": {"How often": "spelling", "How close": "Unrelated", "Passing each other": "All three"},
}
READY = {
    "timeouts-by-player": "Ana",
    "dead-seeds": "a given pair",
    "order": "Duos · team 1",
    "why-refused": "Already used",
    "burned": "Rounds 1 to 5",
    "medium": "Classic Pair: try 1",
    "medium-scores": "out of 18",
    "rulings": "Of all matches",
    "pair-matches-by-mode": "(proposal)",
    "daily": "Ana & Bo",
    "chains": "1 link",
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("pages") / "lab.duckdb") as store:
        for _ in range(2):
            played(store, "classic_pair", 2, "sun sun")
        yield store, games_of_every_mode(store)


@pytest.mark.parametrize("name", DRAWN)
def test_every_tab_draws_its_chart(lab, name):
    for tab, text in DRAWN[name].items():
        page = open_page(lab[0], name, view=tab)
        assert (text in charts_of(page), page.error.values) == (True, []), tab
    assert [each.label for each in page.tabs] == list(DRAWN[name])


def test_the_ready_made_questions_draw_their_charts(lab):
    for name, text in READY.items():
        page = open_page(lab[0], "explore", q=name)
        assert (text in charts_of(page), page.error.values) == (True, []), name


def test_a_question_is_kept_in_the_address_and_starts_the_sql_box(lab):
    page = open_page(lab[0], "explore", q="timeouts-by-round")
    run(labelled(page.selectbox, "And by").set_value("size"))
    assert page.query_params["q"] in ("timeouts-by-round-by-size", ["timeouts-by-round-by-size"])
    assert list(press(page, "Run").dataframe[-1].value.columns) == [
        "variant",
        "round",
        "room_size",
        "timeouts",
        "turns",
    ]
    labelled(page.text_area, "Query").set_value("DROP TABLE log")
    assert "can only read" in text_of(press(page, "Run"))
    run(labelled(page.selectbox, "Measure").set_value("ties"))  # A game is in no one Round.
    assert "Ties, by room size" in text_of(page)
    assert "is no question" in text_of(open_page(lab[0], "explore", q="ties-by-round"))


def test_the_games_behind_a_chart_are_listed_and_can_be_opened(lab):
    page = open_page(lab[0], "explore", q="near-misses", mode="classic_pair")
    games = press(page, "List the games").dataframe[0].value
    assert games[["game_id", "near_misses", "pairs"]].values.tolist()[0] == [f"games?game={lab[1]['pair']}", 1, 4]


def test_a_tab_without_games_is_left_out(store):
    played(store, "points", 4, "sun sun moon star")
    assert [each.label for each in open_page(store, "near_misses").tabs] == ["How often", "How close"]
    assert not open_page(store, "word_paths").tabs


def test_a_faulty_report_leaves_the_rest_of_its_page(lab, monkeypatch):
    faulty = replace(catalogue.report_named("echoes"), title="Faulty", data=lambda reader: reader.frame("nowhere"))
    monkeypatch.setattr(near_misses, "REPORTS", (*near_misses.REPORTS, faulty))
    page = open_page(lab[0], "near_misses", view="How close")
    assert "“Faulty” could not be shown: There is no file sql/nowhere.sql." in text_of(page)
    assert "Unrelated" in charts_of(page)


def test_filters_follow_to_the_next_page_and_can_be_cleared(lab):
    page = open_page(lab[0], "round_lengths", mode=["triangles", "nonsense"], to="soon", by="size")
    assert "3 players" in charts_of(page) and "Classic Pair" not in charts_of(page)
    assert "In Triangles" in text_of(visit(page, "near_misses"))
    run(labelled(page.multiselect, "Room size").set_value(["9"]))
    assert "In Duos" in text_of(press(page, "Clear the filters"))
    run(labelled(page.toggle, "Include AI seats").set_value(True))
    assert ("ai" in page.query_params, "mode" in page.query_params) == (True, False)
    assert "(proposal)" in charts_of(open_page(lab[0], "round_lengths", mode="daily"))


def test_a_link_opens_any_game_whatever_the_filters(lab):
    store, games = lab
    for mode, heading in {"elimination": "Who went out when", "duos": "Score race", "medium": "Score rows"}.items():
        page = open_page(store, "games", game=games[mode], mode="triangles", simulated="1", round="x")
        assert heading in page.subheader.values
    run(labelled(page.selectbox, "Part of the game").set_value("Turn 2"))
    assert "x" not in page.query_params["round"]
    page = open_page(store, "games", game=games["racing"])
    assert "stay secret" in text_of(page)
    assert "zebra" not in text_of(page) + charts_of(page) and not page.dataframe
    assert "not in this database" in text_of(open_page(store, "games", game="gone"))


def test_an_empty_page_offers_demo_games_that_are_marked_and_can_be_removed(store, monkeypatch):
    monkeypatch.setattr("meld_lab.simulation.demo._ROOM_SIZES", (4,))
    page = open_page(store, "round_lengths")
    assert "There are no games yet" in text_of(page)
    assert "Rounds to a match (simulated)" in press(page, "Add demo games").subheader.values
    assert "There are no games yet" in text_of(press(page, "Remove demo games"))


def test_a_game_is_excluded_from_its_own_page_and_counted_again(store):
    page = open_page(store, "games", game=played(store, "classic_pair", 2, "sun sun").id)
    labelled(page.text_input, "Reason").set_value("A trial")
    assert "Excluded: A trial" in text_of(press(page, "Exclude this game"))
    assert report(store, "pair-matches").is_empty()
    press(page, "Count it again")
    assert report(store, "pair-matches").height == 1


def test_try_says_that_slips_tell_nothing_about_the_round_timer(store):
    import_content(store, "game_id,mode,round,player,word\n1,points,1,Ana,ink\n1,points,1,Bo,ink\n1,points,1,Cy,pen\n")
    assert "10 seconds and 30 seconds: those games have no answer times" in text_of(open_page(store, "try"))


def test_try_answers_from_recorded_games_where_they_can_tell_and_says_where_they_cannot(store):
    table = scripted("points", enrolled(store, 4))
    table.round(("sun", 2), ("sun", 8), ("sky", 12), None)
    table.do(c.End())
    stored(store, table)
    for seed in range(3):
        stored(store, random_game("points", seed, enrolled(store, ["<b>x</b>", "=1+1", "**x**", "Di"])))
    page = open_page(store, "try", proposals="1", points_round_seconds="5, 120")
    assert page.subheader.values[0] == "From your recorded games"
    assert "With 5 seconds, turns that time out would go from" in text_of(page)
    assert "Recorded games cannot tell about 120 seconds" in text_of(page)
    page.session_state["every 5 seconds"] = True
    assert "Turns that time out" in str(run(page).table[0].value)
    run(labelled(page.selectbox, "What if we changed").set_value("theme"))
    assert "players would have seen other prompts" in text_of(page) and not charts_of(page).strip("[] ")
