"""How long Rounds take: how many to a match, how many seconds to answer, and what that makes of a game."""

from meld_lab.ui.reports import analysis_page, open_tab_of, show_reports
from meld_lab.ui.tabs import ROUND_LENGTHS

with analysis_page("Round lengths") as reader:
    show_reports(reader, open_tab_of(reader, ROUND_LENGTHS))
