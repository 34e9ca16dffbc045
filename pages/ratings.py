"""What players thought of the games, and what the facilitator noted."""

from meld_lab.ui.reports import analysis_page, show_report

with analysis_page("Ratings and notes") as reader:
    for name in ("ratings", "ratings-by-preset", "notes"):
        show_report(reader, name)
