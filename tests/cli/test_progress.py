"""Long commands say how far they have got; quick ones say nothing, and do not load what they do not use."""

import subprocess
import sys
import time

import pytest

from meld_lab import progress, waiting
from meld_lab.store import facts
from meld_lab.store.database import Store
from tests.support.games import stored_random_game


@pytest.mark.parametrize("terminal", [False, True])
def test_a_long_command_shows_its_count_on_standard_error(capsys, monkeypatch, terminal):
    for name in ("QUIET_SECONDS", "_TERMINAL_SECONDS", "_LOG_SECONDS"):
        monkeypatch.setattr(waiting, name, 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    said, deadline = "", time.monotonic() + 30
    with waiting.showing_progress("Importing"):
        progress.report("Games read", 1200, 4000)
        while "Games read: 1,200 of 4,000" not in said:
            assert time.monotonic() < deadline, said
            time.sleep(0.01)
            said += capsys.readouterr().err
    out, rest = capsys.readouterr()
    assert out == "" and (said + rest).endswith(" \r" if terminal else " s)\n")


def test_a_quick_command_shows_nothing(capsys):
    with waiting.showing_progress("Importing"):
        progress.report("Games read", 1, 2)
    assert capsys.readouterr() == ("", "")


def test_analysing_reports_each_batch(store, monkeypatch):
    monkeypatch.setattr(facts, "_EVENTS_AT_A_TIME", 1)
    for seed in range(3):
        stored_random_game(store, "classic_pair", seed)
    heard = []
    with progress.listening(heard.append):
        facts.refresh(store)
    assert list(map(str, heard)) == [f"Games analysed: {done} of 3" for done in (1, 2, 3)]


def test_analysing_goes_on_where_a_page_that_was_left_stopped_it(store, monkeypatch):
    def leave(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(facts, "_EVENTS_AT_A_TIME", 1)
    for seed in range(3):
        stored_random_game(store, "classic_pair", seed)
    with pytest.raises(KeyboardInterrupt), progress.listening(leave):
        facts.refresh(store)
    heard = []
    with progress.listening(heard.append):
        facts.refresh(store)
    assert list(map(str, heard)) == ["Games analysed: 1 of 2", "Games analysed: 2 of 2"]
    assert store.fetch("SELECT count(*) FROM fact_games") == [(3,)]


def test_a_report_loads_neither_charts_nor_the_orm(database):
    with Store(database) as store:
        stored_random_game(store, "classic_pair", 1)
    code = """import sys
from meld_lab.cli import meld
meld(sys.argv[1:], standalone_mode=False)
print({"altair", "sqlalchemy", "streamlit"} & set(sys.modules))"""
    command = [sys.executable, "-c", code, "--db", database, "report", "rounds-to-match"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert lines[1].startswith("classic_pair,") and lines[-1] == "set()"
