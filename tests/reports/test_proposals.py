from datetime import date

from meld_lab.reports.questions.proposals import daily_paths
from meld_lab.store.reader import Filters, Reader
from tests.support.games import Table, WordSupply, enrolled, stored
from tests.support.pages import open_page, text_of
from tests.support.reports import played, report, rows


def daily(store, day, names, *rounds):
    supply = WordSupply()
    supply.today = lambda: day
    table = Table("daily", enrolled(store, names), supply)
    for words in rounds:
        table.round(*words.split())
    stored(store, table)


def test_a_days_paths_are_compared(store):
    daily(store, "2026-03-01", ["Ana", "Bo"], "qa qa")
    daily(store, "2026-03-02", ["Ana", "Bo"], "qa qb", "qc qc")
    daily(store, "2026-03-02", ["Cy", "Dee"], "qb qd")
    assert rows(report(store, "daily-days"), "day", "games", "matched") == [
        (date(2026, 3, 2), 2, 1),
        (date(2026, 3, 1), 1, 1),
    ]
    assert rows(report(store, "daily-paths"), "pair", "round", "word", "other_word", "matched") == [
        ("1. Ana & Bo", 1, "qa", "qb", False),
        ("1. Ana & Bo", 2, "qc", "qc", True),
        ("2. Cy & Dee", 1, "qb", "qd", False),
    ]
    with Reader.of(store, Filters()) as reader:
        assert rows(daily_paths(reader, day=date(2026, 3, 1)), "word", "matched") == [("qa", True)]


def test_chains_that_broke_are_apart_from_unfinished_ones(store):
    played(store, "classic_pair", 2, "sun sun", "sky sky", "cat dog", chain_reaction=True, chain_rounds=1)
    played(store, "classic_pair", 2, "sun sun", chain_reaction=True, chain_rounds=1)
    played(store, "classic_pair", 2, "sun sun")
    assert rows(report(store, "chain-lengths"), "links", "broke", "unfinished") == [(1, 0, 1), (2, 1, 0)]


def test_a_proposal_is_compared_with_the_game_that_it_varies(store):
    daily(store, "2026-03-01", ["Ana", "Bo"], "qa qb", "qc qc")
    played(store, "triangles", ["Ana", "Bo", "Cy"], "qa qa qa")
    assert "In Daily Meld (proposal), the" in text_of(open_page(store, "explore", q="pair-matches-by-mode"))
    played(store, "classic_pair", ["Ana", "Bo"], "qa qb", "qc qd", "qe qe")
    page = open_page(store, "explore", q="pair-matches-by-mode")
    assert "33% in Classic Pair (1 of 3 pairs) and 50% in Daily Meld" in text_of(page)
