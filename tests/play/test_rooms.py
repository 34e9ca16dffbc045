import pytest

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_lab.play import rooms
from meld_lab.play.desk import GameSetup
from meld_lab.play.joining import WRONG_CODES
from meld_lab.store.word_filter import change_filter
from meld_lab.words.seeds import BUILT_IN_THEMES
from tests.support.games import NAMES


def friend_room(lab, mode="classic_pair"):
    ana = lab.phone("Ana").do("invite", name="Ana", mode=mode, theme="")
    return ana.viewer.room()


def test_c5_a_friend_room_starts_when_full_with_one_proof_word_and_ends_when_someone_leaves(lab):
    room = friend_room(lab)
    assert len(room.code) == 6 and room.code.isdigit()
    lab.wait(60)
    assert room.game_id is None  # No AI takes over.
    bo = lab.phone("Bo").do("join", name="Bo", code=room.code)
    assert all(f'class="proof">{room.proof}<' in phone.screen.html() for phone in lab.phones.values())
    bo.do("quit")
    ana = lab.phones["Ana"]
    assert "Bo left" in ana.text and "rematch" not in ana.screen.actions
    with pytest.raises(MeldError, match="No room has that code"):
        bo.do("join", name="Bo", code=room.code)


def test_c5_an_unused_code_expires_after_five_minutes(lab):
    friend_room(lab)
    lab.wait(299)
    assert lab.rooms.open
    lab.wait(1)
    assert (lab.rooms.open, lab.phones["Ana"].screen.template) == ({}, "home")


def test_c4_t3_th2_strangers_are_paired_and_after_twelve_seconds_ai_fills_the_seats(lab):
    for name, mode in (("Ana", "classic_pair"), ("Bo", "triangles"), ("Cy", "classic_pair"), ("Dee", "triangles")):
        lab.phone(name).do("stranger", name=name, mode=mode)
    pair, triangle = lab.rooms.open.values()
    assert lab.rooms.game_of(pair).names == ["Ana", "Cy"]
    lab.wait(11.75)
    assert triangle.game_id is None
    lab.wait(0.25)
    game = lab.rooms.game_of(triangle)
    assert (game.names, game.state.theme in BUILT_IN_THEMES) == (["Bo", "Dee", "AI 1"], True)
    assert "an AI partner joins you" in lab.phones["Bo"].text


def test_wrong_codes_are_rate_limited_by_address(lab):
    code = friend_room(lab).code
    for attempt in range(WRONG_CODES):
        with pytest.raises(MeldError, match="No room"):
            lab.phone(f"Bo{attempt}", "one address").do("join", name="Bo", code="000000")
    with pytest.raises(MeldError, match="Too many wrong codes"):
        lab.phone("Bo", "one address").do("join", name="Bo", code=code)
    lab.wait(61)
    assert lab.phones["Bo"].do("join", name="Bo", code=code).screen.template == "intro"


