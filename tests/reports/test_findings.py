"""Every chart opens with a sentence that its data bear out."""

import re
from datetime import date, datetime, timedelta

import pytest

from meld_lab import catalogue
from meld_lab.simulation import demo
from meld_lab.store.database import Store
from meld_lab.store.feedback import rate
from meld_lab.store.reader import Filters, Reader
from meld_lab.words.seeds import general_seeds
from tests.support.games import SEEDS, enrolled, scripted, stored
from tests.support.pages import open_page, press, text_of
from tests.support.reports import charts_of, headline, played, report, rows
from tests.support.sentences import said

CHARTED = {each.name: each for each in catalogue.listed() if each.chart}
JARGON = re.compile(r"\bwaits?\b|censor|Kaplan|\bnan\b|\binf\b|\bnull\b", re.IGNORECASE)


def sentences(reader, reports, draw=False):
    frames = [(each, frame) for each in reports if (frame := each.data(reader)).height]
    assert not draw or all(each.chart(frame).to_dict() for each, frame in frames)  # The app does not validate.
    found = {each.name: each.finding(frame) for each, frame in frames}
    assert [text for text in found.values() if JARGON.search(text) or not text.endswith(".") or len(text) > 300] == []
    return found


@pytest.fixture(scope="module")
def demo_store(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("demo") / "lab.duckdb") as store, pytest.MonkeyPatch.context() as patch:
        patch.setattr(demo, "_ROOM_SIZES", (4, 6))
        demo.add_demo(store)
        yield store


def test_every_chart_has_a_finding_on_the_demo_games(demo_store):
    assert [name for name, each in CHARTED.items() if not each.finding] == []
    with Reader.of(demo_store, Filters(simulated=True, proposals=True)) as reader:
        found = sentences(reader, CHARTED.values(), draw=True)
    assert len(found) >= 0.9 * len(CHARTED)  # Two evenings lack some rare kinds of game.


@pytest.mark.parametrize("trait", ["cards", "timed"])
def test_every_finding_holds_for_one_game(demo_store, trait):
    with Reader.of(demo_store, Filters(simulated=True)) as reader:
        query = f"SELECT min(game_id) FROM picked JOIN mode_traits USING (mode) WHERE {trait} AND rounds > 0"
        game = reader.query(query).item()
        with reader.refiltered(games=(game,)) as one:
            assert sentences(one, CHARTED.values())["rounds-to-match"].endswith("only 1 group.")


def test_without_games_every_chart_says_what_to_do_instead():
    assert [name for name, each in CHARTED.items() if JARGON.search(each.empty + each.title)] == []


@pytest.mark.parametrize("rounds", [(), ("qqx zzj", "sun sun"), ("tree trees",)])
def test_every_finding_holds_on_one_tiny_game(store, rounds):
    played(store, "classic_pair", 2, *rounds)
    with Reader.of(store, Filters()) as reader:
        assert sentences(reader, CHARTED.values(), draw=True) or not rounds


