"""Medium by the house rules, and beside Classic Pair."""

from meld_lab.ui.reports import analysis_page, open_tab, require_games, show_report

TABS = {
    "Attempts": ["medium-attempts", "medium-and-classic"],
    "Scores": ["medium-pairs", "medium-cooperative"],
    "The table's rulings": ["medium-rulings", "medium-ruling-examples"],
}

with analysis_page("Medium") as reader:
    require_games(reader, "mode = 'medium'", "Medium games")
    for name in TABS[open_tab(list(TABS))]:
        show_report(reader, name)
