"""The sidebar's filters share a session with every other page."""

from streamlit.testing.v1 import AppTest

from meld_lab.ui import filters


def filters_beside_set_up():
    import streamlit as st

    from meld_lab.ui.filters import sidebar_filters
    from meld_lab.ui.set_up import _kept

    sidebar_filters()
    st.text(st.session_state[_kept("mode", "classic_pair")])
    st.text(st.session_state[_kept("venue", "One keyboard")])


def test_the_filters_leave_the_play_pages_choices_alone(store, monkeypatch):
    monkeypatch.setattr(filters, "store", lambda: store)
    page = AppTest.from_function(filters_beside_set_up, default_timeout=60)
    page.query_params["mode"] = "points"
    page.run()
    assert [text.value for text in page.text] == ["classic_pair", "One keyboard"]
    assert page.multiselect(key="filter_mode").value == ["points"]
