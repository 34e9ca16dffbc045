import random
from datetime import date

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine import registry
from meld_engine.evolve import replay
from meld_engine.modes.points import Points
from meld_engine.registry import MODES, TOGGLES, settings_of
from meld_engine.rules import Verdict
from meld_lab.simulation.driver import MOST_ROUNDS, PATIENCE_ROUNDS, play_game
from meld_lab.simulation.player import SimulatedAnswer
from meld_lab.simulation.series import GAMES_A_SITTING, simulate
from meld_lab.words.seeds import general_seeds
from meld_lab.words.themes import theme


def every_variant():
    for mode in MODES:
        yield mode, {}
        for setting in (each for each in settings_of(mode) if not each.chooses_words):
            if setting.name in TOGGLES:
                yield mode, {setting.name: True}
            yield from ((mode, {setting.name: value}) for value in setting.choices if value != setting.default)


def words(games):
    return [[(event.seat, event.word, event.ms) for event in of_kind(game, e.WordAccepted)] for game in games]


def of_kind(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


@pytest.mark.parametrize(("mode", "settings"), list(every_variant()), ids=str)
def test_whatever_is_registered_is_played_to_an_end_without_a_refusal(mode, settings):
    size = 4 if 4 in MODES[mode].players else MODES[mode].players[0]
    [game] = simulate(mode, size, 1, settings=settings)
    assert game.state.result
    assert game.state.history
    assert game.state.setup.venue == "simulated"
    assert of_kind(game, e.WordRefused) == []
    assert replay(game.events) == game.state


def test_a_new_mode_is_simulated_by_being_registered(monkeypatch):
    class Longest(Points):
        name = "longest"

        def score(self, state, played, groups):
            return Verdict(("Letters.",), {seat: len(word) for seat, word in played.words.items()})

    monkeypatch.setitem(registry.MODES, "longest", Longest())
    [game] = simulate("longest", 4, 1, settings={"ending": "target"})
    assert game.state.result.outcome == "won"
    assert max(game.state.scores) >= 20


@pytest.mark.parametrize(("mode", "size"), [("daily", 2), ("elimination", 5), ("medium", 3)])
def test_the_same_seed_plays_the_same_words_and_another_does_not(mode, size):
    first = words(simulate(mode, size, 3, seed=7))
    assert words(simulate(mode, size, 5, seed=7))[:3] == first
    assert words(simulate(mode, size, 3, seed=8)) != first


def test_groups_play_a_few_games_each_in_changing_seats():
    seatings = [game.state.setup.players for game in simulate("elimination", 4, 3 * GAMES_A_SITTING)]
    assert len(set(map(frozenset, seatings))) == 3
    assert len(set(seatings)) > 3


@pytest.mark.parametrize("name", ["the ocean", "music"])
def test_words_fit_the_theme_even_when_a_long_game_burns_most_of_it(name):
    [game] = simulate("points", 10, 1, settings={"theme": name, "game_minutes": 15})
    played = [event.word for event in of_kind(game, e.WordAccepted)]
    assert len(played) > 300
    assert all(map(theme(name).fits, played))
    assert of_kind(game, e.WordRefused) == []


def test_blackout_bars_three_words_that_players_would_often_have_chosen():
    def pair_matches(settings):
        games = list(simulate("points", 6, 6, settings=settings))
        return games, sum(len(group) for game in games for each in game.state.history for group in each.reveal.groups)

    games, matches = pair_matches({"blackout": True})
    assert all(len(barred) == 3 for opened in of_kind(games[0], e.RoundOpened) for barred in opened.blocked.values())
    assert matches < 0.7 * pair_matches({})[1]


def test_odd_one_out_players_aim_to_be_alone_but_not_in_sudden_death():
    class Listener:
        def __init__(self):
            self.aims = []

        def answer(self, prompt, theme, lone_aim, chance):
            self.aims.append(lone_aim)
            return SimulatedAnswer(chance.choice([word for word in general_seeds() if word not in prompt.used]), 30_000)

    listener = Listener()
    start = c.Start("points", ("a", "b", "c"), {"odd_one_out": "replace", "game_minutes": 1, "stalemate_cap": 1})
    play_game(start, [listener] * 3, random.Random(0), date.today())
    assert listener.aims == [1] * 9 + [0] * 3


def test_a_short_timer_runs_out_often_and_a_long_one_hardly_ever():
    def misses(seconds):
        games = list(simulate("points", 4, 8, settings={"round_seconds": seconds}))
        missed = sum(len(of_kind(game, e.TurnMissed)) for game in games)
        return missed / (missed + sum(map(len, words(games))))

    assert misses(5) > 0.25
    assert misses(60) < 0.005


class Stubborn:
    """Never matches: each seat has an alphabet of its own."""

    def answer(self, prompt, theme, lone_aim, chance):
        return SimulatedAnswer(
            "zq" + "xvw"[prompt.seat] + "".join("bcdfghjklm"[int(digit)] for digit in str(prompt.round)),
            900 + prompt.seat,
        )


@pytest.mark.parametrize(
    ("mode", "size", "settings", "rounds"),
    [
        ("classic_pair", 2, {}, PATIENCE_ROUNDS),
        ("elimination", 3, {}, 8 + PATIENCE_ROUNDS),
        ("points", 3, {"ending": "target"}, MOST_ROUNDS),
    ],
)
def test_a_game_that_drags_on_is_ended_as_unfinished(mode, size, settings, rounds):
    [game] = simulate(mode, size, 1, settings=settings, make_group=lambda size, chance: [Stubborn()] * size)
    assert (game.state.result.outcome, len(game.state.history)) == ("unfinished", rounds)


@pytest.mark.parametrize("word", ["r2d2", None])
def test_a_player_without_a_playable_word_cannot_hang_the_game(word):
    class Stuck:
        def answer(self, prompt, theme, lone_aim, chance):
            return SimulatedAnswer(word, 10)

    [game] = simulate("classic_pair", 2, 1, make_group=lambda size, chance: [Stuck()] * size)
    assert game.state.result.outcome == "unfinished"
