"""docs/extending.md works as written, and the structure that it relies on holds."""

import ast
import re
import shutil
from collections import Counter
from pathlib import Path

import polars as pl
from msgspec.structs import replace
from polars.testing import assert_frame_equal

import meld_engine
from meld_engine.modes.points import Points
from meld_engine.registry import MODES
from meld_engine.settings import Setting
from meld_lab import catalogue, paths
from meld_lab.reports import measures
from meld_lab.store import derivation
from meld_lab.store.database import Store
from meld_lab.store.queries import inputs_of
from meld_lab.store.reader import Filters, Reader
from tests.decisions.evenings import rate
from tests.support.games import Table, enrolled, random_game, stored
from tests.support.pages import open_page, text_of
from tests.support.reports import charts_of, played, report
from tests.test_docs import blocks

SQL_FILES = sorted(paths.SQL.rglob("*.sql"))


def from_the_guide(start, language="python"):
    (block,) = [block for block in blocks("docs/extending.md", language) if block.startswith(start)]
    return block


def run_from_the_guide(start):
    names = {"Points": Points, "Setting": Setting}
    exec(from_the_guide(start), names)
    return names


def test_a_new_setting_has_its_default_in_games_stored_before(database, monkeypatch):
    query = "SELECT settings ->> 'bonus' FROM picked"
    with Store(database) as store:
        played(store, "points", 4, "sun sun moon star")
        with Reader.of(store, Filters()) as reader:
            assert reader.query(query).rows() == [(None,)]
    monkeypatch.setattr(Points, "settings", run_from_the_guide("settings =")["settings"])
    with Store(database) as store:
        played(store, "points", 4, "sun sun moon star", bonus=3)
        with Reader.of(store, Filters()) as reader:
            assert sorted(reader.query(query).rows()) == [("1",), ("3",)]


def test_a_new_measure_is_on_explore_with_games_stored_before_and_a_new_variant(store, monkeypatch):
    played(store, "points", 4, "sunshine sunshine moon star", "qa qb qc qd")
    monkeypatch.setitem(MODES, "fastest_bonus", run_from_the_guide('"""Points, with')["FastestBonus"]())
    played(store, "fastest_bonus", 4, "sun sun moonlight star")
    added = [*measures.MEASURES, eval(from_the_guide("Share("), vars(measures))]
    for module in (measures, catalogue):
        monkeypatch.setattr(module, "MEASURES", added)
    found = report(store, "long-words-by-round", proposals=True)["mode", "round", "long", "words"]
    assert sorted(found.rows()) == [("fastest_bonus", 1, 1, 4), ("points", 1, 2, 4), ("points", 2, 0, 4)]
    page = open_page(store, "explore", q="long-words", proposals="1")
    assert "share of long words is" in text_of(page) and "Points with a bonus" in charts_of(page)


def test_a_new_card_is_on_the_board_with_games_stored_before(store, monkeypatch):
    players = enrolled(store, 4)
    for blackout, fun in [(False, 2), (True, 5)] * 3:
        rate(store, stored(store, Table("points", players, blackout=blackout)), players, fun=fun)
    card = run_from_the_guide('"""Is Blackout')["CARD"]
    monkeypatch.setattr("meld_lab.decisions.board.CARDS", [card])
    assert report(store, "decisions")["card", "verdict", "change_to"].rows() == [("Blackout", "change", "Blackout")]
    assert "1 safe to ship" in text_of(open_page(store, "decisions"))


