import pytest
from click.testing import CliRunner

from meld_lab.catalogue import reports
from meld_lab.cli import meld
from tests.support.games import enrolled, scripted, stored
from tests.support.reports import played


def run(database, *arguments):
    return CliRunner().invoke(meld, [*arguments, "--db", str(database)])


def test_without_a_name_it_lists_the_reports(database):
    assert [line.split()[0] for line in run(database, "report").stdout.splitlines()] == list(reports())


def test_an_empty_report_is_its_header_alone(store):
    store.close()
    result = run(store.path, "report", "rounds-to-match")
    assert (result.exit_code, result.output) == (
        0,
        "mode,round,share_matched,low,high,at_risk,matched,censored,groups\n",
    )


def test_imported_games_are_censored_not_dropped(database, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text(
        "game_id,round,word1,word2\n1,1,Sun,sun\n2,1,cat,dog\n3,1,cat,dog\n3,2,cow,pig\n3,3,farm,farm\n4,1,a,b\n4,2,c,d\n4,3,e,f\n"
    )
    assert run(database, "import", str(file)).exit_code == 0
    lines = run(database, "report", "rounds-to-match").stdout.splitlines()[1:]
    assert [line.split(",")[1:3] for line in lines] == [["1", "0.25"], ["2", "0.25"], ["3", "0.625"]]


def test_simulated_games_are_reported_only_when_asked_for(store):
    table = scripted("classic_pair", enrolled(store, 2), venue="simulated")
    table.round("sun", "sun")
    stored(store, table, source="simulated")
    store.close()
    plain = run(store.path, "report", "pair-matches")
    assert (plain.stdout.count("\n"), "--simulated" in plain.stderr) == (1, True)
    assert "\nclassic_pair,1,1,1.0," in run(store.path, "report", "pair-matches", "--simulated").stdout


def test_a_cell_never_runs_as_a_formula(store):
    table = scripted("classic_pair", enrolled(store, 2), theme="=1+1")
    table.supply.fits = lambda word, theme: True
    table.round("sun", "sun")
    stored(store, table)
    store.close()
    assert run(store.path, "report", "theme-rulings").stdout.splitlines()[1].startswith("'=1+1,2,")


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["rounds"], "rounds-to-match"),
        (["refusals", "--mode", "x"], "duos"),
        (["refusals", "--playtest", "x"], "The playtests are"),
        (["refusals", "--without", "x"], "game_id"),
    ],
)
def test_bad_input_names_the_choices(database, arguments, fix):
    result = run(database, "report", *arguments)
    assert (result.exit_code, result.stdout, fix in result.stderr) == (1, "", True)


def test_it_takes_the_pages_filters_and_writes_a_file(store, tmp_path):
    played(store, "points", 3, "sun sun moon", venue="room")
    other = played(store, "points", 4, "sun sun moon sky", venue="hot_seat")
    played(store, "points", 5, "sun sun sun sun sun", venue="hot_seat", matching="forms")
    store.close()

    def sizes(*filters):
        return [
            line.split(",")[1]
            for line in run(store.path, "report", "pair-matches-by-size", *filters).stdout.split()[1:]
        ]

    assert sizes("--players", "3", "--players", "5", "--playtest", "First playtest") == ["3", "5"]
    assert sizes("--venue", "hot_seat", "--without", other.id, "--from", "2020-01-01") == ["5"]
    assert sizes("--to", "2020-01-01") == []
    out = tmp_path / "seeds.csv"
    result = run(store.path, "report", "audit-seeds", "--out", str(out))
    assert (result.stdout, "1 game with a house rule" in result.stderr) == ("", True)
    assert out.read_text(encoding="utf-8-sig") == run(store.path, "report", "audit-seeds").stdout
    assert "is the database itself" in run(store.path, "report", "ratings", "--out", str(store.path)).stderr
