"""Matches that almost were."""

from meld_lab.ui.reports import analysis_page, open_tab_of, show_reports
from meld_lab.ui.tabs import NEAR_MISSES

with analysis_page("Near-misses") as reader:
    show_reports(reader, open_tab_of(reader, NEAR_MISSES))
