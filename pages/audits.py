"""Audits: ways in which the game may be unfair, stale or open to abuse."""

from meld_lab.ui.reports import analysis_page, open_tab, show_report

_AUDITS = {
    "Speed": ("audit-faster-typist",),
    "Seat and turn order": ("audit-seats", "audit-turn-order"),
    "Seeds": ("audit-seeds",),
    "Common paths": ("audit-paths",),
    "Burned words": ("audit-burned-by-round", "audit-burned-words"),
    "Made-up words": ("audit-made-up-words", "audit-made-up-players"),
}

with analysis_page("Audits") as reader:
    for name in _AUDITS[open_tab(list(_AUDITS))]:
        show_report(reader, name)
