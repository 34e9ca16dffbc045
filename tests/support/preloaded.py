"""What every app and command under test shares. It is loaded once, in the process that they are forked from.

Nothing here may run a Polars or DuckDB query: their thread pools would not survive the fork.
"""

import gc

import altair
import openpyxl
import pandas
import pyarrow
import scipy.special

import meld_lab.cli
import meld_lab.exchange.importing
import meld_lab.server.launcher
import meld_lab.ui.reports
import meld_lab.ui.set_up
from meld_lab.words.forms import base_form
from meld_lab.words.table import word_table

LOADED = (openpyxl, pandas, pyarrow, scipy.special, meld_lab.cli)
meld_lab.waiting.QUIET_SECONDS = 3600  # Tests compare standard error, however slow the machine.
word_table()
base_form("unheard")
altair.Chart().mark_point().to_dict()
gc.freeze()
