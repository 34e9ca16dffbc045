"""What the screens say at the moments that a table asks about."""

import re
from itertools import pairwise

from meld_engine import events as e
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import GameSetup, Showing
from meld_lab.screens.parts import Message
from meld_lab.store.word_filter import change_filter
from tests.support.games import NAMES
from tests.support.reports import played_medium


def play_round(lab, *words):
    lab.laptop.do("next")
    for place, word in enumerate(words):
        lab.laptop.do("ready")
        lab.wait(1 + place)
        lab.laptop.do("word", word, 1000 + place * 1000)
    return lab.laptop.do("reveal").text


def test_the_reveal_that_ends_a_stage_says_who_is_out_and_who_is_through(lab):
    lab.start("elimination", 5, quota=1)
    text = play_round(lab, "zebras", "zebras", "otters", "llamas", "walruses")
    assert "2 safe spots open" in text and "Next:" not in text
    text = play_round(lab, "geckos", "geckos", "geckos")
    assert "is out. Next: Stage 2" in text and text.count("✓ Through") == 4
    assert "Pending" not in text and "spots open" not in text
    assert lab.laptop.do("next").text.count("Pending") == 4


def test_odd_one_out_is_explained_only_where_it_is_played(lab):
    lab.start("points", 3)
    assert "Odd One Out" not in lab.laptop.text
    lab.start("points", 3, odd_one_out="replace")
    assert "Matching scores nothing" in lab.laptop.text


def test_a_tie_in_medium_counts_the_pairs(lab):
    turns = [f"q{letter} q{letter}" for letter in "abc"]
    lab.desk.show(Showing("game", played_medium(lab.store, 3, *turns, twist="one_circuit").id))
    assert "3 pairs share the win with 3 points each." in lab.laptop.do("next").text


def test_two_of_three_gets_no_tick_in_triangles(lab):
    lab.start("triangles", 3)
    play_round(lab, "zebras", "zebras", "otters")
    play_round(lab, "geckos", "geckos", "geckos")
    text = lab.laptop.do("next").text
    assert "✓ geckos" in text and "zebras" in text and "✓ zebras" not in text


def in_a_room(lab, mode, players, **settings):
    """A hosted room's game, with its first Round open."""
    room = lab.rooms.host(GameSetup(mode, settings))
    phones = [lab.phone(name).do("join", name=name, code=room.code) for name in NAMES[:players]]
    lab.laptop.do("start")
    lab.wait(4)
    return lab.rooms.game_of(room), phones


def latecomer(lab, name):
    return lab.phone(name).do("join", name=name, code=lab.rooms.hosted().code)


def test_the_introduction_the_lobby_and_phones_teach_the_game_as_it_is_set(lab):
    lab.start("points", 3, odd_one_out="replace")
    texts = [lab.laptop.text, lab.window.text]
    lab.rooms.host(GameSetup("points", {"odd_one_out": "replace"}))
    for text in (*texts, lab.laptop.text, latecomer(lab, "Ana").text):
        assert "Matching scores nothing" in text and "Seed" in text and "spelt exactly" in text
        assert "For example, from beach" in text and "Cat and Dev matched, which scores nothing." in text


def test_a_practice_round_is_offered_marked_and_never_stored(lab):
    game = lab.start("classic_pair", 2)
    lab.laptop.do("practise").do("ready").do("word", "zebras").do("ready").do("word", "zebras").do("reveal")
    assert all("Practice: nothing counts" in seat.text for seat in (lab.laptop, lab.window))
    lab.laptop.do("next")
    lab.wait(0.25)
    assert lab.laptop.screen.template == "intro" and not lab.logged(game, e.RoundOpened)
    lab.rooms.host(GameSetup("points"))
    ana, _ = latecomer(lab, "Ana"), latecomer(lab, "Bo")
    lab.laptop.do("practise")
    lab.wait(4)
    assert ana.screen.template == "prompt" and "Practice: nothing counts" in ana.text
    lab.laptop.do("end")
    lab.wait(0.25)
    assert ana.screen.template == "lobby" and lab.store.cursor().sql("SELECT count(*) FROM games").fetchall() == [(1,)]


