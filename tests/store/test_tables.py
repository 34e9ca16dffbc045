"""A class and its migration are all that a stored table needs."""

import lzma
import subprocess
import sys
from pathlib import Path

from meld_lab.exchange.dictionary import dictionary
from meld_lab.store.database import Store
from meld_lab.store.schema import STORED
from tests.test_extending import from_the_guide

ROOT = Path(__file__).parents[2]
# In a process of its own, since a class cannot be taken back.
THROWAWAY = """
import sys
from pathlib import Path

from prizes import Prize

from meld_lab.exchange.dictionary import dictionary
from meld_lab.store import bulk, housekeeping, migrations
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from tests.support.exchange import exported, import_content, one_table
from tests.support.games import Table, enrolled, stored

folder = Path(sys.argv[1])
migrations.DATABASE_STEPS[2].append((folder / "prizes.sql").read_text())
with Store(folder / "old.duckdb") as old, Store(folder / "new.duckdb") as new:
    priya, omar, judge = enrolled(old, ["Priya", "Omar", "Judge"])
    game = stored(old, Table("classic_pair", [priya, omar]))
    with old.transaction() as tx:
        tx.session.add(Prize(id="cake", game_id=game.id, player_id=judge, prize="Priya's cake", worth=2.5))
    row = {"prize_id": "cake", "game_id": game.id, "player_id": judge, "player": "Judge"}
    assert one_table(old, "prizes") == [row | {"prize": "Priya's cake", "worth": 2.5}]
    assert "Priya" not in str(one_table(old, "prizes", pseudonyms=True))
    assert dictionary().filter(table="prizes")["type", "meaning"].rows()[-2:] == [
        ("text", "What was given."), ("number", "Its price in pounds.")
    ]

    assert "1 new prize" in import_content(new, exported(old))["summary"]
    assert one_table(new, "prizes") == one_table(old, "prizes")
    assert "prize" not in import_content(new, exported(old))["summary"]
    undo_import(new)
    assert new.fetch("SELECT id FROM prizes UNION SELECT id FROM players") == []
    import_content(new, Path("tests/frozen/format-2-events-2/export.zip").read_bytes())

    assert [change.called for change in housekeeping.texts_naming(old, priya)] == ["prize"]
    housekeeping.erase_player(old, priya)
    assert old.fetch("SELECT prize LIKE 'Erased % cake' FROM prizes") == [(True,)]
    with old.bulk_transaction() as tx:
        bulk.delete_games(tx, [game.id])
    assert old.fetch("FROM prizes") == []
"""


def thawed(version, path):
    (frozen,) = (ROOT / "tests/frozen").glob(f"format-{version}-*/database.duckdb.xz")
    path.write_bytes(lzma.decompress(frozen.read_bytes()))
    return path


def test_a_new_table_is_exported_merged_undone_and_erased(tmp_path):
    (tmp_path / "prizes.py").write_text("from meld_lab.store.tables import *\n\n" + from_the_guide("class Prize"))
    (tmp_path / "prizes.sql").write_text(from_the_guide("CREATE TABLE prizes", "sql"))
    (tmp_path / "check.py").write_text(f"import sys\nsys.path.append({str(ROOT)!r})\n{THROWAWAY}")
    thawed(2, tmp_path / "old.duckdb")
    subprocess.run([sys.executable, tmp_path / "check.py", tmp_path], cwd=ROOT, check=True)


def test_every_exported_column_has_a_meaning():
    assert dictionary().filter(meaning="").rows() == []


def test_the_migrations_make_the_tables_that_a_new_database_has(store, tmp_path):
    with Store(thawed(1, tmp_path / "old.duckdb")) as old:
        for name in STORED:
            assert old.fetch(f"DESCRIBE {name}") == store.fetch(f"DESCRIBE {name}")
