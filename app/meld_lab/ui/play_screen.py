"""The stage, inside a Streamlit page."""

import streamlit as st

_SCRIPT = """
export default function ({ parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("#stage");
  const mounted = import(new URL("/stage/static/stage.js", location.href)).then(({ mount }) =>
    mount(root, "/stage/socket/laptop", () => setTriggerValue("idle", true)),
  );
  return () => mounted.then((unmount) => root.isConnected || unmount());
}
"""
_HTML = '<link rel="stylesheet" href="/stage/static/stage.css"><div id="stage" class="stage embedded"></div>'


def show_stage() -> None:
    """The page runs again once the laptop has nothing more to show."""
    st.components.v2.component("stage", html=_HTML, js=_SCRIPT)(key="stage", on_idle_change=lambda: None)
