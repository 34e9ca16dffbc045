"""How long Rounds take: how many to a match, how many seconds to answer, and what that makes of a game."""

from meld_lab.ui.reports import analysis_page, open_tab_of, show_reports

TABS = {
    "Rounds to a match": ["rounds-to-match"],
    "Seconds to answer": ["seconds-to-answer", "round-times", "turns-left-out"],
    "Whole games": ["game-times", "game-rounds"],
}

with analysis_page("Round lengths") as reader:
    show_reports(reader, open_tab_of(reader, TABS))
