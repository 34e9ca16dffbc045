"""The playtest's name, roster, notes and presets, with other tabs at work too."""

from meld_lab.store import feedback, presets, questions, roster, roster_records
from tests.support.pages import ROSTER_TAB, labelled, open_page, press, run, text_of, visit


def paste(page, text):
    labelled(page.text_area, "Add players").set_value(text)
    return text_of(press(page, "Add to the roster"))


def note(page, text):
    labelled(page.text_area, "What you noticed").set_value(text)
    return text_of(press(page, "Save note"))


def names(store):
    return [player.name for player in roster.roster(store, roster.current_playtest(store).id)]


def test_a_pasted_roster_says_who_was_added_and_who_was_named_twice(store):
    page = open_page(store, "plan", view=ROSTER_TAB)
    assert "Added 3 players: Al, Bo and Cat." in paste(page, "Al, Bo, Cat")
    said = paste(page, "Sam, sam,\r\n\r\nSam\tbo")
    assert "Added 1 player: Sam. Sam is named 3 times. Bo is already on the roster. One name is one person." in said
    assert names(store) == ["Al", "Bo", "Cat", "Sam"]
    assert "Added" not in text_of(visit(visit(page, "data"), "plan", view=ROSTER_TAB))


def test_a_refused_paste_adds_nobody_and_stays_in_its_box(store):
    page = open_page(store, "plan", view=ROSTER_TAB)
    assert "no name to add" in paste(page, " , ")
    assert "at most 40 characters" in paste(page, "Al\n" + "x" * 41)
    assert (names(store), labelled(page.text_area, "Add players").value) == ([], "Al\n" + "x" * 41)


def test_notes_and_names_from_two_tabs_are_all_kept(store):
    first, second = open_page(store, "plan", view=ROSTER_TAB), open_page(store, "plan", view=ROSTER_TAB)
    note(first, "Too *slow*"), paste(first, "Al")
    assert "• Too fast\n• Too *slow*" in note(second, "Too fast")
    paste(second, "Bo"), paste(first, "Cy")
    assert (names(store), labelled(second.text_area, "What you noticed").value) == (["Al", "Bo", "Cy"], "")


def test_a_note_goes_to_the_playtest_that_its_tab_showed(store):
    page, shown = open_page(store, "plan", view=ROSTER_TAB), roster.current_playtest(store)
    roster.start_playtest(store, "Friday")
    assert "Saved with “First playtest”" in note(page, "Late")
    assert [each.text for each in feedback.notes(store, shown.id)] == ["Late"]
    assert press(page, "Go back").subheader[0].value == "First playtest"


def test_a_stale_rename_asks_before_it_overwrites(store):
    page = open_page(store, "plan", view=ROSTER_TAB)
    roster.rename_playtest(store, roster.current_playtest(store).id, "Friday")
    labelled(page.text_input, "Name").set_value("Saturday")
    assert "Another window has renamed this playtest “Friday”" in text_of(press(page, "Rename"))
    assert roster.current_playtest(store).name == "Friday"
    press(page, "Rename")
    assert roster.current_playtest(store).name == "Saturday"


def test_only_a_ticked_preset_is_deleted(store):
    presets.save_preset(store, "points", "Late", {"buzzer": "finish"})
    presets.save_preset(store, "points", "Quick", {"round_seconds": 8})
    page = open_page(store, "plan", view=ROSTER_TAB)
    assert "No preset is ticked" in text_of(press(page, "Delete"))
    labelled(page.checkbox, "Points: Late :violet-badge[The Round at the buzzer: Is finished]").check()
    press(page, "Delete")
    assert [preset.name for preset in presets.presets(store, "points")] == ["Quick"]


def test_questions_are_added_stopped_and_deleted_and_a_refused_one_stays_typed(store):
    page = open_page(store, "plan", view=ROSTER_TAB)
    labelled(page.text_input, "Question").set_value("Which *version*?")
    labelled(page.text_area, "Its 2 to 6").set_value("Short")
    assert "needs 2 to 6 answers" in text_of(press(page, "Add the question"))
    labelled(page.text_area, "Its 2 to 6").set_value("Short\r\n\r\nLong\n")
    assert "After the evening · Short / Long · 0 answers" in text_of(press(page, "Add the question"))
    run(labelled(page.radio, "Answered with").set_value("scale"))
    labelled(page.text_input, "Question").set_value("Clear?")
    labelled(page.selectbox, "When").set_value("After a game of Duos")
    press(page, "Add the question")
    assert [(each.text, each.options, each.mode) for each in questions.questions(store)] == [
        ("Which *version*?", ["Short", "Long"], None),
        ("Clear?", ["Not at all", "Very"], "duos"),
    ]
    run(next(button for button in page.button if button.label == "Stop asking").click())
    assert questions.asked_after(store, "evening") == []
    assert "version" not in text_of(press(page, "Delete"))


def test_the_roster_records_consent_and_newcomers_and_says_what_no_consent_means(store):
    page = open_page(store, "plan", view=ROSTER_TAB)
    assert "**Not asked:** Al, Bo and Cy" in paste(page, "Al, Bo, Cy")
    al, bo, cy = [player.id for player in roster.roster(store, roster.current_playtest(store).id)]
    assert "Nobody is picked" in text_of(press(page, "No consent"))
    for players, label in (([al, bo], "Gave consent"), ([bo], "No consent"), ([bo, cy], "Not new")):
        labelled(page.pills, "Roster").set_value(players)
        press(page, label)
    assert "consent:** Al  \n**No consent:** Bo  \n**Not asked:** Cy  \n**New to the game:** Al" in text_of(page)
    assert "asked no questions" in text_of(page)
    assert (roster_records.declined(store), roster_records.newcomers(store)) == ({bo}, {al})


def test_a_new_playtest_needs_a_new_name_and_keeps_the_roster_unless_told(store):
    paste(page := open_page(store, "plan", view=ROSTER_TAB), "Gus; Hal; Ivy\n1. Jo\n- Kim")
    assert names(store) == ["Gus", "Hal", "Ivy", "Jo", "Kim"]
    press(page, "Start a new playtest of this name")
    assert len(roster.playtests(store)) == len(page.error) == 1
    for name, keep in (("Friday", True), ("Sunday", False)):
        labelled(page.text_input, "Name").set_value(name)
        labelled(page.checkbox, "with this roster").set_value(keep)
        press(page, "Start a new playtest of this name")
        assert (roster.current_playtest(store).name, len(names(store))) == (name, 5 * keep)
        assert [name in each.value for each in page.success] == [True]
