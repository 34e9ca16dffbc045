"""Use phones: the press that lets phones join an app that was started without --lan."""

import streamlit as st

from meld_lab.ui import context
from meld_lab.ui.draft import editor_of
from meld_lab.ui.widgets import errors_shown

_WHAT_IT_DOES = (
    "**Use phones** opens the players' page to everyone on this laptop's network, until you stop the app. Your own "
    "pages stay on this laptop. Do it only on a network that you trust, and allow it if your firewall asks."
)


def offer_phones() -> None:
    with st.popover("Use phones"), st.container(width=380):
        st.markdown(_WHAT_IT_DOES)
        _button("Let phones join", "use_phones")


def ask_for_phones(why: str = "This plan is for phones, which cannot join yet.") -> None:
    st.warning(f"{why} {_WHAT_IT_DOES}")
    _button("Use phones", "phones_needed")


def _button(label: str, key: str) -> None:
    editor = editor_of(context.store())
    if st.button(label, key=key, type="primary"):
        with errors_shown():
            context.let_phones_in()
            editor.draft.venue = "room"
            editor.save()
            st.rerun()
