"""Every chart opens with a sentence that its data bear out."""

import re
from datetime import date, datetime, timedelta

import pytest

from meld_engine.errors import MeldError
from meld_lab import catalogue
from meld_lab.reports.comparing import splits
from meld_lab.reports.picking import dominant_game
from meld_lab.simulation import demo
from meld_lab.store.database import Store
from meld_lab.store.feedback import rate
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled, scripted, stored
from tests.support.pages import open_page, press, text_of
from tests.support.reports import charts_of, played, report, rows

CHARTED = {each.name: each for each in catalogue.listed() if each.chart}
JARGON = re.compile(r"\bwaits?\b|censor|Kaplan|\bnan\b|\binf\b|\bnull\b", re.IGNORECASE)


def finding(store, name, **filters):
    return catalogue.report_named(name).finding(report(store, name, **filters))


def sentences(reader, reports):
    frames = {each: each.data(reader) for each in reports}
    found = {each.name: each.finding(frame) for each, frame in frames.items() if frame.height}
    assert [text for text in found.values() if JARGON.search(text) or not text.endswith(".") or len(text) > 260] == []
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
        found = sentences(reader, CHARTED.values())
    assert len(found) >= 0.9 * len(CHARTED)  # Two evenings lack some rare kinds of game.


@pytest.mark.parametrize("trait", ["ends_on_match", "cards", "timed"])
def test_every_finding_holds_for_one_game(demo_store, trait):
    with Reader.of(demo_store, Filters(simulated=True)) as reader:
        query = "SELECT min(game_id) FROM picked JOIN game_traits USING (game_key) WHERE trait = $trait AND rounds > 0"
        game = reader.query(query, trait=trait).item()
        with reader.refiltered(games=(game,)) as one:
            assert sentences(one, CHARTED.values())["rounds-to-match"].endswith(("only 1 group.", "to compare."))


def test_without_games_every_chart_says_what_to_do_instead(store):
    with Reader.of(store, Filters()) as reader:
        assert sentences(reader, CHARTED.values()) == {}
    assert [name for name, each in CHARTED.items() if JARGON.search(each.empty + each.title)] == []


def test_every_split_works_and_every_report_that_splits_takes_each_kind(demo_store):
    by_name = {split.column: split for split in splits()}
    reports = [CHARTED["rounds-to-match"].by(split) for split in splits()]
    reports += [each.by(by_name[name]) for each in CHARTED.values() if each.splits for name in ("evening", "blackout")]
    with Reader.of(demo_store, Filters(simulated=True, proposals=True)) as reader:
        assert {"ratings-by-evening", "rounds-to-match-by-round-seconds"} <= set(sentences(reader, reports))
    with pytest.raises(MeldError, match=r"can end in: -by-size.*-by-round-seconds"):
        catalogue.report_named("rounds-to-match-by-timer")


def pair(store, rounds, players=2, **options):
    """A game that matches in this Round."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    return played(store, "classic_pair", players, *(f"q{x} z{x}" for x in letters[: rounds - 1]), "sun sun", **options)


def test_the_finding_gives_the_median_and_its_count_and_admits_to_few_groups(store):
    pair(store, 3)
    assert finding(store, "rounds-to-match") == (
        "In Classic Pair, 100% of games match by Round 3 (1 game), but that is only 1 group."
    )
    for rounds in (1, 2, 2, 4, 5, 9, 12):
        pair(store, rounds, [f"A{rounds}", f"B{rounds}"])
    assert finding(store, "rounds-to-match") == (
        "In Classic Pair, half of games match by Round 3, and 75% by Round 5 (8 games)."
    )


def test_a_few_games_of_other_modes_neither_take_over_the_finding_nor_cut_the_axis_short(store):
    for rounds in (1, 2, 3, 4, 5, 9, 12, 20):
        pair(store, rounds, [f"A{rounds}", f"B{rounds}"])
    played(store, "points", 3, "pie pie tea")
    played(store, "elimination", 4, "pie pie tea jam")
    played(store, "triangles", 3, "pie pie pie")
    assert finding(store, "rounds-to-match") == (
        "In Classic Pair, half of games match by Round 4, and 75% by Round 9 (8 games); "
        "no other mode has enough play to compare."
    )
    chart = CHARTED["rounds-to-match"].chart(report(store, "rounds-to-match")).to_dict()
    assert chart["spec"]["layer"][0]["encoding"]["x"]["scale"]["domain"] == [0, 20]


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
    assert finding(store, "rounds-to-match-by-matching") == (
        "In Classic Pair, half match by Round 1 with “Matching: Any form of the word” (8 games) and half match by "
        "Round 6 with “Matching: Exact spelling” (8 games): a clear gap."
    )
    assert finding(store, "rounds-to-match-by-accents").endswith(
        "only 3 groups on one side it is too early to compare."
    )
    assert finding(store, "rounds-to-match-by-theme").startswith("There is nothing to compare yet")
    assert "Matching: Any form of the word" in charts_of(open_page(store, "round_lengths", by="Matching"))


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
    assert finding(store, "game-times") == (
        "In Classic Pair, a typical game takes 30 s on the game clock and 2 min 45 s at the table (1 game), "
        "but that is only 1 group."
    )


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
    page = open_page(store, "audits", view="Seeds")
    assert "Left out here, so as not to mix them with the written rules: 1 game" in text_of(page)
    assert "Counted together" in text_of(press(page, "Count them too"))


def test_a_game_that_dominates_is_named_and_can_be_left_out(store):
    for rounds in (5, 6, 7):
        pair(store, rounds)
    with Reader.of(store, Filters()) as reader:
        assert dominant_game(reader) is None
    pair(store, 26)
    page = open_page(store, "round_lengths")
    assert "is 26 of the 44 Rounds of Classic Pair" in text_of(page)
    text = text_of(press(page, "Leave it out"))
    assert "(3 games)" in text and "left out 1 game" in text and "26 of" not in text
    assert "(4 games)" in text_of(press(page, "Count every game again"))
