"""The designer's own questions: adding one, and stopping, resuming or deleting it."""

from collections.abc import Callable

import streamlit as st

from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab import pasted
from meld_lab.paths import PAGES
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.store import questions
from meld_lab.store.database import Store
from meld_lab.store.formats import MARKS
from meld_lab.store.questions import MAX_CHOICE, MAX_CHOICES, MAX_TEXT, MOST_ASKED
from meld_lab.store.tables import Question
from meld_lab.ui.forms import Form, form
from meld_lab.ui.widgets import errors_kept, errors_shown, plain, show_kept_error

_WHEN: dict[str, tuple[str, str | None]] = {
    "After the evening": ("evening", None),
    "After every game": ("game", None),
    **{f"After a game of {rules.title}": ("game", name) for name, rules in MODES.items()},
}
_KINDS = {"choice": "A choice", "scale": f"A scale from 1 to {MARKS}"}


def show_questions(rooms: Rooms) -> None:
    store = rooms.desk.store
    st.caption(
        f"Up to {MOST_ASKED['game']} follow a game's ratings, and up to {MOST_ASKED['evening']} are asked when you "
        "press **Ask about the evening** after its last game. The answers are on the Evenings page."
    )
    counts = questions.answer_counts(store)
    for question in questions.questions(store):
        _show_question(store, question, counts.get(question.id, 0))
    if ratings.latest_game(rooms.desk) and st.button("Ask about the evening now"):
        with errors_shown():
            ratings.ask_about_the_evening(rooms)
            st.switch_page(PAGES / "play.py")
    show_kept_error()
    with st.expander("Add a question"):
        kind = st.radio("Answered with", _KINDS, format_func=_KINDS.__getitem__, horizontal=True, key="question_kind")
        with form("question") as adding:
            _question_form(store, adding, kind)


def _show_question(store: Store, question: Question, answers: int) -> None:
    when = next((label for label, value in _WHEN.items() if value == (question.asked_after, question.mode)), "")
    options = question.options
    offered = f"1: {options[0]}, {MARKS}: {options[-1]}" if question.kind == "scale" else " / ".join(options)
    details = " · ".join([when if question.active else "Not being asked", offered, count(answers, "answer")])
    text = f"**{plain(question.text)}**  \n:small[{plain(details)}]"

    def button(label: str, change: Callable[..., None], *arguments: object) -> None:
        pressed = errors_kept()(change)
        st.button(label, f"{label} {question.id}", on_click=pressed, args=(store, question.id, *arguments))

    # The two states have their buttons in different places, so that half of a double click cannot undo the other.
    if question.active:
        words, side = st.columns([3, 1], vertical_alignment="center")
        words.markdown(text)
        with side:
            button("Stop asking", questions.set_active, False)
    else:
        st.markdown(text)
        with st.container(horizontal=True):
            button("Ask it", questions.set_active, True)
            if not answers:
                button("Delete", questions.delete_question)


def _question_form(store: Store, adding: Form, kind: str) -> None:
    def add(text: str, when: str, *typed: str) -> None:
        choices = pasted.entries(typed[0], sentences=True) if kind == "choice" else typed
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