def test_a_renamed_copy_of_each_mode_gets_every_chart_and_card_of_the_original(tmp_path, monkeypatch):
    written = [mode for mode, rules in MODES.items() if not rules.proposal]
    for mode in written:
        monkeypatch.setitem(MODES, f"copied_{mode}", type("Copy", (type(MODES[mode]),), {"name": f"copied_{mode}"})())
    names = {one.name for one in catalogue.listed()}

    def every_report(prefix):
        with Store(tmp_path / f"{prefix}.duckdb") as store:
            for mode in written:
                table = random_game(mode, 5, enrolled(store, min(6, MODES[mode].players[-1])), mishaps=False)
                table.events[0] = replace(table.events[0], mode=prefix + mode)
                stored(store, table, id=mode)
            with Reader.of(store, Filters(proposals=True)) as reader:
                frames = {name: catalogue.report_named(name).data(reader) for name in names}
        return {
            name: frame.with_columns(pl.col("^mode$").str.strip_prefix("copied_")) for name, frame in frames.items()
        }

    original, copied = every_report(""), every_report("copied_")
    cards = [frames.pop("decisions").filter(pl.col("games") > 0)["card", "games"] for frames in (original, copied)]
    assert cards[0].height >= 3 and set(cards[0].rows()) <= set(cards[1].rows())
    names = set(original) - {"recommendations"}  # It has rows for every mode, played or not.
    assert sum(original[name].height > 0 for name in names) >= 18
    for name in names:
        assert_frame_equal(original[name], copied[name], check_row_order=False)


def test_facts_are_derived_again_when_their_python_step_changes(database, tmp_path, monkeypatch):
    def crossed():
        with Store(database) as store:
            return report(store, "crossed-rounds")["crossed"].item()

    with Store(database) as store:
        played(store, "classic_pair", 2, "sofa dog", "puppy couch")
    assert crossed() == 1
    shutil.copytree(paths.PACKAGE, tmp_path / "edited", ignore=shutil.ignore_patterns("__pycache__"))
    meaning = tmp_path / "edited/words/meaning.py"
    meaning.write_text(re.sub("(?m)^NEAR = .*", "NEAR = 0.999", meaning.read_text("utf-8")), "utf-8")
    monkeypatch.setattr("meld_lab.words.meaning.NEAR", 0.999)
    monkeypatch.setattr(derivation, "PACKAGE", tmp_path / "edited")
    assert crossed() == 0


def test_every_fixed_report_is_on_a_page():
    pages = "".join(file.read_text("utf-8") for file in [*paths.PAGES.glob("*.py"), paths.PACKAGE / "ui/tabs.py"])
    assert {name for name in catalogue.fixed() if f'"{name}"' not in pages} <= {"notes", "comments"}  # ui/remarks.py


def test_no_sql_file_names_a_mode_or_a_family():
    names = "|".join([*MODES, *(rules.family for rules in MODES.values()), *(rules.title for rules in MODES.values())])
    current = [file for file in SQL_FILES if "migrations" not in file.parts]  # Those describe an old format.
    texts = {file: re.sub(r"--.*|->>? '\w+'", "", file.read_text("utf-8")) for file in current}
    literals = [(file.name, text) for file, sql in texts.items() for text in re.findall("'([^']*)'", sql)]
    assert [each for each in literals if re.match(rf"%?({names})(\W|$)", each[1])] == []


def test_no_two_classes_have_one_name():
    files = [*paths.PACKAGE.rglob("*.py"), *Path(meld_engine.__file__).parent.rglob("*.py")]
    names = Counter(name for file in files for name in re.findall(r"(?m)^class ([A-Z]\w*)", file.read_text("utf-8")))
    assert [name for name, times in names.items() if times > 1] == []


def test_the_inputs_of_every_sql_file_can_be_read():
    queries = [file for file in SQL_FILES if "migrations" not in file.parts]
    assert [file.name for file in queries if not inputs_of(file.read_text("utf-8"))] == ["facts.sql"]  # A parameter.
    assert inputs_of("SELECT 'timed_turns' FROM picked_seats -- not picked") == {"picked_seats"}


def test_sql_is_written_only_in_the_store_and_in_sql_files():
    statement = re.compile(
        r"\bSELECT\b.*\bFROM\b|^\s*FROM |\b(INSERT INTO|DELETE FROM|CREATE .*TABLE|UPDATE \w+ SET)", re.S
    )
    files = [*paths.PAGES.glob("*.py"), *(file for file in paths.PACKAGE.rglob("*.py") if file.parent.name != "store")]
    found = {
        file.name
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Constant | ast.JoinedStr) and statement.search(ast.unparse(node).lstrip("f'\""))
    }
    assert found == set()
