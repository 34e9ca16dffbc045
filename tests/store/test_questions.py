"""Questions, answers, comments and the roster's records: their limits, and their way through exports and erasure."""

import io
import zipfile
from pathlib import Path

import pytest

from meld_engine.errors import MeldError
from meld_lab.store import feedback, housekeeping, questions, roster_records
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.questions import Respondent, add_question
from tests.support.exchange import all_tables, exported, import_content, one_table, rows
from tests.support.games import enrolled, stored_random_game

NEW = ("questions", "answers", "comments", "roster_records")


@pytest.fixture
def other(tmp_path):
    with Store(tmp_path / "other.duckdb") as opened:
        yield opened


def asked(store):
    """Ana and Bo have played, answered and commented."""
    game = stored_random_game(store, "classic_pair", 1)
    ana, bo = enrolled(store, 2)
    question = add_question(store, "Did Ana explain well?", "choice", ["Ana did", "No"], "evening")
    for player, text in ((ana, "My knee hurt"), (bo, "I liked how Ana played")):
        questions.answer(store, Respondent(player, game.playtest_id, game.day, None), question, 1)
        questions.comment(store, Respondent(player, game.playtest_id, game.day, game.id), text)
    feedback.add_note(store, "Bo helped Ana", game.playtest_id, game.id, "delight", 1)
    roster_records.record(store, "consent", {ana: True, bo: True})
    return ana, bo


@pytest.mark.parametrize(
    ("text", "kind", "choices", "message"),
    [
        (" ", "choice", "a b", "cannot be empty"),
        ("x" * 141, "choice", "a b", "at most 140"),
        ("Q", "choice", "a", "2 to 6 answers"),
        ("Q", "choice", "a b c d e f g", "this has 7"),
        ("Q", "choice", "a A", "are the same"),
        ("Q", "choice", "a " + "b" * 51, "at most 50"),
        ("Q", "scale", "a ", "both of its ends"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(text, kind, choices, message):
    with pytest.raises(MeldError, match=message):
        add_question(None, text, kind, choices.split(" "), "game")


def test_only_a_few_questions_are_asked_at_a_time_and_an_answered_one_stays(store):
    asked(store)
    first, *_ = [add_question(store, text, "scale", "ab", "game") for text in "ABC"]
    with pytest.raises(MeldError, match="asked already"):
        add_question(store, "a", "scale", "ab", "game")
    questions.set_active(store, first.id, False)
    add_question(store, "D", "scale", "ab", "game")
    with pytest.raises(MeldError, match="At most 3 questions"):
        questions.set_active(store, first.id, True)
    with pytest.raises(MeldError, match="has answers"):
        questions.delete_question(store, questions.questions(store)[0].id)
    assert [each.text for each in questions.asked_after(store, "game", "duos")] == ["B", "C", "D"]


def test_all_of_it_is_merged_once_and_taken_back(store, other):
    asked(store)
    content = exported(store)
    summary = import_content(other, content)["summary"]
    assert summary == "1 new game, 1 new note, 1 new question, 2 new answers, 2 new comments, 2 new roster records"
    assert all_tables(other) == all_tables(store)
    assert [(note["tag"], note["round"]) for note in one_table(other, "notes")] == [("delight", 1)]
    assert questions.asked_after(other, "evening") == []
    assert import_content(other, content)["summary"] == "0 new games, 1 already here"
    undo_import(other)
    assert [rows(other, f"FROM {table}") for table in (*NEW, "players", "playtests")] == [[]] * 6


def test_an_answer_that_no_question_offers_is_refused(store, other):
    asked(store)
    with zipfile.ZipFile(io.BytesIO(exported(store))) as whole, zipfile.ZipFile(out := io.BytesIO(), "w") as edited:
        for name in whole.namelist():
            edited.writestr(name, whole.read(name).replace(b",1,Ana did", b",7,Ana did"))
    with pytest.raises(MeldError, match="Row 2 of the table answers has an unknown value"):
        import_content(other, out.getvalue())


def test_pseudonyms_reach_questions_answers_and_comments(store):
    ana, _ = asked(store)
    tables = all_tables(store, pseudonyms=True, with_text=True)
    assert "Ana" not in str(tables) and "'Bo" not in str(tables)
    assert tables["answers"][0]["choice"] == f"{pseudonym(ana)} did"
    assert tables["questions"][0]["choices"] == f"{pseudonym(ana)} did\nNo"


def test_erasure_deletes_a_players_own_comments_everywhere_and_no_import_brings_them_back(store):
    ana, _ = asked(store)
    content, backup = exported(store), Path(back_up(store))
    assert housekeeping.erase_player(store, ana) == []
    assert b"My knee hurt" not in backup.read_bytes()
    import_content(store, content)
    tables = all_tables(store)
    assert [row["text"] for row in tables["comments"]] == [f"I liked how {erased_name(ana)} played"]
    assert "Ana" not in str(tables) and len(tables["answers"]) == 2
    with Store(backup) as restored:
        assert one_table(restored, "comments") == tables["comments"]


def test_a_refusal_hides_the_person_in_every_export_and_travels_to_other_laptops(store, other):
    ana, bo = asked(store)
    import_content(other, exported(store))
    (twin,) = enrolled(store, ["Annie"])
    housekeeping.link_players(store, twin, ana)
    roster_records.record(store, "consent", {twin: False})
    tables = all_tables(store)
    assert "Ana" not in str(tables) and "Annie" not in str(tables) and "knee" not in str(tables)
    assert tables["notes"][0]["text"] == f"Bo helped {pseudonym(ana)}"
    (conflict,) = import_content(other, exported(store))["conflicts"]
    assert "The refusal stands" in conflict and roster_records.declined(other) == {ana, twin}
    roster_records.record(store, "consent", {ana: None})
    assert roster_records.latest(store, "consent") == {ana: None, twin: None, bo: True}
    assert "knee" in str(all_tables(store))


def test_a_newcomer_is_new_until_they_have_played(store):
    ana, bo, cy, unmarked = enrolled(store, 4)
    roster_records.record(store, "newcomer", {ana: True, bo: False, cy: True})
    assert roster_records.newcomers(store) == {ana, cy, unmarked}
    stored_random_game(store, "classic_pair", 1)
    assert roster_records.newcomers(store) == {cy, unmarked}
    assert [row["player"] for row in one_table(store, "roster_records") if row["player_id"] == cy] == ["Cy"]
