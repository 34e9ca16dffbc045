"""The screens of play, inside a Streamlit page."""

import streamlit as st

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
