"""The rulebook itself, its three files, and its editions."""

from functools import partial

import streamlit as st

from meld_lab.decisions.rulebook.editions import Shelved, shelf, ship
from meld_lab.decisions.rulebook.files import FORMS
from meld_lab.store.editions import name_the_game
from meld_lab.store.reader import Filters
from meld_lab.store.roster import MAX_NAME
from meld_lab.ui.context import store
from meld_lab.ui.reports import reading
from meld_lab.ui.rulebook import document
from meld_lab.ui.standing import demo_shown
from meld_lab.ui.widgets import download_button, errors_kept, show_kept_error


def rename(key: str) -> None:
    with errors_kept():
        name_the_game(store(), st.session_state[key])


def ship_it(key: str, shown: str) -> None:
    """A name that is typed and not entered arrives with the press, and its own callback may come second."""
    with errors_kept():
        if (typed := st.session_state.get(key, shown)) != shown:
            name_the_game(store(), typed)
        ship(store())


def edition_title(each: Shelved) -> str:
    return each.book.title + ("" if each.book.draft else f", {each.book.day}")


side, paper = st.columns([1, 3], gap="large")
with side:
    st.header("Rulebook", anchor=False)
    demo = demo_shown()
    with reading(Filters(simulated=demo)) as reader:
        books = shelf(reader.connection, demo)
    place = len(books) - 1
    if len(books) > 1:
        newest_first, key = range(len(books))[::-1], f"edition {len(books)} {books[-1].book.draft}"
        place = st.selectbox("Edition", newest_first, format_func=lambda each: edition_title(books[each]), key=key)
    chosen = books[place]
    book, ruleset = chosen.book, chosen.book.ruleset
    if chosen is books[-1] and not demo:
        key = f"game name {ruleset.name}"
        st.text_input("The game's name", ruleset.name, MAX_NAME, key, on_change=rename, args=(key,))
        if book.draft:
            st.button(
                f"Ship edition {book.number}",
                on_click=ship_it,
                args=(key, ruleset.name),
                type="primary",
                width="stretch",
            )
            st.caption("Shipping keeps these files with today's date. Later editions say what has changed since.")
        else:
            st.success(f"Edition {book.number} is shipped. Your next decision begins a new draft.")
    show_kept_error()
    stem = "rulebook-simulated" if demo else "rulebook-draft" if book.draft else f"rulebook-edition-{book.number}"
    for ending, form in FORMS.items():
        download_button(form.label, partial(chosen.file, ending), f"{stem}.{ending}", form.media_type, width="stretch")
    st.caption("The first prints, with a page for each mode to hand to a player. The other two are for programmers.")

paper.html(document(books, place))
