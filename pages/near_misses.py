"""Matches that almost were, and words that were refused."""

from meld_lab.ui.reports import analysis_page, chosen_split, open_tab, show_report

# Tab: the report that can be split by room size or venue, and those that follow it.
TABS = {
    "Form, spelling and meaning": ("near-misses", ["near-miss-examples"]),
    "Two of three": (None, ["two-of-three", "two-of-three-examples"]),
    "Crossed Rounds": ("crossed-rounds", ["crossed-examples"]),
    "Chance of a match": ("pair-matches", []),
    "Refusals": (None, ["refusals", "theme-rulings"]),
}

with analysis_page("Near-misses") as reader:
    first, others = TABS[open_tab(list(TABS))]
    if first:
        show_report(reader, first + chosen_split())
    for name in others:
        show_report(reader, name)
