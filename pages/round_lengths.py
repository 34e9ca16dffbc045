"""How long Rounds take: how many to a match, and how many seconds to answer."""

from meld_lab.ui.reports import analysis_page, show_reports

with analysis_page("Round lengths") as reader:
    show_reports(reader, "round_lengths")
