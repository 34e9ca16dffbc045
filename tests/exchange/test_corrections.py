"""A corrected sheet replaces the games that it corrects."""

from datetime import date

import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange.changes import plan_import
from meld_lab.exchange.choices import Choices
from meld_lab.exchange.importing import read_upload
from meld_lab.store import feedback, roster, snapshot
from meld_lab.store.database import Store
from meld_lab.store.imports import imports, undo_import
from tests.exchange.test_ordinary_files import BY_ROUND, BY_WORD, given
from tests.support.exchange import all_tables, exported, import_content, one_table, rows

BEFORE, AFTER = (given(f"{when}-correction.csv").decode() for when in ("before", "after"))


def published_words(store):
    with snapshot.open_snapshot(snapshot.publish(store)) as published:
        return {word for (word,) in published.execute("SELECT word FROM fact_submissions").fetchall()}


def test_a_correction_keeps_notes_and_ratings_and_can_be_undone(store):
    import_content(store, BEFORE)
    ((game,),) = rows(store, "SELECT id FROM games WHERE label = '1'")
    feedback.add_note(store, "A quick one", None, game)
    feedback.rate(store, game, roster.people(store)[0].id, "fun", 4)
    before = all_tables(store)
    assert "raimbow" in published_words(store)
    outcome = import_content(store, AFTER)
    assert outcome["summary"] == "0 new games, 1 corrected, 1 already here"
    assert "Round 2: raimbow → rainbow" in outcome["remarks"][0]
    after = all_tables(store)
    assert published_words(store) & {"raimbow", "rainbow"} == {"rainbow"}
    assert [after[name] for name in ("notes", "ratings", "players")] == [
        before[name] for name in ("notes", "ratings", "players")
    ]
    assert [each["game_id"] for each in after["games"]] == [each["game_id"] for each in before["games"]]
    undo_import(store)
    assert all_tables(store) == before


def test_undoing_an_earlier_correction_leaves_a_later_one(store):
    for content in (BEFORE, AFTER, AFTER.replace("cloud", "clouds")):
        import_content(store, content)
    undo_import(store, imports(store)[1][0].id)
    assert {"rainbow", "clouds"} <= {row["word"] for row in one_table(store, "log")}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("corrected") / "lab.duckdb") as store:
        import_content(store, BEFORE, day="2026-03-14")
        yield store


@pytest.mark.parametrize(
    ("content", "choices", "corrected"),
    [
        (AFTER.replace("sun", "son"), {}, True),
        (AFTER.replace("1,3,", "1,4,") + "1,3,Marta,rain\n1,3,Ivo,grey\n", {"day": date(2026, 3, 14)}, True),
        (AFTER, {"day": date(2026, 3, 15)}, False),
        (BEFORE, {"day": date(2026, 3, 15)}, False),
        (AFTER, {"playtest": "Club"}, False),
        (AFTER.replace("Ivo", "Otto"), {}, False),
        (AFTER.replace("\n1,", "\n7,"), {}, False),
        (AFTER.replace("sky", "blue"), {}, False),
        (BY_WORD + "1,1,Marta,sky\n1,1,Ivo,sky\n", {}, False),
    ],
    ids=[
        "first Round",
        "Round left out",
        "date",
        "only the date",
        "playtest",
        "player",
        "label",
        "half the words",
        "only the last",
    ],
)
def test_what_counts_as_a_correction(lab, content, choices, corrected):
    plan = plan_import(lab, read_upload(lab, content.encode(), Choices(**choices)))
    assert (len(plan.corrected), plan.added["games"].height > 0) == (corrected, not corrected)


def test_unnamed_seats_are_asked_about(store):
    first = BY_ROUND + "1,1,sun,sea\n1,2,sand,beech\n1,3,dune,dune\n"
    import_content(store, first)
    with pytest.raises(MeldError, match=r"--replace.*--as-new"):
        import_content(store, second := first.replace("beech", "beach"))
    assert import_content(store, second, replace=False, preview=True)["summary"] == "1 new game"
    assert import_content(store, second, replace=True)["summary"] == "0 new games, 1 corrected"


def test_a_later_file_dates_a_game_and_completes_its_ratings_until_it_is_undone(store):
    sheet = "game_id,round,player,word,fun,pace\n1,1,Ana,sun,4,{}\n1,1,Bo,sun,,\n"
    import_content(store, sheet.format(""))
    before = all_tables(store)
    summary = import_content(store, sheet.format(2), day="2026-03-14")["summary"]
    assert summary == "0 new games, 1 already here, 1 now dated, 1 completed rating"
    (game,) = one_table(store, "games")
    assert (before["games"][0]["evening"], game["evening"], game["fun"], game["pace"]) == (
        None,
        date(2026, 3, 14),
        4,
        2,
    )
    undo_import(store)
    assert all_tables(store) == before


def test_another_laptops_uncorrected_copy_is_a_conflict_and_no_second_game(store, tmp_path):
    import_content(store, AFTER)
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, BEFORE)
        assert import_content(store, exported(other))["summary"] == "0 new games, 1 already here, 1 conflict"
    assert "rainbow" in {row["word"] for row in one_table(store, "log")}
