"""Set up a game, or play the one that the laptop is showing."""

import streamlit as st

from meld_lab.ui.context import rooms
from meld_lab.ui.next_game import next_game_panel
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.set_up import set_up

_SCRIPT = """
export default function ({ parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("#screens");
  const mounted = import(new URL("/screens/static/screens.js", location.href)).then(({ mount }) =>
    mount(root, "/screens/socket/laptop", () => setTriggerValue("idle", true)),
  );
  return () => mounted.then((unmount) => root.isConnected || unmount());
}
"""
_HTML = '<link rel="stylesheet" href="/screens/static/screens.css"><div id="screens" class="screens embedded"></div>'


def show_screens() -> None:
    """The page runs again once the laptop has nothing more to show."""
    st.components.v2.component("screens", html=_HTML, js=_SCRIPT)(key="screens", on_idle_change=lambda: None)


if showing := rooms().desk.showing:
    if showing.kind == "room" and not rooms().addresses.urls():
        ask_for_phones("This room is open, but phones cannot reach it.")
    rooms().desk.refresh()
    show_screens()
else:
    next_game_panel(rooms())
    set_up(rooms())
