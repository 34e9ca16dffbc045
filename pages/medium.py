"""Medium by the house rules, and beside Classic Pair."""

from meld_lab.ui.reports import analysis_page, require_games, show_reports

with analysis_page("Medium", counts_rounds=False) as reader:
    require_games(reader, "cards", "Medium games")
    show_reports(reader, "medium")
