"""No report, table, command or notebook call lets out the name of someone who refused consent."""

import json
import re
import shutil

import pytest
from click.testing import CliRunner

from meld_lab import Lab, catalogue, paths
from meld_lab.cli import meld
from meld_lab.play.desk import Desk, GameSetup
from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.summaries.playtest import playtest_html
from meld_lab.store import decisions, facts, free_text, roster_records
from meld_lab.store.database import Store
from meld_lab.store.names import pseudonym
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.schema import FREE_TEXT
from meld_lab.store.tables import Decision
from tests.support.exchange import all_tables, exported, import_content
from tests.support.games import enrolled
from tests.support.named import THEME, name_everywhere


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    """The file, and the codes of Priya and Rose, who have refused."""
    with Store(tmp_path_factory.mktemp("refused") / "lab.duckdb") as store:
        ids = name_everywhere(store)
        roster_records.record(store, "consent", dict.fromkeys(ids, False))
        facts.refresh(store)
    return store.path, *map(pseudonym, ids)


@pytest.fixture
def lab(refused, tmp_path):
    with Store(shutil.copyfile(refused[0], tmp_path / "refused.duckdb")) as store:
        yield store


def run(database, *arguments):
    result = CliRunner().invoke(meld, [*arguments, "--db", str(database)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_name_is_stored_in_every_column_of_free_text(lab):
    with lab.cursor() as cursor:
        held = {(each.table, each.name): str(free_text.texts_in(cursor, each)).lower() for each in FREE_TEXT}
    assert [column for column, texts in held.items() if "priya" not in texts] == []


def test_no_report_holds_it(lab):
    with Reader.of(lab, Filters(excluded=True)) as reader:
        names = [*catalogue.reports(), "rounds-to-match-by-theme", "rounds-to-match-by-preset"]
        texts = {name: str(catalogue.report_named(name).data(reader).rows()) for name in names}
        texts["playtest"] = playtest_html(reader)
        texts["filters"] = str(filters_in_words(reader.refiltered(playtests=("At Priya's",))))
    assert [name for name, text in texts.items() if "priya" in text.lower() or "Rose" in text] == []
    assert sum("Player " in text for text in texts.values()) >= 5


def test_no_table_holds_it_and_a_theme_still_names_its_list(lab, refused):
    _, priya, rose = refused
    tables, theme = all_tables(lab, log=True), THEME.replace("Priya", priya)
    assert [name for name, rows in tables.items() if re.search("(?i:priya)|Rose", str(rows))] == []
    assert tables["notes"][0]["text"] == f"{priya} laughed, and {rose} was bored. Pri too."
    assert [row["text"] for row in tables["comments"]] == [f"{priya} was slow"]
    assert tables["submissions"][0]["word"] == "rose"
    start = json.loads(tables["events"][0]["payload"])
    themes = [tables["games"][0]["theme"], start["settings"]["theme"], tables["word_lists"][0]["list"]]
    assert [*themes, *(json.loads(row["settings"])["theme"] for row in tables["presets"])] == [theme] * 5
    assert lab.fetch("SELECT text LIKE 'PRIYA%rose%' FROM notes") == [(True,)]


def test_no_command_or_notebook_call_holds_it(refused, tmp_path):
    database, priya, _ = refused
    run(database, "rulebook", "--out", str(rulebook := tmp_path / "rulebook.html"))
    notes = run(database, "report", "notes", "--playtest", "At Priya's", "--without", "priya_1")
    assert priya in notes and notes == run(database, "report", "notes", "--playtest", f"At {priya}'s")
    called = Lab(database).sql("SELECT * FROM games JOIN notes USING (game_id) JOIN events USING (game_id)")
    assert called.height and "priya" not in (notes + rulebook.read_text("utf-8") + str(called.rows())).lower()


def test_pseudonyms_leave_out_notes_comments_and_reasons_unless_they_are_asked_for(lab, refused):
    tables = all_tables(lab, pseudonyms=True, log=True)
    assert tables["notes"] == tables["comments"] == [] and "Pri" not in str(tables)
    assert [game["excluded"] for game in tables["games"]] == [None, None, free_text.LEFT_OUT, None]
    assert tables["decisions"][0]["reason"] == free_text.LEFT_OUT
    assert "Pri too" not in run(refused[0], "export", "notes", "--pseudonyms")
    assert "Pri too" in run(refused[0], "export", "notes", "--pseudonyms", "--with-text")


def test_a_theme_that_was_read_masked_is_played_and_decided_as_it_is_stored(lab, refused):
    masked = THEME.replace("Priya", refused[1])
    assert Desk(lab).settings_for(GameSetup("points", {"theme": masked}), 4)["theme"] == THEME
    decided = Decision(card="won", modes="points", setting="theme", value=json.dumps(masked), statement="It won")
    decisions.record(lab, decided.sqlmodel_update({"basis": "evidence"}))
    assert decisions.decided_defaults(lab, "points", 4)["theme"] == THEME


def test_a_namesake_who_is_not_yet_linked_is_hidden_too(lab, store):
    enrolled(store, ["priya"])
    import_content(store, "game_id,round,player,word\n1,1,Priya,ink\n1,1,Cy,ink\n")
    import_content(lab, exported(store))
    assert "priya" not in str(all_tables(lab)).lower()


def test_a_masked_export_adds_nothing_to_its_own_lab(lab):
    before = all_tables(lab)
    for pseudonyms in (False, True):
        outcome = import_content(lab, exported(lab, pseudonyms=pseudonyms))
        assert (outcome["summary"], outcome["conflicts"]) == ("0 new games, 4 already here", [])
    assert all_tables(lab) == before


def test_only_the_facilitators_own_screens_read_unmasked(lab):
    files = [*paths.PACKAGE.rglob("*.py"), *paths.PAGES.glob("*.py")]
    unmasked = {
        file.name for file in files if re.search(r"(?s)Reader\.of\([^:]*masked=False|\bMask\(", file.read_text("utf-8"))
    }
    assert unmasked == {"masking.py", "reader.py", "housekeeping.py", "marks.py"}
    with Reader.of(lab, EVERYTHING, masked=False) as reader:
        assert reader.query("SELECT theme FROM picked").drop_nulls()["theme"].unique().to_list() == [THEME]
