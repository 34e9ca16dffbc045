import pytest

from meld_lab.decisions.planning.outlook import briefing
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader


@pytest.fixture(scope="session")
def blank(tmp_path_factory):
    """The briefing of an empty lab."""
    with Store(tmp_path_factory.mktemp("blank") / "lab.duckdb") as store, Reader.of(store, Filters()) as reader:
        return briefing(reader)
