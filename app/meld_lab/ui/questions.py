"""The designer's own questions: adding one, and stopping, resuming or deleting it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab.store import questions
from meld_lab.store.database import Store
from meld_lab.store.questions import MARKS, MAX_CHOICE, MAX_CHOICES, MAX_TEXT, MOST_ASKED
from meld_lab.store.tables import Question
from meld_lab.ui.forms import Form, form
from meld_lab.ui.widgets import plain

_WHEN: dict[str, tuple[str, str | None]] = {
    "After the evening": ("evening", None),
    "After every game": ("game", None),
    **{f"After a game of {rules.title}": ("game", name) for name, rules in MODES.items()},
}
_KINDS = {"choice": "A choice", "scale": f"A scale from 1 to {MARKS}"}


def show_questions(store: Store) -> None:
    st.caption(
        f"Up to {MOST_ASKED['game']} follow a game's ratings, and up to {MOST_ASKED['evening']} are asked when you "
        "press **Ask about the evening** after its last game. The answers are on the Evenings page."
    )
    counts = questions.answer_counts(store)
    for question in sorted(questions.questions(store), key=lambda each: not each.active):
        _show_question(store, question, counts.get(question.id, 0))
    if fault := st.session_state.pop("question_fault", ""):
        st.error(plain(fault))
    with st.expander("Add a question"):
        kind = st.radio("Answered with", _KINDS, format_func=_KINDS.__getitem__, horizontal=True, key="question_kind")
        with form("question") as adding:
            _question_form(store, adding, kind)


def _show_question(store: Store, question: Question, answers: int) -> None:
    when = next((label for label, value in _WHEN.items() if value == (question.asked_after, question.mode)), "")
    options = question.options
    offered = f"1: {options[0]}, {MARKS}: {options[-1]}" if question.kind == "scale" else " / ".join(options)
    details = " · ".join([when if question.active else "Not being asked", offered, count(answers, "answer")])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(question.text)}**  \n:small[{plain(details)}]", width="stretch")
        # One key for both labels would let the second half of a double click take the first back.
        label = "Stop asking" if question.active else "Ask it"
        change = partial(questions.set_active, store, question.id, not question.active)
        st.button(label, f"{label} {question.id}", on_click=_attempt, args=(change,))
        if not answers and not question.active:
            delete = partial(questions.delete_question, store, question.id)
            st.button("Delete", f"delete {question.id}", on_click=_attempt, args=(delete,))


def _attempt(change: Callable[[], None]) -> None:
    try:
        change()
    except MeldError as error:
        st.session_state["question_fault"] = str(error)


def _question_form(store: Store, adding: Form, kind: str) -> None:
    def add(text: str, when: str, *typed: str) -> None:
        choices = [line for each in typed for line in each.splitlines()]
        questions.add_question(store, text, kind, choices, *_WHEN[when])

    example = "Which version did you prefer?" if kind == "choice" else "How clear were the rules?"
    st.text_input("Question", key=adding.key("text"), placeholder=example, help=f"At most {MAX_TEXT} characters.")
    limit = f"At most {MAX_CHOICE} characters each."
    if kind == "choice":
        st.text_area(f"Its 2 to {MAX_CHOICES} answers, one a line", key=adding.key("choices"), help=limit)
    else:
        lowest, highest = st.columns(2)
        lowest.text_input("1 means", "Not at all", key=adding.key("lowest"), help=limit)
        highest.text_input(f"{MARKS} means", "Very", key=adding.key("highest"), help=limit)
    st.selectbox("When", _WHEN, key=adding.key("when"))
    adding.button(
        "Add the question", add, "text", "when", *(["choices"] if kind == "choice" else ["lowest", "highest"])
    )
