"""Each mode and house rule, played to its end through the screens, with what every viewer is shown on the way."""

import re

from meld_engine import events as e
from meld_lab.store.word_lists import save_list
from tests.support.games import NAMES

KITCHEN = ["kettle", "spoon", "oven", "whisk", "knife", "fork", "pan", "pot"]


def play_round(lab, *words, by=NAMES):
    """On one keyboard, up to the Reveal. Each player is a second slower than the last, and None times out."""
    lab.laptop.do("next")
    for _ in words:
        place = by.index(re.search(r"Pass the laptop to (\w+)", lab.laptop.text)[1])
        word, seconds = words[place], place + 1
        lab.laptop.do("ready")
        lab.wait(seconds if word else 20)
        lab.laptop.do(*(("word", word, seconds * 1000) if word else ("time_out",)))
    return lab.laptop.do("reveal")


def shown_to(word, *seats):
    return [word in seat.screen.html() for seat in seats]


def test_elimination_with_a_timed_out_turn_a_leaver_and_a_hidden_reveal(lab):
    game = lab.start("elimination", 5)
    text = play_round(lab, "waters", "waters", "boats", None, "fishes").text
    assert (text.count("✓ Safe"), text.count("Pending"), text.count("too late")) == (2, 3, 1)
    assert shown_to("boats", lab.laptop, lab.window) == [False, False]  # It is in the next prompts.
    lab.laptop.do("leave", 3)
    assert "boats" in play_round(lab, "nets", "nets", by=["Cy", "Eli"]).text
    play_round(lab, "roses", "roses", "weeds")
    assert "won the Final" in play_round(lab, "snows", "snows").do("next").text
    assert game.state.result.places == (1, 2, 3, 4, 4)


def test_points_with_odd_one_out_goes_to_sudden_death(lab):
    game = lab.start("points", 4, ending="target", target=5, odd_one_out="bonus")
    for word in ("waters", "waxes", "roses"):
        play_round(lab, word, word, word, f"lone{word}")
    assert "Next: Sudden death" in lab.laptop.text
    assert "won in sudden death" in play_round(lab, "snows", "ices", "ices").do("next").text
    assert (game.state.scores, game.state.result.places) == ((6, 6, 6, 3), (2, 1, 2, 4))


def test_duos_keeps_each_teams_words_from_the_room_until_the_end(lab):
    game = lab.start("duos", 4, ending="target", target=1)
    play_round(lab, "zebras", "otters")
    assert shown_to("zebras", lab.laptop, lab.window) == [False, False]
    play_round(lab, "zebras", "zebras", by=["Cy", "Dee"]).do("next")
    assert shown_to("otters", lab.laptop, lab.window) == [True, True]
    assert game.state.result.places == (2, 1)


def test_medium_with_written_answers(lab):
    game = lab.start("medium", 2, twist="written_reveal")
    for _ in range(6):
        lab.laptop.do("next")
        for seat in (1, 0):
            lab.laptop.do("ready")
            lab.laptop.do("card", lab.laptop.screen.body.display.view.hand[seat])
        lab.laptop.do("next")
        for _ in range(2):
            assert 'class="masked"' in lab.laptop.do("ready").screen.html()
            lab.laptop.do("word", "same thing")
        lab.laptop.do("reveal")
    assert "18 out of 18" in lab.laptop.do("next").text and game.state.scores == (18,)


def test_flat_scoring_under_a_theme_left_to_the_table(lab):
    game = lab.start("points", 3, group_score="flat", theme="weather", theme_check="table")
    play_round(lab, *["stapler"] * 3)
    assert game.state.scores == (1, 1, 1)


def test_a_used_words_forms_are_refused_and_the_round_cap_ends_the_game(lab):
    few = save_list(lab.store, "seeds", "One", ["pond"])
    game = lab.start("classic_pair", 2, repeats="forms", round_cap=2, seed_list=few.id)
    play_round(lab, "goose", "frog").do("next").do("ready").do("word", "geese").do("word", "duck")
    assert lab.laptop.do("ready").do("word", "toad").do("reveal").do("next").screen.template == "end"
    assert [(each.text, each.reason) for each in lab.logged(game, e.WordRefused)] == [("geese", "repeat")]
    assert game.state.result.outcome == "completed"


def test_a_shared_final(lab):
    game = lab.start("elimination", 3, final="shared")
    play_round(lab, "waters", "waters", "boats")
    assert "Ana and Bo" in play_round(lab, "snows", "snows").do("next").text
    assert game.state.result.places == (1, 1, 3)


def test_phones_play_own_words_with_forms_and_pair_scoring(lab):
    save_list(lab.store, "theme", "Galley", KITCHEN)
    rules = {"matching": "forms", "group_score": "pairs", "theme_check": "list", "seed_order": "listed"}
    game, phones = lab.host("points", 4, theme="Galley", **rules)
    assert "kettle" in phones[0].text and "Any form of the word" in phones[0].text
    phones[0].do("word", "soup")
    for phone, word in zip(phones, ["knife", "knives", "knife", "knives"], strict=True):
        phone.do("word", word)
    lab.wait(6)
    assert [each.reason for each in lab.logged(game, e.WordRefused)] == ["off_theme"]
    assert "spoon" in phones[0].text and game.state.scores == (6, 6, 6, 6)


def test_duos_teams_on_phones_never_get_each_others_words(lab):
    room, (ana, bo, cy, dee) = lab.room("duos", 4, reveal_seconds=0, ending="target", target=1)
    ana.do("team", 1), cy.do("team", 1)
    lab.rooms.start(room)
    lab.wait(4)
    ana.do("word", "aardvarks"), cy.do("word", "zebras"), bo.do("word", "walruses")
    lab.wait(1)
    viewers = (ana, bo, cy, dee, lab.laptop, lab.window)
    assert shown_to("zebras", *viewers) == [True, False, True, False, False, False]
    assert not any(shown_to("walruses", ana, cy, dee, lab.laptop, lab.window))
    ana.do("word", "safaris"), cy.do("word", "safaris")
    lab.wait(25)
    assert all("Ana and Cy won" in each.text for each in viewers)


def test_no_screen_holds_another_players_hand(lab):
    game, (ana, bo) = lab.host("medium", 2)
    played, *kept = game.state.cards.hands[1]
    bo.do("card", played)
    assert played in ana.text
    for card in kept:
        forms = (f" {card},", f" {card}<", f'value="{card}"')
        shown = [shown_to(form, bo, ana, lab.laptop, lab.window) for form in forms]
        assert list(map(any, zip(*shown, strict=True))) == [True, False, False, False]
