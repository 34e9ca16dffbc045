"""Data out, data in, backups, and housekeeping."""

import streamlit as st

from meld_lab.ui.data.backups_tab import backups_tab
from meld_lab.ui.data.export_tab import export_tab
from meld_lab.ui.data.housekeeping_tabs import games_tab, players_tab
from meld_lab.ui.data.import_tab import import_tab
from meld_lab.ui.reports import open_tab

_TABS = {"Export": export_tab, "Import": import_tab, "Backups": backups_tab, "Games": games_tab, "Players": players_tab}

st.header("Data", anchor=False)
_TABS[open_tab(list(_TABS))]()
