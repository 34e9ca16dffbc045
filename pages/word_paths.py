"""Where people go from a word, why some games drag, and how players get round the game."""

from meld_lab.reports.questions import habits, long_games, word_steps
from meld_lab.ui import word_paths
from meld_lab.ui.reports import analysis_page, open_tab

_TABS = {
    word_steps.TAB: word_paths.show_steps,
    long_games.TAB: word_paths.show_long_games,
    habits.TAB: word_paths.show_habits,
}

with analysis_page("Word paths") as reader:
    _TABS[open_tab(list(_TABS))](reader)
