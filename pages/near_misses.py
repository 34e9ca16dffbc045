"""Matches that almost were, and words that were refused."""

from meld_lab.ui.reports import analysis_page, show_reports

with analysis_page("Near-misses") as reader:
    show_reports(reader, "near_misses")
