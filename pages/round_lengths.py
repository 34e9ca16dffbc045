"""How long Rounds take: how many to a match, and how many seconds to answer."""

from meld_lab.ui.reports import analysis_page, chosen_split, open_tab, show_report

with analysis_page("Round lengths") as reader:
    if open_tab(["Rounds to a match", "Seconds to answer"]) == "Rounds to a match":
        show_report(reader, "rounds-to-match" + chosen_split())
    else:
        show_report(reader, "seconds-to-answer" + chosen_split())
        show_report(reader, "turns-left-out")
