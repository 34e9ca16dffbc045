from meld_lab.store import feedback, roster
from meld_lab.store.names import erased_name
from tests.support.games import enrolled
from tests.support.pages import labelled, open_page, press, run, text_of


def test_erasure_shows_each_text_and_changes_only_what_is_confirmed(store):
    (will,), playtest = enrolled(store, ["Will"]), roster.current_playtest(store).id
    for text in ("We will try a shorter timer", "Will left early", "Ask Will"):
        feedback.add_note(store, text, playtest)
    page = open_page(store, "data", view="Players")
    run(labelled(page.selectbox, "Player").set_value(will))
    press(page, "Review and erase")
    assert "We will try a shorter timer" in text_of(page) and "Will left early" in text_of(page)
    assert [box.value for box in page.checkbox] == [True, True, False, False]
    page.text_area[0].set_value("Ask someone")
    press(page, "Erase")
    assert "First choose" in text_of(page)
    page.radio[0].set_value(False)
    press(page, "Erase")
    assert "cannot be undone” first" in text_of(page) and roster.names_of(store, [will]) == ["Will"]
    labelled(page.checkbox, "I know").check()
    press(page, "Erase")
    assert "The name is erased." in text_of(page)
    assert {note.text for note in feedback.notes(store, playtest)} == {
        "We will try a shorter timer",
        f"{erased_name(will)} left early",
        "Ask someone",
    }
