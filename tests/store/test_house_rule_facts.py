"""What a house rule decided is what the facts say."""

from meld_lab.reports.style import mode_title
from tests.reports.test_story import story_of
from tests.store.test_facts import rows
from tests.support.games import enrolled, scripted, stored


def test_a_match_by_forms_is_a_match_and_no_near_miss(store):
    for matching in ("forms", "exact"):
        table = scripted("shared_duos", enrolled(store, 4), matching=matching)
        table.round("goose", "geese", "sofa", "couch")
        stored(store, table)
    pairs = "SELECT matched_pairs, form_pairs, meaning_pairs FROM fact_rounds JOIN fact_closeness USING (game_key)"
    assert rows(store, f"{pairs} ORDER BY game_key") == [
        (1, 0, 1),
        (0, 1, 1),
    ]
    assert rows(store, "SELECT count(*) FILTER (kind = 'form') FROM fact_near_misses") == [(1,)]
    waits = "SELECT seats, matched FROM fact_waits ORDER BY game_key, seats"
    assert rows(store, waits) == [([0, 1], True), ([2, 3], False), ([0, 1], False), ([2, 3], False)]
    words = "SELECT word, group_size FROM fact_submissions WHERE seat < 2 ORDER BY game_key, seat"
    assert rows(store, words) == [("goose", 2), ("geese", 2), ("goose", 1), ("geese", 1)]


def test_a_game_that_reaches_its_round_cap_is_a_wait_that_never_matched(store):
    table = scripted("classic_pair", enrolled(store, 2), round_cap=1)
    table.round("boat", "fish")
    stored(store, table)
    assert rows(store, "SELECT outcome, end_reason FROM fact_games") == [("completed", "round_cap")]
    assert rows(store, "SELECT rounds, matched FROM fact_waits") == [(1, False)]


def test_games_with_a_house_rule_are_compared_under_a_heading_of_their_own(store):
    for settings in ({}, {"theme_check": "table"}, {"matching": "forms", "repeats": "forms", "group_score": "flat"}):
        stored(store, scripted("points", enrolled(store, 3), **settings))
    headings = [heading for (heading,) in rows(store, "SELECT compared_as FROM fact_games ORDER BY game_key")]
    assert headings == ["points", "points", "points+matching=forms+group_score=flat"]
    assert mode_title(headings[-1]) == "Points + Matching: Any form of the word + Group score: 1 for any match"


def test_a_shared_final_is_no_evidence_on_who_wins(store):
    for final in ("shared", "first_to_type"):
        table = scripted("elimination", enrolled(store, 3), final=final)
        table.round("a", "a", "b")
        table.round("c", "c")
        last = stored(store, table)
    assert rows(store, "SELECT DISTINCT game_key FROM contested_wins") == [(last.key,)]


def test_the_games_pictures_draw_matched_forms_as_one_word(store):
    table = scripted("points", enrolled(store, 5), matching="forms")
    table.round("goose", "geese", "goose", "duck", None)
    story = story_of(store, stored(store, table))
    assert story.words_until(story.step())["word"].to_list() == [*["goose / geese"] * 3, "duck", None]
