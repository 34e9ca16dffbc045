"""Where the shipped files and the user's database are."""

import os
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries pages/, sql/ and data/ inside the package; a checkout keeps them at its top level.
_ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parents[1]
PAGES = _ROOT / "pages"
SQL = _ROOT / "sql"
DATA = _ROOT / "data"


def database_path(chosen: str | Path | None = None) -> Path:
    """The file named by the caller, else by MELD_DB, else the one in the user's data folder."""
    named = chosen or os.environ.get("MELD_DB") or user_data_path("meld-lab", False) / "meld.duckdb"
    return Path(named).expanduser().resolve()
