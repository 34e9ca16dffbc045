"""Freezes a database and an export in this release's formats: python -m tests.frozen.freeze

Run it once for each new format, and keep the older folders: the tests open every one.
"""

import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.formats import EVENT_VERSION, FORMAT_VERSION
from tests.support.exchange import exported, fill

PRESENT = Path(__file__).parent / f"format-{FORMAT_VERSION}-events-{EVENT_VERSION}"

if __name__ == "__main__":
    PRESENT.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, Store(Path(scratch) / "lab.duckdb") as store:
        fill(store)
        (PRESENT / "export.zip").write_bytes(exported(store))
        (PRESENT / "database.duckdb.xz").write_bytes(lzma.compress(Path(back_up(store)).read_bytes()))
