"""Browse games, and step through one."""

import streamlit as st

from meld_lab.reports.game.story import read_story
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui import games
from meld_lab.ui.context import store
from meld_lab.ui.reports import analysis_page

if game_id := st.query_params.get("game"):
    games.show_way_back()
    with Reader.of(store(), Filters(games=(game_id,))) as reader:
        games.show_game(read_story(reader, game_id))
else:
    with analysis_page("Games", ai=True, proposals=True, excluded=True) as reader:
        games.show_list(reader)