def test_a_player_who_timed_out_gets_no_tick(lab):
    lab.start("points", 2)
    lab.laptop.do("next").do("ready")
    lab.wait(20)
    assert "✕ Ana timed out" in lab.laptop.do("time_out").text
    text = lab.laptop.do("ready").do("word", "zebras").text
    assert "✓ Bo" in text and "✓ Ana" not in text and "Both are in" not in text


def test_a_latecomer_an_away_phone_and_a_dropped_one_are_named_as_such(lab):
    _, (ana, bo, _) = in_a_room(lab, "points", 3, round_seconds=120)
    dee = latecomer(lab, "Dee")
    assert "This game began before you joined" in dee.text and "Thinking" not in dee.text
    lab.wait(10, silent=["Bo"])
    assert all("Phone away: Bo" in seat.text for seat in (ana, lab.laptop, lab.window))
    lab.laptop.do("close_room")
    assert "The host closed room" in bo.text


def test_a_duos_player_whose_teammate_left_is_told_so_and_nobody_sees_a_frozen_clock(lab):
    _, (ana, bo, *_) = in_a_room(lab, "duos", 6)
    ana.do("quit")
    lab.wait(5)
    assert "Your teammate Ana has left" in bo.text and "Game clock" not in bo.text
    assert "Stopped: a player left" in lab.laptop.text and lab.laptop.screen.timer.elapsed_ms == 5000


def test_sudden_death_drops_the_odd_one_out_badge(lab):
    lab.start("points", 4, odd_one_out="bonus", ending="target", target=5)
    assert '"badge">Odd One Out' in lab.laptop.screen.html()
    for words in (["aa", "aa", "aa", "ab"], ["ba", "ba", "bb", "ba"], ["ca", "cb", "ca", "ca"]):
        play_round(lab, *words)
    assert "Sudden death" in lab.laptop.do("next").text and '"badge">Odd One Out' not in lab.laptop.screen.html()


def test_a_pause_after_a_gap_says_why(lab):
    _, (ana, *_) = in_a_room(lab, "points", 3)
    lab.sleep(95)
    lab.wait(2, silent=NAMES)
    assert all("so the game paused itself" in seat.text for seat in (ana, lab.laptop))


def test_the_laptop_and_the_window_show_the_address_and_qr_code_during_a_game(lab):
    in_a_room(lab, "points", 3)
    for seat in (lab.laptop, lab.window):
        assert f"Join at http://127.0.0.1/join Room {lab.rooms.hosted().code}" in seat.text
        assert "QR code to join" in seat.screen.html()


def test_the_lobby_switches_between_the_laptops_addresses(lab):
    first, second = "http://127.0.0.1/join", "http://127.0.0.2/join"
    lab.rooms.addresses = JoinAddresses(lambda: [first, second])
    lab.rooms.host(GameSetup("points"))
    assert f"Switch to {second}" in lab.laptop.text and second not in lab.window.text
    assert f"Switch to {first}" in lab.laptop.do("address", second).text and f"open {second}" in lab.window.text


def test_only_the_laptop_warns_of_a_name_that_the_filter_would_refuse(lab):
    change_filter(lab.store, ["zorblax"], [])
    room = lab.rooms.host(GameSetup("points"))
    ana = latecomer(lab, "Ana")
    assert "would refuse" not in lab.laptop.text
    latecomer(lab, "Zorblax")
    for _ in ("lobby", "game"):
        assert ["would refuse" in seat.text for seat in (lab.laptop, lab.window, ana)] == [True, False, False]
        lab.rooms.start(room)


def test_a_watcher_never_rules(lab):
    game, (ana, bo, cy) = in_a_room(lab, "medium", 3)
    dee = latecomer(lab, "Dee")
    bo.do("card", game.state.cards.hands[1][0]), ana.do("card", game.state.cards.hands[0][0])
    lab.wait(0.25)
    ana.do("word", "sofa"), bo.do("word", "couch")
    lab.wait(0.25)
    seats = (lab.laptop, cy, dee, lab.window, ana)
    assert ["rule" in seat.screen.actions for seat in seats] == [True, True, False, False, False]


