"""The list of backups, and making one now."""

from pathlib import Path

import streamlit as st

from meld_lab.store import backup_folder, backups
from meld_lab.store.replacing import restore_command
from meld_lab.ui.context import store
from meld_lab.ui.widgets import download_button, errors_shown, local_time, plain


def backups_tab() -> None:
    st.markdown(
        f"The app backs up every {backups.EVERY_SECONDS // 60} minutes and when it stops, if anything has changed. "
        f"It keeps the latest {backups.KEPT_NEWEST}, and one for each of the last {backups.KEPT_DAYS} days of use. "
        "They are on this laptop's disk, so after a playtest download one and keep it somewhere else."
    )
    if failure := backups.failures.get(store().path):
        st.error(plain(failure))
    if st.button("Back up now", type="primary"):
        with errors_shown(), st.spinner("Backing up…"):
            st.success(f"Saved {plain(Path(backups.back_up(store())).name)}.", icon=":material/check:")
    if not (found := backup_folder.backups(store().path)):
        st.info("There are no backups yet. The first is made soon after a game has begun, or press Back up now.")
        return
    labels = {
        each.path: f"{local_time(each.made_at)} · {each.kind.replace('-', ' ')} · {each.path.name}" for each in found
    }
    # Its key follows the latest backup made here, so that this one is picked.
    key = f"backup_{next((each.path.name for each in found if each.kind == 'manual'), '')}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = st.selectbox("Backups, newest first", labels, format_func=labels.__getitem__, key=key)
        # After a rescue the app may be running in a backup, and reading that would drop DuckDB's lock on it.
        download_button("Download this backup", picked.read_bytes, picked.name, disabled=picked == store().path)
    st.caption("A backup is the whole lab, with every name and comment, even of people who refused consent.")
    st.markdown(
        "To go back to one, pick it, stop the app and run this. The database that it replaces is kept as a backup. "
        "To get lost games back and keep the later ones, import the backup instead."
    )
    st.code(restore_command(store().path, picked), language=None, wrap_lines=True)
