"""The Reveal that ends a game does not announce another Round."""

from meld_engine import commands as c
from meld_lab.reports.game.story import read_story
from meld_lab.store.reader import EVERYTHING, Reader


def reveal(lab, game, *words):
    game.do(c.Open(), *(c.Submit(seat, word, 1000) for seat, word in enumerate(words)), c.Reveal())
    return lab.laptop.text


def test_the_last_reveal_looks_no_further_on_screen_in_the_log_or_on_the_games_page(lab):
    chain = lab.start("classic_pair", 2, chain_reaction=True, chain_rounds=2)
    assert "Bridge these words" in reveal(lab, chain, "ones", "twos")
    assert "Bridge" not in reveal(lab, chain, "threes", "fours").split("How to play")[0]
    assert chain.state.history[-1].reveal.why == ("No match.",)
    ended = lab.start("classic_pair", 2)
    reveal(lab, ended, "ones", "twos"), reveal(lab, ended, "threes", "fours")
    ended.do(c.End())
    with Reader.of(lab.store, EVERYTHING) as reader:
        stories = [read_story(reader, game.row.id) for game in (chain, ended)]
    assert [["Bridge" in story.why(story.step(n)) for n in (1, 2)] for story in stories] == [[True, False]] * 2


def test_a_leg_does_not_go_on_after_the_buzzer(lab):
    game = lab.start("duos", 4, game_minutes=1, round_seconds=120, buzzer="finish")
    for lane, words in ((1, ["sames", "sames"]), (0, ["ones", "twos"])):
        game.do(c.Open(lane), *(c.Submit(2 * lane + n, word, 61_000) for n, word in enumerate(words)), c.Reveal(lane))
    assert game.state.result and "No match for Ana and Bo. See the result" in lab.laptop.text
