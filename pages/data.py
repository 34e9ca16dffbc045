"""Data out, data in, and backups."""

import streamlit as st

from meld_lab.ui import data_tabs
from meld_lab.ui.reports import open_tab

_TABS = {"Export": data_tabs.export_tab, "Import": data_tabs.import_tab, "Backups": data_tabs.backups_tab}

st.header("Data", anchor=False)
_TABS[open_tab(list(_TABS))]()
