"""Every Seed, and the designer's own words: lists, retired Seeds, words kept under a Theme, and the filter."""

import streamlit as st

from meld_lab import pasted
from meld_lab.store.word_filter import MOST_WORDS, change_filter, filter_changes
from meld_lab.store.word_lists import own_words
from meld_lab.ui import context
from meld_lab.ui.forms import Form, form
from meld_lab.ui.words.list_editor import list_editor
from meld_lab.ui.words.marks import kept_words, retired_seeds, seed_list

store = context.store()


def filter_form(filtering: Form) -> None:
    labels = {"added": "Also refuse these words, one a line", "allowed": "Allow these words, one a line"}
    stored = zip(labels, filter_changes(store), strict=True)
    shown = [filtering.first_shown(field, "\n".join(words)) for field, words in stored]

    def save(*typed: str) -> None:
        """Only this form's own edits, so that those from another window stay."""
        edits = (
            (set(before.splitlines()), set(pasted.entries(after))) for before, after in zip(shown, typed, strict=True)
        )
        merged = [
            (set(now) | (after - before)) - (before - after)
            for now, (before, after) in zip(filter_changes(store), edits, strict=True)
        ]
        change_filter(store, *merged)
        context.rooms().desk.refresh()
        filtering.say(st.success, "Saved. It applies from the next word.")

    for (field, label), text in zip(labels.items(), shown, strict=True):
        st.text_area(label, text, key=filtering.key(field), help=f"Up to {MOST_WORDS:,}.")
    filtering.button("Save the filter", save, *labels)


st.header("Words", anchor=False)
own = own_words(store)
st.subheader("Seeds", anchor=False)
seeds = st.container()
left, right = st.columns([3, 2], gap="large")

with left:
    st.subheader("Your lists", anchor=False)
    list_editor(own)

with right:
    st.subheader("Retired Seeds", anchor=False)
    retired_seeds(own)
    st.subheader("Words kept under a Theme", anchor=False)
    kept = st.container()
    with st.expander("Word filter"), form("words_filter") as each:
        filter_form(each)
    with kept:  # Last, since it reads the games.
        kept_words(own)
with seeds:
    seed_list(own)
