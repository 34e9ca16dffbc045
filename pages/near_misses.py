"""Matches that almost were."""

from meld_lab.ui.reports import analysis_page, open_tab_of, show_reports

TABS = {
    "How often": ["near-misses", "near-miss-examples", "near-miss-cost"],
    "How close": ["pair-closeness", "echoes"],
    "Passing each other": ["crossed-rounds", "crossed-examples", "two-of-three", "two-of-three-examples"],
}

with analysis_page("Near-misses") as reader:
    show_reports(reader, open_tab_of(reader, TABS))
