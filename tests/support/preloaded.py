"""What every app and command under test shares. It is loaded once, in the process that they are forked from.

Nothing here may run a Polars or DuckDB query: their thread pools would not survive the fork.
"""

import gc
import importlib
import pkgutil

import altair

import meld_lab
from meld_engine.registry import defaults_of
from meld_lab.simulation.table_time import sample_games
from meld_lab.words.forms import base_form
from tests.support.packages import few_packages

OWN = [each.name for each in pkgutil.walk_packages(meld_lab.__path__, "meld_lab.") if "__main__" not in each.name]
for name in ("duckdb_sqlalchemy", "openpyxl", "pandas", "pyarrow.dataset", "scipy.special", *OWN):
    importlib.import_module(name)
few_packages().start()
meld_lab.waiting.QUIET_SECONDS = 3600  # Tests compare standard error, however slow the machine.
sample_games("classic_pair", 2, defaults_of("classic_pair"))  # As the Play page does when it first opens.
base_form("unheard")
altair.Chart().mark_point().to_dict()
gc.freeze()
