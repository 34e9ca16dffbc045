"""The app's pages without a browser or a server, on a test's own database."""

import sys

import streamlit as st
from streamlit.testing.v1 import AppTest

from meld_lab.decisions.planning.agenda import note_arrival
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import Desk
from meld_lab.play.rooms import Rooms
from meld_lab.ui import context
from tests.support.packages import few_packages

_TEXTS = {"title", "header", "subheader", "markdown", "caption", "text", "code", "info", "success", "warning", "error"}
ROSTER_TAB = "Roster and questions"
_served = None


def open_page(store, name, *, rooms=None, join_url="", **query):
    """A new browser tab on pages/NAME.py, already drawn. `rooms` may be a Lab's; `query` is the address's query."""
    global _served
    if _served is None or _served.desk.store is not store or rooms not in (None, _served):
        st.cache_resource.clear()
        _served = rooms or Rooms(Desk(store), note_arrival)
    if join_url:
        _served.addresses = JoinAddresses(lambda: [join_url])
    context.install(_served)
    page = AppTest.from_function(_script, default_timeout=120)
    page.query_params.update(query)
    return visit(page, name)


def visit(page, name, view=None):
    """Go to another page in the same browser tab, and there to the tab `view`."""
    if view:
        page.session_state["view"] = view
    page.session_state["page_under_test"] = name
    return run(page)


def run(page_or_widget):
    """Draw the page again, as after `run(widget.set_value(...))`, and fail if it shows a traceback."""
    main = sys.modules["__main__"]
    try:
        with few_packages():
            page = page_or_widget.run()
    finally:
        sys.modules["__main__"] = main  # AppTest leaves its script there, and a process forked later would run it.
    assert not page.exception, "\n".join([page.exception[0].message, *page.exception[0].stack_trace])
    return page


def labelled(widgets, label):
    """The one of these widgets (such as `page.button`) with this label or, failing that, a label that starts so."""
    labels = [widget.label.replace("\\", "").replace("\u2060", "") for widget in widgets]
    found = [index for index, each in enumerate(labels) if each == label]
    found = found or [index for index, each in enumerate(labels) if each.startswith(label)]
    assert len(found) == 1, f"{len(found)} widgets are labelled {label!r} among {labels}."
    return widgets[found[0]]


def press(page, label):
    return run(labelled(page.button, label).click())


def text_of(page):
    """Everything written on the page and its sidebar, in order, without Markdown's escapes."""
    written = [str(each.value) for block in (page.main, page.sidebar) for each in block if each.type in _TEXTS]
    return "\n".join(written).replace("\\", "").replace("\u2060", "")


def _script():
    import runpy

    import streamlit as st

    from meld_lab.paths import PAGES
    from meld_lab.ui.widgets import errors_shown

    with errors_shown():
        runpy.run_path(str(PAGES / f"{st.session_state['page_under_test']}.py"))
