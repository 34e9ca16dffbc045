import shutil

import pytest

from meld_lab.store.database import Store
from tests.support.exchange import all_tables, exported, fill


@pytest.fixture(scope="session")
def full_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("full") / "full.duckdb"
    with Store(path) as store:
        fill(store)
    return path


@pytest.fixture(scope="session")
def exports(full_file):
    """The zipped exports of that database."""
    with Store(shutil.copyfile(full_file, full_file.with_name("exported.duckdb"))) as store:
        return {form: exported(store, form) for form in ("csv", "parquet")}


@pytest.fixture(scope="session")
def full_tables(full_file):
    with Store(shutil.copyfile(full_file, full_file.with_name("read.duckdb"))) as store:
        return all_tables(store, log=True)


@pytest.fixture
def full(full_file, tmp_path):
    """Another laptop's open database, with games of every mode and a row in every table."""
    with Store(shutil.copyfile(full_file, tmp_path / "other.duckdb")) as store:
        yield store


@pytest.fixture(scope="session")
def unused(tmp_path_factory):
    """A database that files are read against, and never saved to."""
    with Store(tmp_path_factory.mktemp("unused") / "lab.duckdb") as store:
        yield store
