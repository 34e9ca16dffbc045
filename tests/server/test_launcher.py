"""However the app is asked to stop, it closes its database, so that the file is complete by itself."""

import signal
import subprocess
import sys

import pytest

from meld_lab.store.connection import wal_path
from tests.support.app import App


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_to_stop_closes_the_database(database, name):
    hearing = "import signal, meld_lab.cli; signal.signal(signal.SIGHUP, signal.SIG_DFL); meld_lab.cli.main()"
    with App(database, "--lan", command=[sys.executable, "-c", hearing]) as app:  # Even if the tests run under nohup.
        assert wal_path(database).exists()
        app.process.send_signal(getattr(signal, name))
        assert app.process.wait(60) == 0
    assert not wal_path(database).exists() and "Traceback" not in app.output.read_text()


def test_ctrl_c_before_the_server_is_up_ends_the_app(database):
    interrupted = """
import streamlit, meld_lab.cli

def run(*_, **__):
    raise KeyboardInterrupt

streamlit.App.run = run
meld_lab.cli.main()
"""
    assert (
        subprocess.run(App(database, command=[sys.executable, "-c", interrupted]).arguments(), timeout=60).returncode
        == 0
    )


def test_a_page_can_draw_while_another_thread_is_still_importing_pandas():
    racing = """
import sys, threading, time

class Slow:
    def find_spec(self, name, *_):
        if name == "pandas.compat":
            begun.set()
            time.sleep(3)

import altair, polars, streamlit, meld_lab.catalogue
assert "pandas" not in sys.modules
begun = threading.Event()
sys.meta_path.insert(0, Slow())
threading.Thread(target=__import__, args=["pandas"]).start()
begun.wait()
import meld_lab.ui.reports
altair.Chart().mark_point().to_dict()
"""
    done = subprocess.run([sys.executable, "-c", racing], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
