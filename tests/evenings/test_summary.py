"""An evening's summary: its figures, its file and its page."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from meld_engine import commands as c
from meld_lab.decisions import progress as moved
from meld_lab.decisions.progress import Progress, progress
from meld_lab.reports.summaries import render
from meld_lab.reports.summaries.evening import summarise
from meld_lab.store import feedback, housekeeping, questions, roster, roster_records
from meld_lab.store.database import Store
from meld_lab.store.evenings import evenings
from meld_lab.store.names import pseudonym
from meld_lab.store.questions import Respondent
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Note
from tests.decisions.evenings import board_of, evening, group, played, rate, spelled
from tests.support.games import Table, enrolled, stored
from tests.support.pages import labelled, open_page, run, text_of

SCRIPT = '<script src="//x"></script>'
LAST_WEEK = date.today() - timedelta(days=7)
NO_PROGRESS = Progress(0, 0, 1, [], [], [], False)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """One game last week. Today: a good one, a slow one with mishaps, and an excluded one."""
    with Store(tmp_path_factory.mktemp("evenings") / "lab.duckdb") as store:
        ana, bo, cy, old_hand = people = enrolled(store, ["Ana", "Bo", "Cy", SCRIPT])
        roster_records.record(store, "newcomer", {ana: True, old_hand: False})
        earlier = played(store, "classic_pair", [ana, bo], "aa", game={"day": LAST_WEEK})
        rate(store, earlier, [ana], fun=1, pace=1)
        questions.comment(store, Respondent(ana, earlier.playtest_id, LAST_WEEK, None), "Last week's")
        good = played(store, "classic_pair", [ana, bo], "ab", "aa")
        table = Table("points", people, venue="hot_seat", round_seconds=30)
        table.round(*spelled("aabc"))
        table.do(
            c.Open(), c.Submit(0, "slip", 900), c.AllowRetype(0), c.Interrupt(0, "restart"), c.Submit(0, "ship", 900)
        )
        table.do(c.Void(0), c.Pause("gap"), c.Resume(), c.Pause(), c.Resume(), c.Leave(3), c.End())
        slow = stored(store, table)
        housekeeping.exclude_game(store, played(store, "triangles", [ana, bo, cy], "aaa").id, "A trial")
        with store.transaction() as tx:
            query = "UPDATE events SET wall_time = wall_time + to_minutes(?) WHERE game_key = ? AND seq > ?"
            for minutes, game, after in ((2, good, 3), (3, slow, 3), (60, slow, 6)):
                tx.duck.execute(query, [minutes, game.key, after])
        rate(store, good, [ana, bo], fun=5, fairness=4, pace=4)
        rate(store, slow, [ana, cy], fun=3, fairness=4, pace=2)
        asked = questions.add_question(store, f"Which {SCRIPT}?", "choice", [SCRIPT, "Long"], "evening")
        for player, value in ((ana, 1), (bo, 1), (cy, 2)):
            questions.answer(store, Respondent(player, good.playtest_id, good.day, None), asked, value)
        questions.comment(store, Respondent(ana, slow.playtest_id, slow.day, slow.id), f"Cy was slow {SCRIPT}")
        feedback.add_note(store, SCRIPT, slow.playtest_id, slow.id, "confusion", 2)
        feedback.add_note(store, "A warm room", slow.playtest_id)
        yield store


def summaries(store, **filters):
    with Reader.of(store, Filters(**filters)) as reader:
        return [summarise(reader, each) for each in evenings(reader)]


def test_a_summary_holds_its_own_evening_and_the_whole_of_it(lab):
    today, last_week = summaries(lab, modes=("classic_pair",))
    assert [(game.title, game.settings, game.rounds, round(game.minutes)) for game in today.games] == [
        ("Classic Pair", "", 2, 2),
        ("Points", "Round Timer (seconds): 30", 1, 8),  # The hour's break counts as five minutes.
    ]
    assert [(each.name, each.new, each.games, round(each.minutes)) for each in today.people] == [
        ("Ana", False, 2, 10),
        ("Bo", False, 2, 10),
        (SCRIPT, False, 1, 8),
        ("Cy", True, 1, 8),
    ]
    assert (today.marks, today.best.number, today.slowest.number, today.dragged) == ((4, 4, 3, 3), 1, 2, True)
    kinds = ["automatic pause", "interrupted turn", "leaver", "retyped word", "unfinished game", "voided Round"]
    assert (today.mishaps, today.left_out) == ([(kind, 1, [2]) for kind in kinds], 1)
    assert [(note.tag, note.round) for note in today.notes] == [("confusion", 2), (None, None)]
    assert [each.tally for each in today.asked] == [[(SCRIPT, 2), ("Long", 1)]]
    assert [comment.game.number for comment in today.comments] == [2]
    assert (last_week.asked, last_week.notes, last_week.mishaps) == ([], [], [])
    assert [each.text for each in last_week.comments] == ["Last week's"] and last_week.people[0].new


def test_the_file_stands_alone_and_users_text_stays_text(lab):
    html = render.file_html(summaries(lab)[0], NO_PROGRESS)
    assert html.count("&lt;script") >= 6 and "simulated:" not in html
    assert not re.search(r"<(script|link|img|iframe)|href=|url\(|@import", html)


def test_a_person_without_consent_is_not_named(lab):
    (cy,) = enrolled(lab, ["Cy"])
    roster_records.record(lab, "consent", {cy: False})
    html = render.file_html(summaries(lab)[0], NO_PROGRESS)
    roster_records.record(lab, "consent", {cy: None})
    assert not re.search(r"\bCy\b", html) and f"{pseudonym(cy)} was slow" in html


def test_simulated_games_are_marked_and_an_unrated_evening_says_so(store):
    played(store, "classic_pair", group(store, 1, 2), "aa", game={"source": "simulated"})
    assert summaries(store) == []
    html = render.file_html(summaries(store, simulated=True)[0], NO_PROGRESS)
    assert "These games are simulated" in html and "Nobody rated a game" in html and "Longest game" in html


def test_an_appeal_is_a_mishap(store):
    table = Table("classic_pair", group(store, 1, 2), theme="Animals")
    table.do(c.Open(), c.Submit(0, "spreadsheet", 900), c.Appeal(0, 1000))
    stored(store, table)
    assert ("appeal", 1, [1]) in summaries(store)[0].mishaps


def test_two_ratings_do_not_outweigh_eight(store):
    people = group(store, 1, 8)
    for size, fun in ((2, [5, 5]), (8, [5] * 6 + [4] * 2), (8, [3] * 8)):
        game = played(store, "points", people[:size], "a" * size)
        for player, mark in zip(people, fun, strict=False):
            rate(store, game, [player], fun=mark, pace=5)
    (summary,) = summaries(store)
    assert (summary.best.number, summary.dragged) == (2, False)


def test_the_board_is_compared_before_and_after_each_playtest_of_a_day(store):
    for number in range(3):
        roster.start_playtest(store, f"Table {number}")
        evening(store, group(store, number), 19, games=2, seed=number)
    with Reader.of(store, Filters()) as reader:
        last, _, first = evenings(reader)
    opening, closing = progress(store, first, False), progress(store, last, False)
    (move,) = [move for move in opening.moves if move.card == "Round Timer"]
    assert opening.settled_before == 0 and move.before not in ("", move.now)
    assert closing.settled == sum(finding.settled for finding in board_of(store).findings) > opening.settled
    assert closing.next_games and not closing.planned


def test_an_evening_that_runs_past_midnight_is_one_in_the_summary_and_on_the_board(store, monkeypatch):
    ana, bo, cy = enrolled(store, ["Ana", "Bo", "Cy"])
    roster_records.record(store, "newcomer", {ana: False, bo: False})
    friday = datetime(2030, 1, 4)

    def utc(hours):
        return (friday + timedelta(hours=hours)).astimezone(UTC).replace(tzinfo=None)

    for hours, pair in ((23, [ana, bo]), (24.5, [ana, cy]), (44, [bo, cy])):
        when = {"started_at": utc(hours), "day": (friday + timedelta(hours=hours)).date()}
        game = played(store, "classic_pair", pair, "aa", game=when)
        with store.transaction() as tx:
            tx.session.add(Note(playtest_id=game.playtest_id, text=f"At {hours}", created_at=utc(hours)))
    for day in (4, 5):
        questions.comment(store, Respondent(ana, game.playtest_id, date(2030, 1, day), None), f"On the {day}th")

    second, first = summaries(store)
    assert [(each.evening.day.day, len(each.games)) for each in (first, second)] == [(4, 2), (5, 1)]
    assert [[note.text for note in each.notes] for each in (first, second)] == [["At 23", "At 24.5"], ["At 44"]]
    assert [[said.text for said in each.comments] for each in (first, second)] == [["On the 4th"], ["On the 5th"]]
    assert [[person.name for person in each.people if person.new] for each in (first, second)] == [["Cy"], []]
    with Reader.of(store, Filters()) as reader:
        assert reader.frame("decisions/games")["evening", "position"].rows() == [(1, 1), (1, 2), (2, 1)]
    monkeypatch.setattr(moved, "outlook", lambda *_: None)
    monkeypatch.setattr(moved, "_compared", lambda before, after, _: (before.games, after.games))
    assert [progress(store, each.evening, False) for each in (first, second)] == [(0, 2), (2, 3)]


def test_the_page_opens_on_the_latest_summary_and_keeps_ratings_answers_and_notes(lab):
    def html(page):
        return " ".join(each.proto.body for each in page.get("html"))

    page = open_page(lab, "evenings")
    assert all(
        text in html(page) for text in ("4 players, 2 games, 10 min of play", "What to play next", "A warm room")
    )
    box = labelled(page.selectbox, "Evening")
    assert "2 players, 1 game" in html(run(box.select_index(1)))
    assert str(LAST_WEEK) in str(page.query_params["evening"])
    assert "leads, with 2 of 3 answers" in text_of(open_page(lab, "evenings", view="Ratings and answers"))
    remarks = text_of(open_page(lab, "evenings", view="Comments and notes"))
    assert "Cy was slow" in remarks and "Round 2" in remarks
    (noted,) = {note.game_id for note in feedback.notes(lab, roster.current_playtest(lab).id)} - {None}
    assert f"{SCRIPT} (Round 2, confusion)" in text_of(open_page(lab, "games", game=noted))


def test_a_day_of_very_many_games_is_summed_up_by_its_latest_and_says_so(lab, monkeypatch):
    monkeypatch.setattr("meld_lab.reports.summaries.evening.MAX_GAMES", 1)
    with Reader.of(lab, Filters()) as reader:
        summary = summarise(reader, evenings(reader)[0])
    assert ([game.title for game in summary.games], summary.earlier, summary.left_out) == (["Points"], 1, 1)
    assert "Only the latest 1 of this day's 2 games" in render.page_html(
        summary, render.Progress(0, 0, 0, [], [], [], False)
    )


def test_a_summary_counts_rounds_as_the_games_page_does(store):
    table = Table("points", enrolled(store, 4), ending="target", target=5)
    for words in [*["aabb"] * 5, "aabc"]:  # The sixth is in sudden death.
        table.round(*spelled(words))
    stored(store, table)
    assert summaries(store)[0].games[0].rounds == 5
    assert "· 5 Rounds ·" in text_of(open_page(store, "games"))