def pair(store, rounds, players=2, **options):
    """A game that matches in this Round."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    return played(store, "classic_pair", players, *(f"q{x} z{x}" for x in letters[: rounds - 1]), "sun sun", **options)


def test_the_finding_gives_the_median_and_its_count_and_admits_to_few_groups(store):
    pair(store, 3)
    assert headline(store, "rounds-to-match") == (
        "In Classic Pair, 100% of games match by Round 3 (1 game), but that is only 1 group."
    )
    for rounds in (1, 2, 2, 4, 5, 9, 12):
        pair(store, rounds, [f"A{rounds}", f"B{rounds}"])
    assert headline(store, "rounds-to-match") == (
        "In Classic Pair, half of games match by Round 3, and 75% by Round 5 (8 games)."
    )


def test_the_mode_with_most_games_leads_and_is_compared_with_no_other(store):
    for rounds in (1, 2, 3, 4, 5, 9, 12, 20):
        pair(store, rounds, [f"A{rounds}", f"B{rounds}"])
    played(store, "points", 8, *(" ".join([word] * 8) for word in ("pie", "tea", "jam")))
    assert said(headline(store, "rounds-to-match"), "Classic Pair", "Points") == ["Classic Pair", 4, 75, 9, 8]
    chart = CHARTED["rounds-to-match"].chart(report(store, "rounds-to-match")).to_dict()
    assert chart["layer"][0]["encoding"]["x"]["scale"]["domain"] == [0, 20]
    assert "In Points, 100% of runs match by Round 1" in text_of(open_page(store, "round_lengths", show="points"))


def test_a_house_rule_stands_beside_the_written_rule_and_a_gap_is_called_clear_only_when_it_is(store):
    for number in range(8):
        names = [f"A{number}", f"B{number}"]
        pair(store, 1 + number % 2, names, matching="forms")
        pair(store, 6 + number % 2, names, accents="ignore" if number < 3 else "count")
    assert set(report(store, "rounds-to-match")["mode"]) == {"classic_pair", "classic_pair+matching=forms"}
    assert set(rows(report(store, "rounds-to-match-by-matching"), "mode", "matching")) == {
        ("classic_pair", "exact"),
        ("classic_pair", "forms"),
    }
    found = headline(store, "rounds-to-match-by-matching")
    assert said(found, "Any form", "Exact", "clear") == [1, "Any form", 8, 6, "Exact", 8, "clear"]
    assert said(headline(store, "rounds-to-match-by-accents"), "too early")[-2:] == [3, "too early"]
    assert "nothing to compare" in headline(store, "rounds-to-match-by-theme")
    assert "Matching: Any form of the word" in charts_of(open_page(store, "round_lengths", by="matching"))


def test_a_setting_is_compared_only_where_it_has_an_effect(store):
    for settings in ({"ending": "target", "target": 100}, {"ending": "both", "target": 9}, {"theme": "food"}):
        played(store, "points", 3, "pie pie tea", **settings)
    pair(store, 1)
    assert rows(report(store, "rounds-to-match-by-target"), "mode", "target") == [("points", 9), ("points", 100)]
    assert rows(report(store, "pair-matches-by-theme", modes=("points",)), "theme", "pairs") == [
        ("None", 6),
        ("food", 3),
    ]
    assert rows(report(store, "pair-matches-by-theme-check"), "theme_check", "pairs") == [("judge", 3)]


def test_an_evening_runs_past_midnight_and_people_return_on_a_later_one(store):
    def at(hours, names):
        start = datetime(2030, 1, 1) + timedelta(hours=hours)
        table = scripted("classic_pair", enrolled(store, names))
        table.round("sun", "sun")
        stored(store, table, started_at=start, day=start.date())

    at(23, ["Ana", "Bo"])
    at(24.5, ["Ana", "Bo"])
    at(44, ["Ana", "Bo"])
    at(45, ["Ana", "Cy"])
    assert rows(report(store, "pair-matches-by-evening"), "evening", "pairs") == [
        (date(2030, 1, 1), 2),
        (date(2030, 1, 2), 2),
    ]
    by_experience = rows(report(store, "pair-matches-by-experience"), "experience", "pairs")
    assert by_experience == [("first_time", 2), ("mixed", 1), ("returning", 1)]
    later = report(store, "pair-matches-by-experience", first_day=date(2030, 1, 2))
    assert rows(later, "experience", "pairs") == [("mixed", 1), ("returning", 1)]


def test_rounds_and_games_are_timed_on_both_clocks(store):
    game = played(store, "classic_pair", 2, [("sun", 4), ("sky", 10)], [("day", 20), ("day", 6)], venue="hot_seat")
    played(store, "classic_pair", 2, [("sun", 30), ("sky", 1)], venue="scripted")
    with store.cursor() as cursor:  # A Round opens every two minutes, and is revealed after 45 s.
        cursor.execute(
            """UPDATE events SET wall_time = TIMESTAMP '2030-01-01' + to_seconds(
                120 * coalesce((payload ->> 'round')::INTEGER, 0) + CASE type WHEN 'round_opened' THEN 0 ELSE 45 END
            ) WHERE game_key = ?""",
            [game.key],
        )
    assert rows(report(store, "round-times"), "clock", "rounds", "median_seconds") == [
        ("game", 3, 20),
        ("table", 2, 45),
    ]
    assert rows(report(store, "game-times"), "clock", "median_seconds") == [("game", 30), ("table", 165)]
    assert said(headline(store, "game-times"), "at the table") == ["at the table", 2, 45, 1, 1]


def test_ratings_keep_odd_one_out_apart_from_points(store):
    for mark, odd_one_out in ((5, "off"), (1, "replace")):
        game = played(store, "points", 3, "sun sun moon", odd_one_out=odd_one_out)
        rate(store, game.id, enrolled(store, 3)[0], "fun", mark)
    assert rows(report(store, "ratings"), "mode", "estimate") == [("points", 5), ("points+odd_one_out", 1)]


def test_audits_leave_house_rules_out_and_say_so_until_asked_to_count_them(store):
    played(store, "points", 3, "sun sun moon")
    played(store, "points", 3, "sun sun sun", matching="forms")
    assert report(store, "audit-seeds")["count"].sum() == 3
    assert report(store, "audit-seeds", house_rules="pooled")["count"].sum() == 6
    page = open_page(store, "explore", q="dead-seeds")
    assert "Left out here, so as not to mix them with the written rules: 1 game" in text_of(page)
    assert "Counted together" in text_of(press(page, "Count them too"))


def test_one_endless_game_makes_no_headline(store):
    """It dodges a repeat in every other Round from its twentieth on, and never matches."""
    for rounds in (1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15, 16):
        pair(store, rounds, [f"A{rounds}", f"B{rounds}"])
    names = ("pair-matches", "match-by-round", "long-games")
    before = {name: said(headline(store, name)) for name in names}
    nouns = [seed for seed in general_seeds() if seed[-1] in "dgklmnprt" and seed not in SEEDS][:80]
    words = [*(f"q{a}{b}" for a in "abcd" for b in "abcde"), *(form for noun in nouns for form in (noun, noun + "s"))]
    played(store, "classic_pair", 2, *(f"{word} zz{word}" for word in words))
    after = {name: said(headline(store, name)) for name in names}
    assert report(store, "pair-matches")["share"].item() < 0.05  # The table keeps the plain count.
    assert (before["pair-matches"][0], after["pair-matches"][0]) == (12, round(100 * 13 / (106 + 30)))
    assert (before["match-by-round"][4], after["match-by-round"][4]) == (25, round(100 * 5 / (20 + 170 / 6)))
    assert report(store, "dodged-repeats")["plurals"].item() > 60
    assert report(store, "long-games").filter(trait="dodged")["rounds"].sum() == 0
    assert report(store, "longest-games")["rounds"][0] == 180
