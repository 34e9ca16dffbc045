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
    usual = "default_int_handler" if name == "SIGINT" else "SIG_DFL"
    hearing = f"import signal, meld_lab.cli; signal.signal(signal.{name}, signal.{usual}); meld_lab.cli.main()"
    ignored = signal.getsignal(getattr(signal, name)) == signal.SIG_IGN  # As when the tests run under nohup.
    with App(database, "--lan", command=[sys.executable, "-c", hearing] if ignored else None) as app:
        assert wal_path(database).exists()
        app.process.send_signal(getattr(signal, name))
        assert app.process.wait(60) == 0
    assert not wal_path(database).exists() and "Traceback" not in app.output.read_text()


def test_streamlit_gets_its_options_and_ctrl_c_before_the_server_is_up_ends_the_app(database):
    """Streamlit would ignore, without a word, an option that it has renamed or that was set too late."""
    interrupted = """
import asyncio, streamlit, uvicorn, meld_lab.cli

def run(server, *_):
    names = ["browser.gatherUsageStats", "runner.postScriptGC", "server.fileWatcherType", "theme.dark.primaryColor"]
    print(*map(streamlit.get_option, names), server.config.get_loop_factory() is asyncio.SelectorEventLoop)
    raise KeyboardInterrupt

uvicorn.Server.run = run
meld_lab.cli.main()
"""
    arguments = App(database, command=[sys.executable, "-c", interrupted]).arguments()
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "False False none #8a70f5 True\n")