def test_rooms_and_names_are_capped_and_a_name_in_use_is_refused(lab, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    code = friend_room(lab).code
    for action, name, message in (
        ("invite", "Bo", "rooms are open"),
        ("join", "B" * 41, "at most 40"),
        ("join", "ANA", "already"),
    ):
        with pytest.raises(MeldError, match=message):
            lab.phone("Bo").do(action, name=name, code=code, mode="classic_pair", theme="")


def test_timers_end_for_phones_that_are_away_and_the_buzzer_voids_on_time(lab):
    game, _ = lab.host("points", 4, game_minutes=1, stalemate_cap=1)

    def wait_after_anas_word(word, seconds):
        lab.phones["Ana"].do("word", word)
        lab.wait(seconds, silent=NAMES[1:])

    wait_after_anas_word("waters", 19.75)
    assert not game.state.history
    lab.wait(0.25, silent=NAMES[1:])
    assert len(lab.logged(game, e.TurnMissed)) == 3
    lab.wait(4, silent=NAMES[1:])
    wait_after_anas_word("boats", 24)
    wait_after_anas_word("fishes", 11.75)
    assert not lab.logged(game, e.RoundVoided)
    lab.wait(0.25, silent=NAMES[1:])
    assert lab.logged(game, e.RoundVoided) == [e.RoundVoided(3, "buzzer", 12_000)]


def test_a_slow_network_decides_nothing(lab):
    game, (ana, bo, cy) = lab.host("elimination", 3)
    lab.wait(19.75)
    bo.do("word", "same", 19_600)
    cy.do("word", "same", 19_700)
    lab.wait(1.25)
    ana.do("word", "same", 19_500)
    lab.wait(0.25)
    assert game.state.eliminated == {2: 1}


def test_a_phone_gets_its_seat_back_after_a_restart_and_keeps_it_however_long_it_is_away(lab):
    game, (ana, *_) = lab.host("points", 4, ending="target")
    ana.do("word", "waters")
    lab.restart()
    lab.wait(200, silent=NAMES)
    assert not lab.logged(game, e.TurnMissed) and "The app restarted" in lab.laptop.text
    lab.wait(3.25)
    assert [phone.screen.template for phone in lab.phones.values()] == ["waiting", "prompt", "prompt", "prompt"]
    lab.wait(120, silent=["Bo"])
    room = lab.phones["Bo"].viewer.room()
    assert not lab.logged(game, e.PlayerLeft) and lab.rooms.away(room) == [room.members[1]]


def test_e10_the_eliminated_and_latecomers_watch_but_cannot_act(lab):
    _, phones = lab.host("elimination", 3)
    for phone, word in zip(phones, ("same", "same", "others"), strict=True):
        phone.do("word", word)
    late = lab.phone("Dee").do("join", name="Dee", code=lab.desk.showing.name)
    lab.wait(0.25)
    assert "others" in late.text
    lab.wait(4)
    assert [set(phone.screen.actions) for phone in (phones[2], late)] == [{"quit", "follow"}] * 2
    assert "You are out" in phones[2].text


def test_d1_players_or_the_host_pick_teams_and_d2_teams_race_at_once(lab):
    room = lab.rooms.host(GameSetup("duos"))
    ana, bo, cy, dee = [lab.phone(name).do("join", name=name, code=room.code) for name in NAMES[:4]]
    ana.do("team", 2)
    lab.laptop.do("place", 2, player=room.members[2].player_id)
    with pytest.raises(MeldError, match="already has two"):
        bo.do("team", 2)
    lab.laptop.do("start")
    assert lab.rooms.game_of(room).names == ["Ana", "Cy", "Bo", "Dee"]
    lab.wait(4)
    ana.do("word", "waters"), cy.do("word", "boats")
    lab.wait(4.5)
    assert (ana.screen.body.prompt.references, bo.screen.timer.elapsed_ms) == (("boats", "waters"), 4500)
    assert not any("waters" in seat.screen.html() for seat in (bo, dee, lab.laptop, lab.window))


def test_medium_in_a_room_keeps_hands_private_and_lets_the_table_rule(lab):
    game, (ana, bo, cy) = lab.host("medium", 3)
    hands = game.state.cards.hands
    assert not any(
        card in seat.text.replace(",", "").split()[4:] for card in hands[1] for seat in (ana, cy, lab.laptop)
    )
    bo.do("card", hands[1][0])
    ana.do("card", hands[0][0])
    lab.wait(0.25)
    ana.do("word", "big sofa"), bo.do("word", "big couch")
    lab.wait(0.25)
    assert ["rule" in phone.screen.actions for phone in (ana, bo, cy)] == [False, False, True]
    cy.do("rule", "same")
    assert game.state.scores == (3, 0, 0)


def test_the_phones_stay_in_the_room_for_the_hosts_next_game(lab):
    lab.host("points", 4)
    code = lab.desk.showing.name
    lab.laptop.do("end").do("close")
    lab.wait(600, silent=NAMES)
    assert lab.rooms.host(GameSetup("duos")).code == code
    assert lab.laptop.do("start").screen.template == "intro"


def test_a_phone_that_the_game_is_not_waiting_for_may_stay_locked(lab):
    game, _ = lab.host("medium", 4)
    lab.wait(180, silent=["Cy", "Dee"])
    assert not game.state.left


def test_only_the_host_can_let_another_phone_take_a_seat(lab):
    game, _ = lab.host("points", 3, round_seconds=120)
    lab.wait(10, silent=["Bo"])
    spare, code = lab.phone("spare"), lab.desk.showing.name
    with pytest.raises(MeldError, match="ask the host"):
        spare.do("join", name="Bo", code=code)
    lab.laptop.do("release", game.state.setup.players[1])
    spare.do("join", name="bo", code=code).do("word", "waters")
    assert ([event.seat for event in lab.logged(game, e.WordAccepted)], lab.phones["Bo"].screen.template) == (
        [1],
        "home",
    )


def test_the_last_reveal_is_seen_before_the_result_and_a_resumed_game_does_not_skip_one(lab):
    game, (ana, bo, cy) = lab.host("elimination", 3)
    for phone, word in ((ana, "sames"), (bo, "sames"), (cy, "others")):
        phone.do("word", word)
    lab.wait(1)
    lab.laptop.do("pause")
    lab.wait(10)
    lab.laptop.do("resume")
    lab.wait(1)
    assert ana.screen.template == "reveal"
    lab.wait(3)
    ana.do("word", "twins", 0)
    lab.wait(1)
    bo.do("word", "twins")
    lab.wait(1)
    assert game.state.result and ana.screen.template == "reveal"
    lab.wait(4)
    assert ana.screen.template == "end"


def test_the_phone_of_a_team_that_has_stopped_racing_may_stay_locked(lab):
    game, (ana, *_) = lab.host("duos", 6)
    ana.do("quit")
    lab.wait(91, silent=["Bo"])
    assert game.state.left == {0} and lab.phones["Bo"].viewer.room()


def test_a_full_hosted_classic_room_waits_for_its_host_and_can_practise_whoever_watches(lab):
    room = lab.rooms.host(GameSetup("classic_pair"))
    lab.phone("Ana").do("join", name="Ana", code=room.code)
    lab.laptop.do("place", -1, player=room.members[0].player_id)
    for name in ("Bo", "Cy"):
        lab.phone(name).do("join", name=name, code=room.code)
    lab.laptop.do("practise")
    lab.wait(4)
    lab.phones["Bo"].do("word", "tide"), lab.phones["Cy"].do("word", "sand")
    lab.wait(11)
    assert lab.laptop.screen.template == "lobby" and room.game_id is None
    lab.laptop.do("start")
    assert lab.rooms.game_of(room).names == ["Bo", "Cy"]


def test_a_theme_typed_on_a_phone_passes_the_word_filter(lab):
    change_filter(lab.store, ["zorblax"], [])
    with pytest.raises(MeldError, match="does not allow that Theme"):
        lab.phone("Ana").do("invite", name="Ana", mode="classic_pair", theme="Zorblax things")
    assert not lab.rooms.open
