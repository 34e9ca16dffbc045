"""The analysis pages, without a browser."""

from dataclasses import replace

import pytest

from meld_lab import catalogue
from meld_lab.reports.questions import two_of_three
from meld_lab.store.database import Store
from tests.support.games import enrolled, random_game, stored
from tests.support.pages import labelled, open_page, press, run, text_of, visit
from tests.support.reports import charts_of, games_of_every_mode, played

DRAWN = {
    "round_lengths": {"Rounds to a match": "Triangles", "Seconds to answer": "Answered by then"},
    "word_paths": {
        "Where people go": "and played",
        "Why some games drag": "Rounds before the match",
        "Rehearsals and dodges": "river → sun",
    },
    "near_misses": {
        "Form, spelling and meaning": "1 form ▲",
        "How close": "Unrelated",
        "Two of three": "All three",
        "Crossed Rounds": "Share of two-player Rounds",
        "Chance of a match": "Share of pairs of words",
        "Refusals": "Already used",
    },
    "medium": {"Attempts": "Classic Pair: Round 1", "Scores": "out of 18", "The table's rulings": "Of all matches"},
    "proposals": {"Beside the written rules": "(proposal)", "Daily paths": "Ana & Bo", "Chain lengths": "Links"},
    "audits": {"Seat and turn order": "Duos · team 1", "Seeds": "a given pair", "Burned words": "Rounds 1 to 5"},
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
    assert {each.label for each in page.tabs} == {report.tab for report in catalogue.listed() if report.page == name}


def test_a_faulty_report_leaves_the_rest_of_its_page_and_a_finding_comes_first(lab, monkeypatch):
    shares, examples = two_of_three.REPORTS
    faulty = replace(shares, name="faulty", title="Faulty", data=lambda reader: reader.frame("nowhere"))
    found = replace(shares, finding=lambda frame: f"*{frame.height}* outcomes.")
    monkeypatch.setattr(two_of_three, "REPORTS", (faulty, found, examples))
    page = open_page(lab[0], "near_misses", view="Two of three")
    assert "“Faulty” could not be shown: There is no file sql/nowhere.sql." in text_of(page)
    assert f"{shares.title}\n***3* outcomes.**" in text_of(page)
    assert "All three" in charts_of(page) and examples.title in text_of(page)


def test_filters_follow_to_the_next_page_and_can_be_cleared(lab):
    page = open_page(lab[0], "round_lengths", mode=["triangles", "nonsense"], to="soon", by="Room size")
    assert "3 players" in charts_of(page) and "Classic Pair" not in charts_of(page)
    assert "No Medium games fit these filters" in text_of(visit(page, "medium"))
    assert "Matches by attempt" in text_of(press(page, "Clear the filters"))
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


def test_a_page_about_one_kind_of_game_counts_only_those_that_the_filters_hide(store):
    played(store, "classic_pair", 2, "sun sun")
    played(store, "daily", 2, "sun sun")
    page = open_page(store, "medium")
    assert "There are no Medium games yet" in text_of(page)
    assert [button.label for button in page.button] == ["Add demo games"]


def test_what_if_reproduces_the_games_and_says_what_the_log_cannot_tell(store):
    for seed in range(8):
        stored(store, random_game("points", seed, enrolled(store, ["<b>x</b>", "=1+1", "**x**", "Di"])))
    page = open_page(store, "what_if", proposals="1")
    assert "8 of 8 games came out exactly as recorded" in text_of(page)
    run(labelled(page.number_input, "Round Timer (seconds)").set_value(60))
    assert "what they would have typed with more time" in text_of(page)
    assert "Length of each game" in page.subheader.values
