"""Shows each text that an erasure would change, for the facilitator to confirm or edit."""

import streamlit as st

from meld_lab.store.scrubbing import TextChange

_EDITED_LABELS = 30
"""An import can bring thousands of labels. More than these share one tick."""


def confirm_erasure(key: str, changes: list[TextChange]) -> dict[str, str] | None:
    """What each text is to become, once Erase is pressed."""
    st.subheader("Before erasing", anchor=False)
    with st.form(f"erase_{key}", border=False, width=1100):
        sure, doubtful = ([change for change in changes if change.sure == wanted] for wanted in (True, False))
        if sure or not doubtful:
            st.write("These texts name the player. Edit or untick any." if sure else "No text names the player.")
        confirmed = _rows(key, sure)
        if doubtful:
            choices = {True: "Change them all", False: "Change only those that I tick"}
            question = "These may mean an ordinary word or someone else. What is to become of them?"
            every = st.radio(question, choices, None, choices.__getitem__, horizontal=True)
            confirmed |= _rows(key, doubtful, every)
        st.write("The player's own comments are deleted. Their ratings and answers stay, under a code.")
        agreed = st.checkbox("I know that this cannot be undone")
        if st.form_submit_button("Erase", type="primary"):
            if doubtful and every is None:
                st.error("First choose what is to become of the texts that may mean something else.")
            elif agreed:
                return confirmed
            else:
                st.error("Tick “I know that this cannot be undone” first.")
    return None


def _rows(form: str, changes: list[TextChange], every: bool | None = False) -> dict[str, str]:
    confirmed = {}
    labels = [change for change in changes if change.table == "games"]
    if len(labels) > _EDITED_LABELS:
        ticked = st.checkbox(f"Change the texts of these {len(labels):,} games", labels[0].sure)
        st.dataframe({"Now": [each.text for each in labels], "New": [each.proposal for each in labels]}, height=220)
        confirmed = {each.text: each.proposal if ticked or every else each.text for each in labels}
    for change in [change for change in changes if change.text not in confirmed]:
        tick, before, after = st.columns([3, 4, 5], vertical_alignment="center")
        key = f"{form}_{change.text}"
        ticked = tick.checkbox(f"Change this {change.called}", change.sure, key=f"change_{key}")
        before.text(change.text)
        new = after.text_area("New text", change.proposal, "content", key=f"new_{key}", label_visibility="collapsed")
        confirmed[change.text] = new if ticked or every else change.text
    return confirmed
