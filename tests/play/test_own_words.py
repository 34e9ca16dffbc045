"""The designer's lists in play: on one keyboard, on phones, over a restart, and in the simulator."""

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.registry import checked_settings
from meld_lab.play.desk import GameSetup
from meld_lab.play.referee import referee_line
from meld_lab.simulation.series import simulate
from meld_lab.simulation.shortages import shortages
from meld_lab.simulation.what_if.rerun import rerun
from meld_lab.store import experiments, presets
from meld_lab.store.word_lists import delete_list, mark, own_words, save_list, unmark
from meld_lab.words.filter import WordFilter
from meld_lab.words.own import typed_list
from meld_lab.words.seeds import general_seeds
from meld_lab.words.themes import theme
from tests.support.games import enrolled
from tests.support.lab import Lab

KITCHEN = ["kettle", "spoon", "oven", "whisk", "ladle", "knife"]
MADE_UP = [f"zor{first}{second}k" for first in "aeiou" for second in "bdglmnpr"]


@pytest.fixture
def lab(store):
    return Lab(store)


def draw(game, rounds):
    """The next Seeds, each with whether it is a general one that stands in."""
    drawn = []
    for _ in range(rounds):
        game.do(c.Open())
        opened = game.state.lanes[0].round.opened
        drawn.append((opened.seed, opened.general_seed))
        game.do(c.Void())
    return drawn


def seeds(game, rounds):
    return [seed for seed, _ in draw(game, rounds)]


def refusal(game, word, seat=0):
    if not game.state.lanes[0].round:
        game.do(c.Open())
    game.do(c.Submit(seat, word, 1000))
    turn = game.turn(seat)
    return None if turn.word else turn.refusal.reason


def test_a_game_draws_its_list_and_then_general_seeds(lab):
    drawn = draw(lab.start("points", 4, seed_list=save_list(lab.store, "seeds", "Kitchen", KITCHEN).id), 7)
    assert sorted(drawn[:6]) == sorted((word, False) for word in KITCHEN)
    assert drawn[6][0] in general_seeds() and drawn[6][1]


def test_tables_play_the_same_seeds_in_the_same_order(lab):
    listed = {"seed_list": save_list(lab.store, "seeds", "Kitchen", KITCHEN).id, "seed_order": "listed"}
    assert seeds(lab.start("points", 4, **listed), 6) == KITCHEN
    _, phones = lab.host("points", 4, **listed)
    assert all("kettle" in phone.text and "ladle" not in phone.text for phone in phones)
    first, again, other = (seeds(lab.start("points", 4, seed_order="shuffle", seed_shuffle=n), 8) for n in (7, 7, 8))
    assert first == again != other
    with pytest.raises(MeldError, match="Only your own list has an order"):
        lab.start("points", 4, seed_order="listed")


def test_practice_gives_no_listed_seed_away(lab):
    game = lab.start("points", 4, seed_list=save_list(lab.store, "seeds", "Few", KITCHEN).id, seed_order="listed")
    lab.desk.practise(game)
    assert lab.desk.practice.state.lanes[0].round.opened.seed not in KITCHEN


def test_editing_words_never_changes_a_game_under_way_even_over_a_restart(lab):
    store = lab.store
    own, themed = save_list(store, "seeds", "Few", KITCHEN), save_list(store, "theme", "Zorks", MADE_UP)
    game = lab.start("points", 4, seed_list=own.id, seed_order="listed", theme="zorks", theme_check="list")
    assert seeds(game, 2) == KITCHEN[:2]
    delete_list(store, own)
    save_list(store, "theme", "Zorks", ["tiger", "lion", "bear", "wolf", "fox"], themed)
    mark(store, "retired", ["oven"])
    mark(store, "kept", ["violin"], "Zorks")
    lab.restart()
    game = lab.desk.game(game.row.id)
    if game.state.paused:
        game.do(c.Resume())
    assert seeds(game, 2) == KITCHEN[2:4]
    assert [refusal(game, word) for word in ("tiger", "violin", MADE_UP[0])] == ["off_theme", "off_theme", None]
    assert refusal(lab.start("points", 4, theme="Zorks", theme_check="list"), "violins") is None
    with pytest.raises(MeldError, match="has no list of Seeds"):
        lab.start("points", 4, seed_list=own.id)


def test_a_retired_seed_is_not_drawn_until_it_is_brought_back(lab):
    def first_two():
        return seeds(lab.start("points", 4, seed_order="shuffle"), 2)

    before = first_two()
    mark(lab.store, "retired", before[:1])
    assert first_two()[0] == before[1]
    unmark(lab.store, "retired", before[0])
    assert first_two() == before


def test_a_kept_word_fits_its_theme_alone(lab):
    assert refusal(lab.start("classic_pair", 2, theme="the ocean"), "stapler") == "off_theme"
    mark(lab.store, "kept", ["stapler"], "Ocean")
    assert refusal(lab.start("classic_pair", 2, theme="the ocean"), "staplers") is None
    assert refusal(lab.start("classic_pair", 2, theme="weather"), "stapler") == "off_theme"


