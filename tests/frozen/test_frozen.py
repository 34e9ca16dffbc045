"""What any release has written must open in every later one, and give the same tables."""

import csv
import io
import lzma
import re
import zipfile
from pathlib import Path

import pytest

from meld_lab.exchange.dictionary import TABLES
from meld_lab.store.database import Store
from meld_lab.store.ids import renewed
from tests.frozen.freeze import PRESENT
from tests.support.exchange import exported, import_content, rows

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
SHAPE = """SELECT table_name, column_name, data_type FROM duckdb_columns()
    WHERE NOT internal AND NOT table_name ^@ 'fact_' ORDER BY ALL"""
MIGRATED = {"version", "payload", "type"}


def tables_of(content, secret=""):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        texts = {
            name: zipped.read(f"{name}.csv").decode("utf-8-sig")
            for name in TABLES
            if f"{name}.csv" in zipped.namelist()
        }
    texts = {name: re.sub(r"\bt\w{15,19}", lambda old: renewed(old[0], secret), text) for name, text in texts.items()}
    return {name: list(csv.DictReader(io.StringIO(text, newline=""))) for name, text in texts.items()}


def assert_gives_frozen_tables(store, folder):
    """A later release may add columns, rewrite events, and renew ids that were hashed from names."""
    now = tables_of(exported(store))
    for name, frozen in tables_of((folder / "export.zip").read_bytes(), store.secret).items():
        if name != "players":  # Before format 3, a linked player kept their own name in every table.
            frozen = [{column: cell.replace("Zoë 李", "Bo") for column, cell in row.items()} for row in frozen]
        columns = [column for column in frozen[0] if folder == PRESENT or column not in MIGRATED]
        found, expected = ([[row[column] for column in columns] for row in each] for each in (now[name], frozen))
        assert sorted(found) == sorted(expected) if name == "players" else found == expected  # They are listed by id.


def test_the_present_format_is_frozen():
    assert PRESENT in FORMATS, "Run: python -m tests.frozen.freeze"


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_frozen_database_opens(folder, store, tmp_path):
    thawed = tmp_path / "thawed.duckdb"
    thawed.write_bytes(lzma.decompress((folder / "database.duckdb.xz").read_bytes()))
    with Store(thawed) as old:
        assert rows(old, SHAPE) == rows(store, SHAPE), "The stored tables have changed, and need a migration."
        assert_gives_frozen_tables(old, folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_frozen_export_imports(folder, store):
    import_content(store, (folder / "export.zip").read_bytes())
    assert_gives_frozen_tables(store, folder)
