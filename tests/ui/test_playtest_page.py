"""The Playtest page: its name, roster, notes, filter and presets."""

from meld_lab.store import feedback, roster
from tests.support.pages import labelled, open_page, press, text_of


def test_a_note_is_saved_and_shown(store):
    page = open_page(store, "playtest")
    labelled(page.text_area, "What you noticed").set_value("Too *slow*")
    assert "• Too *slow*" in text_of(press(page, "Save note"))
    assert [note.text for note in feedback.notes(store, roster.current_playtest(store).id)] == ["Too *slow*"]
