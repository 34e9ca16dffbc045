"""The Decision board: what to ship today, and how sure that is."""

from meld_lab.ui.decision_card import show_board

show_board("Decision board", "decisions")