def test_a_theme_typed_with_commas_is_a_list(lab):
    typed = "kettle, spoon, oven, whisk"
    assert sorted(seeds(lab.start("points", 4, theme=typed), 4)) == sorted(KITCHEN[:4])
    assert [theme(typed).fits(word) for word in ("soup", "tea", "democracy")] == [True, True, False]
    assert refusal(lab.start("classic_pair", 2, theme=typed, theme_check="list"), "soup") == "off_theme"
    assert typed_list("Kettle; spoon, frying pan, oven and whisk.") == (tuple(KITCHEN[:4]), ["frying pan"])
    assert [typed_list(topic)[0] for topic in ("red, white and blue", "big, scary, hairy things")] == [(), ()]
    with pytest.raises(MeldError, match=r"only “kettle”, “spoon”, “oven”, “whisk”: too few .* 4 players"):
        lab.start("points", 4, theme=typed, theme_check="list")


def test_an_ai_seat_plays_a_list_that_it_does_not_know_and_never_holds_up_the_game(lab):
    save_list(lab.store, "theme", "Zorks", MADE_UP[:3])
    game = lab.start("classic_pair", 1, ai=1, theme="Zorks", theme_check="list")
    game.do(c.Open())
    (last,) = set(MADE_UP[:3]) - {game.turn(1).word, game.state.lanes[0].round.opened.seed}
    game.do(c.Submit(0, last, 1000), c.Reveal(), c.Open())
    assert game.state.result.outcome == "unfinished"


def test_medium_deals_the_designers_cards(lab):
    cards = save_list(lab.store, "cards", "Zorks", [*MADE_UP[:35], "Frying  Pan"])
    (deck,) = lab.logged(lab.start("medium", 3, card_list=cards.id), e.DeckShuffled)
    assert sorted(deck.cards) == sorted([*MADE_UP[:35], "frying pan"])
    with pytest.raises(MeldError, match="“Zorks” has 36 cards, and 4 players need 54"):
        lab.start("medium", 4, card_list=cards.id)


def test_each_arm_of_a_comparison_plays_its_own_list(lab):
    store, lists = lab.store, {"a": KITCHEN, "b": MADE_UP}
    arms = [
        presets.save_preset(store, "classic_pair", arm, {"seed_list": save_list(store, "seeds", arm, words).id})
        for arm, words in lists.items()
    ]
    experiments.start_experiment(store, *arms)
    drawn = {}
    for _ in range(2):
        game = lab.desk.start(GameSetup("classic_pair", experiment=True), enrolled(store, 2))
        game.do(c.Open(), c.Submit(0, "echo", 900), c.Submit(1, "echo", 950), c.Reveal())
        drawn[game.row.arm] = game.state.history[0].round.opened.seed
    assert drawn["a"] in KITCHEN and drawn["b"] in MADE_UP


def test_simulated_games_use_the_lists_and_what_if_reads_them_from_the_log(store):
    save_list(store, "theme", "Zorks", MADE_UP)
    settings = {"theme": "Zorks", "theme_check": "table", "round_cap": 3}
    (free,) = simulate("classic_pair", 2, 1, 1, settings, own=own_words(store))
    (kept,) = simulate("classic_pair", 2, 1, 1, settings | {"theme_check": "list"}, own=own_words(store))
    words = {event.word for event in kept.events if isinstance(event, e.WordAccepted)}
    assert words and words <= set(MADE_UP)
    assert rerun(kept.events, {"theme_check": "judge"}).state.result == kept.state.result
    assert rerun(free.events, {"theme_check": "list"}).gap == "diverged"


def test_a_list_that_will_run_out_is_named(store):
    few, many = save_list(store, "seeds", "Few", KITCHEN), save_list(store, "seeds", "Many", MADE_UP)
    own = own_words(store)
    (warning,) = shortages("points", 6, checked_settings("points", 6, {"seed_list": few.id}), own)
    assert warning.startswith("“Few” has 6 Seeds, and such a game draws about ")
    assert shortages("points", 6, checked_settings("points", 6, {"seed_list": many.id}), own) == []


def test_a_script_cannot_name_a_list():
    line = '{"mode": "classic_pair", "players": ["A", "B"], "settings": {"seed_list": "x"}, "seeds": [], "rounds": []}'
    assert "gives its own Seeds" in referee_line(line)["error"]


def test_words_with_another_usual_sense_pass():
    for name, words in {"animals": "adder skate asp setter monitor", "food": "bass sole skate port shin"}.items():
        assert [word for word in words.split() if not theme(name).fits(word) or word not in theme(name).words] == []
    blocks = WordFilter().blocks
    assert [blocks(word) for word in ("assassinbug", "assassinbugs", "assassinshit")] == [False, False, True]