def test_an_appeal_holds_the_turn_and_shows_the_word_to_the_facilitator_alone(lab):
    game, (ana, bo) = in_a_room(lab, "points", 2, theme="food")
    lab.wait(3)
    ana.do("word", "parliament", 3000)
    assert "overrule" not in lab.laptop.screen.actions
    ana.do("appeal", ms=3000), bo.do("word", "bread")
    lab.wait(60)
    assert "The facilitator is looking at your word" in ana.text
    assert ["parliament" in seat.text for seat in (lab.laptop, lab.window, ana, bo)] == [True, False, False, False]
    lab.laptop.do("overrule", 0)
    assert lab.logged(game, e.WordAccepted)[-1] == e.WordAccepted(1, 0, "parliament", "parliament", 3000)


def test_after_a_refused_appeal_the_laptop_goes_back_to_the_player_who_cannot_appeal_again(lab):
    lab.start("points", 2, theme="food")
    lab.laptop.do("next").do("ready").do("word", "parliament").do("appeal")
    assert "Pass the laptop to the facilitator" in lab.laptop.text and "parliament" not in lab.window.text
    assert "Pass the laptop to Ana" in lab.laptop.do("uphold", 0).text
    assert "appeal" not in lab.laptop.do("ready").do("word", "senate").screen.actions


def test_a_room_without_a_facilitator_offers_no_appeal(lab):
    ana = lab.phone("Ana").do("invite", name="Ana", mode="classic_pair", theme="food")
    lab.phone("Bo").do("join", name="Bo", code=ana.viewer.room().code)
    lab.wait(4)
    assert "does not seem to fit" in ana.do("word", "parliament").text and "appeal" not in ana.screen.actions


def test_a_has_left_that_ended_the_game_is_undone_from_the_end_screen(lab):
    game = lab.start("classic_pair", 2)
    assert "Undo: Bo has left" in lab.laptop.do("next").do("leave", 1).text
    assert "Pass the laptop to Ana" in lab.laptop.do("undo", "Bo has left").text
    assert len(lab.logged(game, e.Undone)) == 1


def test_has_left_counts_though_phones_have_moved_the_game_on_but_not_in_the_next_game(lab):
    _, phones = in_a_room(lab, "points", 3)
    presses = [Message(key=lab.laptop.screen.key, action=action) for action in ("leave", "void")]
    for phone in phones:
        phone.do("word", "zebras")
    lab.wait(5)
    assert [lab.laptop.screen.accepts(press) for press in presses] == [True, False]
    assert not lab.laptop.do("end").do("rematch").screen.accepts(presses[0])


def test_no_key_has_two_meanings_on_successive_screens(lab):
    def keys():
        found = re.findall(r'data-action="(\w+)" data-value="[^"]*" data-key="(\w+)"', lab.laptop.screen.html())
        return {key: action for action, key in found}

    lab.start("medium", 2, twist="one_circuit")
    seen, answers = [keys()], iter(first + last for first in "bcd" for last in "fghjk")
    while len(seen) < 2 or "skip" not in seen[-2].values() or "skip" in seen[-1].values():
        screen = lab.laptop.screen
        action = next(name for name in ("skip", "ratings", *screen.actions) if name in screen.actions)
        if action == "card":
            lab.laptop.do(action, screen.body.display.view.hand[0])
        else:
            lab.laptop.do(action, next(answers) if action == "word" else "")
        seen.append(keys())
    assert any("rule" in each.values() for each in seen)
    for before, after in pairwise(seen):
        assert [key for key in before.keys() & after.keys() if before[key] != after[key]] == []


def test_forms_that_match_under_the_house_rule_are_all_shown(lab):
    lab.start("points", 3, matching="forms")
    assert "goose / geese Ana" in play_round(lab, "goose", "geese", "otters")
