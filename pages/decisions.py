"""Decide: what to ship today, and how sure that is. A row a card; the open one is `card` in the URL."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from meld_lab.decisions import render, reports, wording
from meld_lab.decisions.board import board
from meld_lab.decisions.deciding import accept, review
from meld_lab.decisions.finding import Finding
from meld_lab.paths import PAGES
from meld_lab.reports.picking import filters_in_words
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.comparisons import set_up_comparison
from meld_lab.ui.context import store
from meld_lab.ui.decision_card import show_card
from meld_lab.ui.empty import explain_no_games, mark_games
from meld_lab.ui.filters import sidebar_filters
from meld_lab.ui.reports import adding_up, download, reading
from meld_lab.ui.widgets import errors_shown, plain, set_url


def show_rows(findings: Iterable[Finding]) -> None:
    for finding in findings:
        name = finding.card.name
        with st.container(key=f"card-{name}", gap=None):
            st.button(
                plain(finding.card.title),
                f"open-{name}",
                on_click=set_url,
                kwargs={"card": name},
                type="tertiary",
                width="stretch",
            )
            st.html(render.row_html(finding))


def show_review(filters: Filters) -> None:
    with reading(filters) as reader, adding_up():
        rows = reader.cached("review", lambda: review(reader))
    if not rows:
        st.success("Everything is decided.")
        st.page_link(PAGES / "rulebook.py", label="Open the rulebook")
        return
    st.html(render.review_html(rows))
    safe = [row for row in rows if row.finding.settled and row.entries]
    with st.container(horizontal=True):
        finishing = st.button("Accept, and keep the open ones as written", type="primary")
        accepting = st.button("Accept only what is safe", disabled=not safe)
    st.caption("Each becomes a decision, which you can change or reopen on its row.")
    if finishing or accepting:
        with errors_shown():
            accept(store(), rows if finishing else safe)
            set_url(card=None)
            st.rerun()


def show_dialog(body: Callable[[], None]) -> None:
    body()


def open_setting() -> None:
    set_url(card=st.session_state["another-setting"])
    st.session_state["another-setting"] = None


filters, opened = sidebar_filters(), st.query_params.get("card")
with reading(filters) as reader, adding_up():
    found = board(reader)
    unlisted = {card.name: card.title for card in found.unlisted}
    with_opened = board(reader, opened) if opened in unlisted else found
    about = " ".join(filters_in_words(reader))
st.html(render.style())
with st.container(horizontal=True, vertical_alignment="center", key="board-heading"):
    st.header("Decide (simulated)" if found.simulated else "Decide", anchor=False, width="content")
    st.caption(f"{found.scope} Open a row to decide it.")
    st.button("Review and accept", on_click=set_url, kwargs={"card": "review"}, type="primary")
    with st.popover("CSV", icon=":material/download:"):
        download("recommendations", reports.recommendations(found), "Best guesses as CSV", found.simulated, about)
        download("decisions", reports.decisions(found), "Evidence as CSV", found.simulated, about)
    if st.button("Open the rulebook", icon=":material/menu_book:"):
        st.switch_page(PAGES / "rulebook.py")
st.caption(" ".join(f"**{status}:** {meaning}" for status, meaning in wording.STATUSES.items()))
with st.container(key="board", gap=None):
    st.html(render.row_html(None))
    show_rows(each for each in found.findings if each.card.section == "questions")
    for section, title in (("modes", "Modes and proposals"), ("comparisons", "Your own comparisons")):
        st.subheader(title, anchor=False)
        show_rows(each for each in found.findings if each.card.section == section)
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.button("Compare two presets (A/B)", on_click=set_url, kwargs={"card": "compare"})
    st.selectbox(
        "Decide another setting",
        list(unlisted),
        None,
        unlisted.__getitem__,
        "another-setting",
        on_change=open_setting,
        placeholder="Decide another setting",
        label_visibility="collapsed",
        width=340,
    )
st.caption(wording.arena())
mark_games(filters)
if not found.games:
    with Reader.of(store(), filters) as reader:
        explain_no_games(reader)

dialogs: dict[str, tuple[str, Callable[[], None]]] = {
    "review": ("Review and accept" + " (the demo)" * found.demo, partial(show_review, filters)),
    "compare": ("Compare two presets", set_up_comparison),
}
for finding in with_opened.findings:
    if finding.card.name == opened:
        dialogs[finding.card.name] = plain(finding.card.title), partial(show_card, finding, found, filters)
if opened and opened in dialogs:
    title, body = dialogs[opened]
    st.dialog(title, width="large", on_dismiss=lambda: set_url(card=None))(show_dialog)(body)
