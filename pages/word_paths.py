"""Where people go from a word, why some games drag, and how players get round the game."""

from meld_lab.reports.questions import long_games, word_steps
from meld_lab.ui.reports import analysis_page, show_reports
from meld_lab.ui.word_paths import show_long_games, show_steps

with analysis_page("Word paths") as reader:
    show_reports(reader, "word_paths", {word_steps.TAB: show_steps, long_games.TAB: show_long_games})
