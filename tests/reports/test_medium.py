import pytest

from tests.support.reports import played, played_medium, report, rows

MISSES = "qa qb, qc qd, qe qf"


@pytest.fixture
def evening(store):
    """Ana and Bo score 3 and 0, Bo and Cy 2 and 1, Ana and Cy pass. The last turn is still under way."""
    played_medium(store, 3, "qa qa", "qa qb, qc qd!", "qa -", MISSES, "qa qb, qc qd, qe qe", "qa qb")
    return store


def test_matches_by_attempt(evening):
    assert rows(report(evening, "medium-attempts"), "outcome", "turns", "out_of") == [
        (outcome, 1, 5) for outcome in ("Attempt 1", "Attempt 2", "Attempt 3", "No match", "Passed")
    ]


def test_scores_by_pair(evening):
    played_medium(evening, ["Bo", "Ana"], "qa qa")
    assert report(evening, "medium-pairs").rows() == [
        ("Ana & Bo", 2, 3, 6, 2),
        ("Bo & Cy", 1, 2, 3, 1.5),
        ("Ana & Cy", 1, 1, 0, 0),
    ]


def test_what_the_table_accepted_that_u4_would_refuse(evening):
    assert rows(report(evening, "medium-rulings"), "among", "accepted", "out_of") == [
        ("Of all matches", 1, 3),
        ("Of answers that differed", 1, 8),
    ]
    assert rows(report(evening, "medium-ruling-examples"), "clues", "answer", "other_answer") == [
        ("qa + qb", "qc", "qd")
    ]


def test_medium_is_set_beside_classic_even_when_only_medium_is_picked(evening):
    played(evening, "classic_pair", 2, "sun moon", "sky sky")
    played(evening, "classic_pair", 2, "sun sun", chain_reaction=True)
    frame = report(evening, "medium-and-classic", modes=("medium",), proposals=True)
    assert rows(frame.filter(attempt=2), "game", "matched", "reached") == [
        ("Classic Pair", 1, 1),
        ("Medium, same words only", 0, 3),
        ("Medium, with rulings", 1, 3),
    ]
    assert rows(frame.filter(attempt=1, game="Classic Pair"), "matched", "reached") == [(0, 1)]


def test_cooperative_totals_stay_within_a_player_count(store):
    played_medium(store, 2, *["qa qa"] * 6, twist="cooperative")
    played_medium(store, 3, *["qa qa"] * 6, *["qa -"] * 3, twist="cooperative")
    played_medium(store, 3, "qa qa", twist="cooperative")
    played_medium(store, 2, *["qa qa"] * 6)
    assert report(store, "medium-cooperative").rows() == [(2, 18, 18, 1), (3, 18, 27, 1)]
