import gc
import os
import shutil

import pytest

os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # No test keeps this machine awake.
# Other tests have the other cores, and idle threads spin. The libraries read these when they are imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("POLARS_MAX_THREADS", "1")
gc.set_threshold(100_000)  # As in the `meld` command.

from meld_lab.store import connection, derivation, facts  # noqa: E402
from meld_lab.store.database import Store  # noqa: E402


@pytest.fixture(autouse=True)
def _never_the_users_database(tmp_path, monkeypatch):
    monkeypatch.setenv("MELD_DB", str(tmp_path / "default.duckdb"))


@pytest.fixture(autouse=True)
def _no_progress_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr("meld_lab.waiting.QUIET_SECONDS", 3600)


@pytest.fixture(scope="session", autouse=True)
def _less_repeated_work():
    """Events that several tests store, as from one frozen file or export, are derived once."""
    derive, derived = facts.derive, {}

    def derive_once(events):
        if len(events) > 2000:
            return derive(events)
        key = (derivation.fingerprint(), repr(events.to_pydict()))
        if key not in derived:
            derived[key] = derive(events)
        return derived[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connection, "_MOST_THREADS", 1)
        patch.setattr(facts, "derive", derive_once)
        yield


@pytest.fixture(scope="session")
def _new_database(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("new") / "lab.duckdb") as made:
        return made.path


@pytest.fixture
def database(tmp_path):
    return tmp_path / "lab.duckdb"


@pytest.fixture
def store(database, _new_database):
    """An open, empty database. Close it before another process is to hold the file."""
    if not database.exists():
        database.parent.mkdir(exist_ok=True)
        shutil.copyfile(_new_database, database)
    with Store(database) as opened:
        yield opened
        if not opened.closed:
            opened.fetch("PRAGMA disable_checkpoint_on_shutdown")  # Nothing will read the file again.


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the tests that need a browser, emulator or long campaign")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser, an emulator or a long campaign; runs only with --slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The browser tests come first, so that other workers compute while they wait, and none is left for the end."""
    items.sort(key=lambda item: item.path.parent.name != "browser")
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("slow")
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # Else every collection, and pytest's own at the end, goes through all that has been imported.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With MELD_NO_SKIPS set, as in CI, a skipped test fails."""
    report = yield
    if report.skipped and os.environ.get("MELD_NO_SKIPS"):
        report.outcome = "failed"
    return report
