"""The Words page, and the designer's words in set-up and in the audit."""

import re

from meld_engine import commands as c
from meld_lab.store.presets import save_preset
from meld_lab.store.word_filter import change_filter, filter_changes
from meld_lab.store.word_lists import own_words, save_list
from meld_lab.words.seeds import general_seeds
from tests.support.games import Table, enrolled, stored
from tests.support.lab import Lab
from tests.support.pages import labelled, open_page, press, run, text_of, visit
from tests.support.reports import played, report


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


def test_every_seed_is_listed_with_its_play_or_a_prediction_and_can_be_retired(store):
    played(store, "points", 4, "xa xa xb xc")
    page = open_page(store, "words")
    seeds = page.dataframe[0].value
    assert seeds.iloc[0][["seed", "pairs", "share_matched", "commonest_answers"]].tolist() == [
        "river",
        6,
        0.167,
        "xa 2, xb 1, xc 1",
    ]
    assert set(general_seeds()) <= set(seeds["seed"]) and seeds["predicted_share"].isna().sum() == 1
    assert 0.1 < seeds["predicted_share"].mean() < 0.2
    page.session_state[page.dataframe[0].key] = {"selection": {"rows": [0]}}
    run(page)
    page.session_state[page.dataframe[0].key] = {"selection": {"rows": [0]}}
    press(page, "Retire 1 Seed")
    assert own_words(store).words("retired") == ("river",)
    press(page, "river")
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
    page = open_page(store, "try", points_setting="The preset", games="20")
    run(labelled(page.multiselect, "Room sizes").set_value([4]))
    lengths = re.findall(r"([\d.]+) min with (the defaults|“Mine”)", text_of(press(page, "Simulate")))
    assert [(round(float(minutes)), name) for minutes, name in lengths] == [(1, "“Mine”"), (5, "the defaults")]

    for settings in (chosen, {}):
        table = Table("points", enrolled(store, 4), **settings)
        table.round("xa", "xa", "xb", "xc")
        stored(store, table)
    assert set(report(store, "seconds-to-answer-by-seed-list")["seed_list"]) == {"Built in", "Kitchen"}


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
