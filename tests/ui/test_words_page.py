"""The Words page, and the designer's words in set-up and in the audit."""

from meld_engine import commands as c
from meld_lab import catalogue
from meld_lab.reports.comparing import splits
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.word_filter import change_filter, filter_changes
from meld_lab.store.word_lists import own_words, save_list
from tests.support.games import Table, enrolled, stored
from tests.support.lab import Lab
from tests.support.pages import labelled, open_page, press, run, text_of, visit


def save(page, words):
    labelled(page.text_area, "Words").set_value(words)
    return text_of(run(next(each for each in page.button if each.label.startswith("Save the")).click()))


def test_a_list_is_made_corrected_chosen_and_deleted(store):
    lab = Lab(store)
    page = open_page(store, "words", rooms=lab.rooms)
    labelled(page.text_input, "Name").set_value("*Kitchen*")
    assert "“frying pan” cannot be played" in save(page, "kettle, frying pan")
    assert labelled(page.text_area, "Words").value == "kettle, frying pan"
    assert "Saved “*Kitchen*”: 2 words. 1 repeat left out." in save(page, "kettle, pan, Pan")
    save(page, "whisk")
    (kitchen,) = own_words(store).rows
    assert kitchen.words == ("whisk",)

    run(labelled(visit(page, "play").selectbox, "Seeds").set_value(kitchen.id))
    assert "Seeds: *Kitchen*" in text_of(page)
    assert labelled(visit(page, "words").text_area, "Words").value == "whisk"
    press(page, "Delete this list")
    assert "Not started. This lab has no list of Seeds" in text_of(press(visit(page, "play"), "Start"))


def test_a_word_allowed_on_appeal_is_kept_and_let_go(store):
    lab = Lab(store)
    game = lab.start("classic_pair", 2, theme="weather")
    game.do(c.Open(), c.Submit(0, "Stapler", 900), c.Appeal(0, 950), c.Overrule(0))
    assert not [each for each in open_page(store, "words").button if "stapler" in each.label], "It is still a secret."
    game.do(c.Submit(1, "cloudburst", 900), c.Reveal(), c.End())
    page = press(open_page(store, "words"), "Keep stapler (weather)")
    assert own_words(store).words("kept", "Weather") == ("stapler",)
    press(page, "stapler (weather)")
    assert own_words(store).rows == ()


def test_a_seed_is_retired_from_its_audit_row_and_brought_back(store):
    table = Table("points", enrolled(store, 4))
    table.round("xa", "xa", "xb", "xc")
    stored(store, table)
    page = open_page(store, "audits", view="Seeds")
    label = next(each.label for each in page.button if each.label.startswith("Retire "))
    seed = label.removeprefix("Retire ")
    assert labelled(press(page, label).button, f"Bring back {seed}")
    assert own_words(store).words("retired") == (seed,)
    press(visit(page, "words"), seed)
    assert own_words(store).rows == ()


def test_a_stale_filter_form_saves_only_its_own_edits(store):
    change_filter(store, ["apple", "berry", "cherry"], [])
    page = open_page(store, "words")
    change_filter(store, ["berry", "cherry", "date"], ["damn"])
    run(page)
    labelled(page.text_area, "Also refuse").set_value("apple\ncherry\nElder")
    press(page, "Save the filter")
    assert filter_changes(store) == (("cherry", "date", "elder"), ("damn",))
    assert labelled(page.text_area, "Also refuse").value == "cherry\ndate\nelder"


def test_a_preset_is_simulated_beside_the_written_rules_and_its_list_is_named_on_charts(store):
    chosen = {"seed_list": save_list(store, "seeds", "Kitchen", ["whisk"]).id, "game_minutes": 1}
    save_preset(store, "points", "Mine", chosen)
    page = run(labelled(open_page(store, "simulator").selectbox, "Setting to sweep").set_value("presets"))
    labelled(page.multiselect, "Room sizes").set_value([4])
    run(labelled(page.number_input, "Games for each").set_value(20))
    minutes = press(page, "Simulate").session_state["sweep"][0].frame.filter(measure="minutes")
    assert [(name, round(value)) for name, value in minutes["setting", "value"].rows()] == [
        ("The rulebook's defaults", 5),
        ("Mine", 1),
    ]

    for settings in (chosen, {}):
        table = Table("points", enrolled(store, 4), **settings)
        table.round("xa", "xa", "xb", "xc")
        stored(store, table)
    with Reader.of(store, Filters()) as reader:
        by = {each.column: each for each in splits()}
        report = next(each for each in catalogue.listed() if each.name == "seconds-to-answer")
        assert set(report.by(by["seed_list"]).data(reader)["seed_list"]) == {"Built in", "Kitchen"}
        assert set(report.by(by["theme"]).data(reader)["theme"]) == {"None"}


def test_another_name_never_costs_the_old_list_its_words(store):
    page = open_page(store, "words")
    for name, words in (("Kitchen", "oven, herb"), ("Garden", "spade, herb"), ("Yard", "spade, herb")):
        labelled(page.text_input, "Name").set_value(name)
        page.text_area[0].set_value(words)
        press(page, "Save the list" if name == "Kitchen" else "Save the changes")
    assert {row.name: row.words for row in own_words(store).rows} == {
        "Kitchen": ("oven", "herb"),
        "Yard": ("spade", "herb"),
    }


def test_unsaved_words_outlast_a_look_at_another_list_and_another_page(store):
    kitchen = save_list(store, "seeds", "Kitchen", ["oven"])
    page = open_page(store, "words")
    run(page.text_area[0].set_value("spade"))
    assert run(labelled(page.selectbox, "List").set_value(kitchen.id)).text_area[0].value == "oven"
    assert press(page, "New list").text_area[0].value == "spade"
    assert visit(visit(page, "play"), "words").text_area[0].value == "spade"
