"""Shipping, by the command and on the page."""

import json
import threading
from datetime import date

import pytest
from click.testing import CliRunner

from meld_engine.registry import MODES
from meld_lab.cli import meld
from meld_lab.decisions.rulebook import editions, files
from meld_lab.server.background import job_table
from meld_lab.store import decisions, housekeeping, jobs
from meld_lab.store.database import Store
from meld_lab.store.editions import name_the_game
from meld_lab.store.imports import undo_import
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.rulebook import document
from tests.rulebook.rulesets import decision
from tests.support.app import meld as app_meld
from tests.support.exchange import exported, import_content
from tests.support.games import enrolled
from tests.support.pages import labelled, open_page, press, run, text_of


@pytest.fixture(autouse=True)
def _a_short_suite(monkeypatch):
    monkeypatch.setattr(files, "suite", lambda ruleset: [{"settings": ruleset.defaults("elimination")["final"]}])


def shelf(store):
    with Reader.of(store, Filters()) as reader:
        return editions.shelf(reader.connection)


def files_of(shelved):
    return {form: shelved.file(form) for form in files.FORMS}


def write(database, out, *options):
    return CliRunner().invoke(meld, ["rulebook", "--out", str(out), "--db", str(database), *map(str, options)])


def test_an_edition_stays_as_it_was_and_the_next_says_what_changed_since(store, monkeypatch):
    decisions.record(store, decision("round_seconds", 12))
    name_the_game(store, 'A "<b>" \\1')
    (draft,) = shelf(store)
    editions.ship(store), editions.ship(store)
    (first,) = shelf(store)
    shipped = files_of(first)
    assert json.loads(shipped["json"]) == json.loads(draft.file("json")) | {"draft": False}
    assert '<b>"' not in shipped["html"] and "Draft" not in shipped["html"] and "\ue000" not in str(shipped)

    decisions.record(store, decision("final", "shared"))
    name_the_game(store, "Zap")
    monkeypatch.setitem(files.FORMS, "html", files.FORMS["html"]._replace(write=lambda book: "A later release's"))
    editions.ship(store)
    first, second = shelf(store)
    assert files_of(first) == shipped
    found = json.loads(second.file("json"))
    assert (found["name"], found["version"], found["date"]) == ("Zap", 2, date.today().isoformat())
    assert [[each["subject"] for each in found[key]] for key in ("changes_since_last", "changes")] == [
        ["Final"],
        ["Round Timer (seconds)", "Final"],
    ]


def test_editions_reach_another_laptop_and_an_erased_name_leaves_them(store, tmp_path):
    (priya,) = enrolled(store, ["Priya"])
    decisions.record(store, decision("quota", 1).sqlmodel_update({"statement": "Play the preset of Priya"}))
    name_the_game(store, "Words with Priya")
    editions.ship(store)
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, exported(store))
        (here,), (there,) = shelf(store), shelf(other)
        assert files_of(there) == files_of(here) and str(files_of(here)).count("Priya") > 2
    housekeeping.erase_player(store, priya)
    assert "Priya" not in str([files_of(each) for each in shelf(store)]) + str(store.fetch("FROM editions"))


def test_the_command_writes_each_file_and_ships_while_the_app_runs(store, tmp_path):
    stop = threading.Event()
    server = threading.Thread(target=jobs.serve, args=(store, job_table, stop))
    server.start()
    try:
        done = app_meld(store.path, "rulebook", "--out", tmp_path / "one.json", "--ship", "--name", "Zap")
    finally:
        stop.set()
        server.join()
    assert (done.returncode, [each.book.title for each in shelf(store)]) == (0, ["Edition 1"])
    decisions.record(store, decision("final", "shared"))
    store.close()
    for name, *options in [("again.json", "--edition", 1), ("a.HTML",), ("a.jsonl",), ("a.schema.json",)]:
        assert write(store.path, tmp_path / name, *options).exit_code == 0
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "one.json").read_bytes()
    assert "Since edition 1" in (tmp_path / "a.HTML").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "a.jsonl").read_text()) == {"settings": "shared"}
    assert "$defs" in json.loads((tmp_path / "a.schema.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.pdf"], ".jsonl"),
        (["a.html", "--edition", 2], "no edition 2"),
        (["a.html", "--edition", 1, "--ship"], "--edition"),
        (["a.html", "--name", " "], "cannot be empty"),
        (["nowhere/a.html", "--ship"], "nowhere"),
    ],
)
def test_a_refused_command_writes_and_ships_nothing(store, tmp_path, arguments, cause):
    store.close()
    result = write(store.path, tmp_path / arguments[0], *arguments[1:])
    assert result.exit_code == 1 and cause in result.output and not list(tmp_path.glob("a.*"))
    with Store(store.path) as again:
        assert again.fetch("FROM editions") == []


def test_the_page_names_the_game_ships_it_and_shows_earlier_editions(store):
    def document(page):
        return page.get("html")[-1].proto.body

    page = open_page(store, "rulebook")
    assert "Draft of edition 1" in document(page) and len(page.get("download_button")) == 3
    press(run(labelled(page.text_input, "The game's name").set_value("Zap")), "Ship edition 1")
    assert "<bdi>Zap</bdi>" in document(page) and "Draft" not in document(page) and not page.button
    for mode in MODES:
        decisions.record(store, decision(f"mode:{mode}", "cut"))
    assert "no game to ship" in text_of(press(run(page), "Ship edition 2"))
    assert "E-7" not in document(page).partition("What has changed")[0]
    assert 'id="E-7"' in document(run(labelled(page.selectbox, "Edition").select_index(1)))


def test_an_edition_stays_as_it_was_through_a_merge_and_an_undo(store, tmp_path):
    with Store(tmp_path / "other.duckdb") as other:
        decisions.record(other, decision("quota", 1).sqlmodel_update({"statement": "One goes out"}))
        import_content(store, exported(other))
        editions.ship(store)
        shipped = files_of(shelf(store)[0])
        undo_import(store)
        assert files_of(shelf(store)[0]) == shipped and "One goes out" in shipped["json"]
        name_the_game(other, "Zap")
        editions.ship(other)
        import_content(store, exported(other))
    assert [each.book.number for each in shelf(store)] == [1, 1]
    assert files_of(editions.edition_numbered(shelf(store), 1)) == shipped


def test_the_page_forgets_an_erased_name_that_only_the_last_edition_had(store):
    (priya,) = enrolled(store, ["Priya"])
    decisions.record(store, decision("theme", "Trips with Priya"))
    editions.ship(store)
    decisions.record(store, decision("theme", "Food"))
    assert "Priya" in document(shelf(store), -1)
    housekeeping.erase_player(store, priya)
    assert "Priya" not in document(shelf(store), -1)
