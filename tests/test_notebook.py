import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import altair as alt
import pytest

import meld_lab
from meld_lab.catalogue import report_named
from meld_lab.store import facts
from meld_lab.store.database import Store
from tests.support.app import App, meld
from tests.support.games import enrolled, scripted, stored
from tests.support.reports import played, report

DOCS = Path(__file__).parents[1] / "docs"


@pytest.fixture(scope="module")
def four_games(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("notebook") / "lab.duckdb") as store:
        played(store, "classic_pair", 2, "sun moon", "sky sky")
        played(store, "points", 4, "sun sun moon star")
        played(store, "daily", 2, "qa qa")
        simulated = scripted("triangles", enrolled(store, 3), venue="simulated")
        simulated.round("cat", "cat", "cat")
        stored(store, simulated, source="simulated")
        facts.refresh(store)
    return store.path


@pytest.fixture
def lab(four_games, database):
    return meld_lab.Lab(shutil.copyfile(four_games, database))


def test_importing_the_package_loads_no_library():
    code = "import sys, meld_lab; print(sorted({'polars', 'altair', 'duckdb', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_tables_hold_every_game_and_reports_peoples_until_filtered(lab):
    assert lab.table("games")["mode"].to_list() == ["classic_pair", "points", "daily", "triangles"]
    assert lab.report("pair-matches")["mode"].to_list() == ["classic_pair", "points"]
    assert lab.where(simulated=True).report("pair-matches")["mode"].to_list() == ["triangles"]
    assert lab.where(mode="daily").report("pair-matches")["mode"].to_list() == ["daily"]
    assert lab.where(playtest="First playtest", players=[4], first_day="2020-01-01").table("games").height == 1


def test_findings_and_the_newer_filters_reach_the_notebook(lab):
    pair = lab.table("games")["game_id"][0]
    assert lab.where(without=pair).report("pair-matches-by-round-seconds").row(0)[:2] == ("points", 20)
    assert lab.where(without=pair).finding("rounds-to-match").startswith("In Points, ")
    assert lab.where(simulated=True).finding("rounds-to-match").startswith("Simulated: In Triangles")


def test_charts_are_the_pages_own(lab, database):
    with Store(database) as store:
        on_the_page = report_named("near-misses").chart(report(store, "near-misses"))
    assert lab.chart("near-misses").data.equals(on_the_page.data)
    assert lab.where(simulated=True).chart("two-of-three").title == "Two of three in Triangles (simulated)"
    assert list(lab.game_charts(lab.table("games")["game_id"][1])) == ["word-clusters", "score-race"]


def test_sql_reads_the_exported_tables_and_nothing_else(lab, tmp_path):
    query = (
        "SELECT word, count(*) FROM submissions JOIN games USING (game_id) WHERE players = 4 GROUP BY 1 ORDER BY 2 DESC"
    )
    assert lab.sql(query).row(0) == ("sun", 2)
    target = tmp_path / "out.csv"
    for statement in ("DELETE FROM events", f"COPY games TO '{target}'", f"COPY games TO '{target}'; SELECT 1", ""):
        with pytest.raises(meld_lab.MeldError):
            lab.sql(statement)
    assert not target.exists()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lab: meld_lab.Lab("missing.duckdb"), "no database at"),
        (lambda lab: lab.report("rounds"), "rounds-to-match"),
        (lambda lab: lab.chart("turns-left-out"), "is a table"),
        (lambda lab: lab.chart("medium-attempts"), "finished Medium turn"),
        (lambda lab: lab.where(mode="points", players=9).chart("seconds-to-answer"), "No game fits the filters"),
        (lambda lab: lab.where(mode="pair"), "classic_pair"),
        (lambda lab: lab.where(venue="phones"), "hot_seat"),
        (lambda lab: lab.where(players="two"), "whole number"),
        (lambda lab: lab.where(playtest="Friday"), "First playtest"),
        (lambda lab: lab.where(first_day="yesterday"), "not a date"),
        (lambda lab: lab.sql("SELECT * FROM turns"), "The tables are"),
    ],
)
def test_bad_input_names_the_fix(lab, call, message):
    with pytest.raises(meld_lab.MeldError, match=message):
        call(lab)


def outputs_of(notebook):
    """Run the code cells, and give what Jupyter would show for each one's last line."""
    names = {}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = map(ast.unparse, ast.parse("".join(cell["source"])).body)
            exec("\n".join(statements), names)
            shown = eval(last, names)
            yield shown._repr_mimebundle_() if hasattr(shown, "to_json") else {"text/html": shown._repr_html_()}


def test_the_example_notebook_and_meld_report_run_while_the_app_does(lab, database, monkeypatch):
    monkeypatch.setenv("MELD_DB", str(database))
    with App(database), alt.renderers.enable("default"):  # Leaving it takes back the notebook's choice of renderer.
        outputs = list(outputs_of(DOCS / "example.ipynb"))
        printed = meld(database, "report", "rounds-to-match", "--mode", "classic_pair").stdout
    kinds = [kind for output in outputs for kind in output]
    assert (kinds.count("text/html"), kinds.count("image/svg+xml")) == (3, 3)
    assert "https://" not in str(outputs)
    assert [line.split(",")[:3] for line in printed.splitlines()] == [
        ["mode", "round", "share_matched"],
        ["classic_pair", "1", "0.0"],
        ["classic_pair", "2", "1.0"],
    ]


def test_the_docs_name_every_method():
    api = (DOCS / "notebook.md").read_text(encoding="utf-8")
    assert [name for name in vars(meld_lab.Lab) if name[0] != "_" and f"lab.{name}(" not in api] == []
