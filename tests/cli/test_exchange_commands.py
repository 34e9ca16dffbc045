import csv
import io
import signal
import threading

import pytest
from click.testing import CliRunner

from meld_lab import cli
from meld_lab.server.background import job_table
from meld_lab.store import jobs
from meld_lab.store.connection import connect
from meld_lab.store.database import Store
from tests.support.app import meld
from tests.support.exchange import TYPED, rows
from tests.support.sentences import said


def run(database, *arguments):
    return CliRunner().invoke(cli.meld, [*map(str, arguments), "--db", str(database)], catch_exceptions=False)


@pytest.fixture
def typed(tmp_path):
    (tmp_path / "paper.csv").write_text(TYPED, encoding="utf-8")
    return tmp_path / "paper.csv"


def test_a_database_that_does_not_exist_exports_a_header_alone(database):
    result = run(database, "export", "submissions")
    (header,) = csv.reader(io.StringIO(result.stdout))
    assert result.exit_code == 0 and header[0] == "game_id" and {"round", "player", "word"} <= set(header)
    assert not database.exists()


def test_import_export_undo_backup_and_restore(database, typed, tmp_path):
    assert run(database, "import", typed, "--preview").stdout == "Would import: 1 new game.\n"
    assert run(database, "import", typed).stdout == "Imported: 1 new game.\n"
    backup = run(database, "backup").stdout.strip()
    run(database, "export", "all", "--out", tmp_path / "all.zip")
    run(database, "export", "rounds", "--out", tmp_path / "rounds.csv")
    assert said(run(database, "import", "--undo").stdout, "paper.csv") == ["paper.csv"]
    assert run(database, "restore").stdout == backup + "\n"
    assert run(database, "restore", backup).exit_code == 0
    run(tmp_path / "other.duckdb", "import", tmp_path / "all.zip")
    for source in (database, tmp_path / "other.duckdb"):
        assert run(source, "export", "rounds").stdout == (tmp_path / "rounds.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "words"], "Choose all, or one of: log, games"),
        (["export", "all"], "--out FILE.zip"),
        (["export", "games", "--out", "games.xlsx"], "Name a .csv file"),
        (["export", "games", "--out", "no/such/folder.csv"], "No such file or directory"),
        (["export", "games", "--out", "lab.duckdb"], "the database itself"),
        (["import"], "Give either a FILE"),
        (["import", "none.csv"], "does not exist"),
        (["backup"], "nothing to back up"),
        (["restore"], "There is no backup"),
    ],
)
def test_bad_input_is_explained(database, monkeypatch, arguments, message):
    monkeypatch.chdir(database.parent)
    result = run(database, *arguments)
    assert result.exit_code and message in result.stderr and result.stdout == ""


def test_an_export_never_replaces_the_database_under_another_name(store, database, tmp_path):
    store.close()
    (other_spelling := tmp_path / "alias.duckdb").hardlink_to(database)
    assert "the database itself" in run(database, "export", "games", "--out", other_spelling).stderr


def test_an_export_is_written_through_a_link(database, tmp_path):
    (link := tmp_path / "latest.csv").symlink_to(tmp_path / "games.csv")
    run(database, "export", "games", "--out", link)
    assert link.is_symlink() and link.read_text("utf-8-sig").startswith("game_id,")


def test_ctrl_c_during_a_query_shows_no_traceback(database, monkeypatch):
    def endless(*_):
        with connect() as connection:
            threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
            connection.execute("SET threads = 1; SELECT sum(hash(range)) FROM range(1e11::BIGINT)").fetchall()

    monkeypatch.setattr(jobs, "run", endless)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    try:
        result = run(database, "import", "--undo")
    finally:
        signal.signal(signal.SIGINT, before)
    assert (result.exit_code, result.stderr.strip()) == (1, "Aborted!")


def test_pipes_are_utf_8_whatever_the_code_page(database, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert meld(database, "words", "check", stdin="\ufeff言葉\n").stdout == "ok\n"
    assert "'é言'" in meld(database, "export", "é言").stderr


def test_all_but_restore_work_while_another_process_holds_the_database(database, typed):
    stop = threading.Event()
    with Store(database) as store:
        server = threading.Thread(target=jobs.serve, args=(store, job_table, stop))
        server.start()
        try:
            assert "this database itself" in meld(database, "import", database).stderr
            assert meld(database, "import", typed).stdout == "Imported: 1 new game.\n"
            assert ",café,Café," in meld(database, "export", "submissions").stdout
            refused = meld(database, "restore", meld(database, "backup").stdout.strip())
            assert refused.returncode == 1 and "Close the app, then restore" in refused.stderr
        finally:
            stop.set()
            server.join()
        assert rows(store, "SELECT count(*) FROM games") == [(1,)]
