"""A practice Round is played on the ordinary screens, and leaves nothing in the database."""

import pytest

from meld_engine.registry import MODES


def stored(lab):
    with lab.store.cursor() as cursor:
        return [cursor.execute(f"SELECT count(*) FROM {table}").fetchone() for table in ("games", "events", "ratings")]


def press_on(seat):
    """The screen's next move, if it has one."""
    screen = seat.screen
    if "card" in screen.actions:
        seat.do("card", screen.body.display.view.hand[0])
    elif "word" in screen.actions:
        seat.do("word", "practice" + "abcd"[screen.body.prompt.seat], 0)
    elif action := next((name for name in ("rule", "reveal", "ready", "next") if name in screen.actions), None):
        seat.do(action, "same")
    return screen.template


@pytest.mark.parametrize("mode", MODES)
def test_on_one_keyboard_it_shows_one_reveal_for_each_team_and_returns_to_the_introduction(lab, mode):
    game = lab.start(mode, min(4, MODES[mode].players[-1]))
    before = stored(lab)
    lab.desk.practise(game)
    practice, seen = lab.desk.practice, []
    while lab.desk.practice:
        seen.append(press_on(lab.laptop))
        lab.desk.tick()
    assert seen[-1] == "reveal" and [lane.revealed for lane in practice.state.lanes] == [1] * len(game.state.lanes)
    assert (lab.laptop.screen.template, stored(lab)) == ("intro", before)
    if mode == "daily":
        assert practice.state.history[0].round.opened.phase_number != game.state.phase.number


@pytest.mark.parametrize("mode", ["points", "duos", "medium"])
def test_in_a_room_it_is_one_round_and_returns_to_the_lobby(lab, mode):
    room, phones = lab.room(mode, 4)
    before = stored(lab)
    lab.rooms.practise(room)
    practice = lab.desk.practice
    for _ in range(20):
        lab.wait(1)
        if not practice.state.history:
            for phone in phones:
                press_on(phone)
        elif "rule" in lab.laptop.screen.actions:
            lab.laptop.do("rule", "different")
    assert practice.state.opened == len(practice.state.history) == len(practice.state.lanes)
    assert ([phone.screen.template for phone in phones], stored(lab)) == (["lobby"] * 4, before)


def test_ending_a_practice_round_leaves_the_real_game_untouched(lab):
    game = lab.start("points", 3)
    lab.desk.practise(game)
    lab.laptop.do("end")
    lab.desk.tick()
    assert (lab.laptop.screen.template, game.state.result) == ("intro", None)
