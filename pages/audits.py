"""Audits: ways in which the game may be unfair, stale or open to abuse."""

from meld_lab.ui.reports import analysis_page, show_reports

with analysis_page("Audits") as reader:
    show_reports(reader, "audits")
