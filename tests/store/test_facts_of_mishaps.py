"""Undos, appeals, walkovers and withheld Reveals, in the facts and on the pages."""

import pytest

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_engine.steps import next_step
from meld_lab.exchange.export import table as exported
from meld_lab.store import facts, log
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from tests.support.games import enrolled, scripted, stored
from tests.support.pages import open_page, text_of
from tests.support.reports import charts_of, report, what_if


def rows(store, query, filters=EVERYTHING):
    with Reader.of(store, filters) as reader:
        return reader.query(query).rows()


def go_on(store, game, table, *commands):
    log.append(store, game.key, len(table.events), table.do(*commands))


def all_that_is_shown(store):
    tables = (*facts.FACT_TABLES, "visible_events")
    return str(rows(store, " UNION ALL ".join(f"SELECT t::VARCHAR FROM {name} t" for name in tables)))


def test_an_undo_reopens_a_finished_game_and_its_words_are_secret_again(store):
    table = scripted("classic_pair", enrolled(store, 2))
    table.round("water", "boat")
    table.do(c.Open(), c.Submit(0, "zebra", 1), c.Leave(1))
    game = stored(store, table)
    assert rows(store, "SELECT outcome FROM picked") == [("unfinished",)] and "zebra" in all_that_is_shown(store)
    go_on(store, game, table, c.Undo())
    assert rows(store, "SELECT outcome, event_count FROM picked") == [("running", len(table.events))]
    assert "zebra" not in all_that_is_shown(store)
    go_on(store, game, table, c.Submit(1, "zebra", 2), c.Reveal())
    with Reader.of(store, Filters()) as reader:
        assert exported(reader, "games")["outcome", "rounds"].rows() == [("matched", 2)]
        assert exported(reader, "submissions")["status"].to_list() == ["accepted"] * 4
        assert exported(reader, "events").height == len(table.events)
        assert not exported(reader, "seats")["has_left"].any()
        assert what_if(reader, {})["answered", "rounds_after"].rows() == [(True, 2)]


def test_an_undone_ruling_gives_no_points(store):
    table = scripted("medium", enrolled(store, 2))
    while (step := next_step(table.state)).kind == "card":
        table.do(c.PlayCard(step.seats[0], table.state.cards.hands[step.seats[0]][0]))
    table.round("qa", "qb")
    table.do(c.Rule(True), c.Undo(), c.Rule(False))
    stored(store, table)
    assert (rows(store, "SELECT ruled_same FROM fact_rounds"), rows(store, "FROM fact_points")) == ([(False,)], [])


def test_a_player_who_comes_back_has_not_left(store):
    table = scripted("points", enrolled(store, 4))
    table.do(c.Open(), *(c.Submit(seat, "qa", 1000) for seat in range(4)), c.Leave(3), c.Reveal(), c.Undo())
    table.round("qb", "qb", "qb", "qb")
    table.do(c.End())
    stored(store, table)
    assert rows(store, "SELECT has_left FROM fact_seats WHERE seat = 3") == [(False,)]
    tries = rows(store, "SELECT status FROM fact_submissions WHERE seat = 3 ORDER BY seq")
    assert tries == [("withdrawn",), ("accepted",)]
    with Reader.of(store, Filters()) as reader:
        assert what_if(reader, {})["answered", "matched_pairs_after"].rows() == [(True, 3 + 6)]


def test_an_appealed_word_is_secret_until_the_game_is_over_and_its_turn_is_not_timed(store):
    table = scripted("points", enrolled(store, 2), theme="food")
    table.supply.fits = lambda word, theme: word == "bread"
    table.do(c.Open(), c.Submit(0, "zebra", 1000), c.Appeal(0, 1000), c.Uphold(0))
    table.do(c.Submit(0, "bread", 2000), c.Submit(1, "bread", 3000), c.Reveal())
    game = stored(store, table)
    assert "bread" in all_that_is_shown(store) and "zebra" not in all_that_is_shown(store)
    go_on(store, game, table, c.End())
    assert rows(store, "SELECT typed FROM fact_submissions WHERE status = 'refused'") == [("zebra",)]
    assert rows(store, "SELECT seat FROM fact_times") == [(1,)]


@pytest.mark.parametrize("mode", [mode for mode, rules in MODES.items() if rules.timed])
def test_a_walkover_without_a_round_counts_in_no_statistic_but_is_listed(store, mode):
    table = scripted(mode, enrolled(store, 4))
    while not table.state.result:
        table.do(c.Leave(len(table.state.left)))
    stored(store, table)
    assert rows(store, "SELECT outcome IN ('won', 'draw'), rounds FROM picked") == [(True, 0)]
    assert rows(store, "FROM picked", Filters(proposals=True)) == []
    if mode == "points":
        assert "Excluded from statistics" in text_of(open_page(store, "games"))


def test_withheld_words_are_on_no_page_until_their_stage_is_over(store):
    table = scripted("elimination", enrolled(store, 3), venue="hot_seat")
    table.round("zebra", "zebras", "qa")
    game = stored(store, table)
    page = open_page(store, "games", game=game.id)
    assert "stay secret" in text_of(page) and not page.dataframe
    assert "zebra" not in text_of(page) + charts_of(page)
    assert "No game has that" in text_of(open_page(store, "games", search="zebra"))
    assert report(store, "near-miss-examples").is_empty()
    known = len(table.events)
    table.round("qb", "qb", "qc")
    log.append(store, game.key, known, table.events[known:])
    assert "zebra" in charts_of(open_page(store, "games", game=game.id))
