import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.steps import next_step
from meld_lab.words.seeds import medium_sets
from tests.support.games import Table
from tests.support.sentences import said


def play_cards(table):
    """Returns who played them."""
    seats = []
    while (step := next_step(table.state)).kind == "card":
        seats.append(step.seats[0])
        table.do(c.PlayCard(seats[-1], table.state.cards.hands[seats[-1]][0]))
    return tuple(seats)


def all_turns(players, twist):
    """Every turn matched at once. Returns the table, and who played the cards of each turn."""
    table, order = Table("medium", players, twist=twist), []
    while not table.state.result:
        assert {len(hand) for hand in table.state.cards.hands.values()} == {6}
        order.append(play_cards(table))
        table.round("same thing", "Same  Thing")
    return table, order


CIRCUIT = [(1, 0), (2, 1), (3, 2), (0, 3)]


@pytest.mark.parametrize(
    ("players", "twist", "order", "scores", "places"),
    [
        (4, "none", CIRCUIT * 3, (9, 9, 9, 9), (1, 1, 1, 1)),
        (4, "written_reveal", CIRCUIT * 3, (9, 9, 9, 9), (1, 1, 1, 1)),
        (4, "one_circuit", CIRCUIT, (3, 3, 3, 3), (1, 1, 1, 1)),
        (4, "random_opening", [(0,), (1,), (2,), (3,)] * 3, (9, 9, 9, 9), (1, 1, 1, 1)),
        (4, "cooperative", CIRCUIT * 3, (9, 9, 9, 9), ()),
        (4, "fixed_partners", [(1, 0), (3, 2), (0, 1), (2, 3), (1, 0), (3, 2)], (9, 9), (1, 1)),
        (2, "none", [(1, 0), (0, 1)] * 3, (18,), ()),
    ],
)
def test_each_twists_turn_order_and_scoring(players, twist, order, scores, places):
    table, played = all_turns(players, twist)
    assert (played, table.state.result.scores, table.state.result.places) == (order, scores, places)


def test_a_cooperative_total_is_out_of_nine_a_player():
    assert said(all_turns(3, "cooperative")[0].state.result.why) == [27, 27]


@pytest.mark.parametrize("twist", ["none", "random_opening"])
def test_an_empty_deck_is_refilled_from_the_discards_and_no_card_is_lost(twist):
    table, _ = all_turns(2, twist)
    cards = table.state.cards
    assert sum(isinstance(event, e.DeckShuffled) for event in table.events) == 2
    assert sorted([*cards.deck, *cards.discards, *cards.hands[0], *cards.hands[1]]) == sorted(medium_sets()[0])


def test_attempts_are_worth_3_2_1_by_match_or_by_ruling_and_a_pass_or_three_misses_nothing():
    table = Table("medium", 4, twist="one_circuit")
    play_cards(table)
    table.round("aa", "bb")
    table.do(c.Rule(False))
    table.round("cc", "cc")
    play_cards(table)
    for words, same in ((("aa", "bb"), False), (("cc", "dd"), False), (("sofa bed", "couch bed"), True)):
        table.round(*words)
        table.do(c.Rule(same))
    play_cards(table)
    table.round("aa", None)
    play_cards(table)
    for words in (("aa", "bb"), ("cc", "dd"), ("ee", "ff")):
        table.round(*words)
        table.do(c.Rule(False))
    assert (table.state.result.scores, table.state.result.places) == ((2, 1, 0, 0), (1, 2, 3, 3))


def test_the_answers_become_the_clues_and_nothing_from_the_turn_can_be_said_again():
    table = Table("medium", 3)
    play_cards(table)
    card = table.state.cards.table[0]
    table.round("thunder clap", "drum")
    assert table.do(c.Rule(False), c.Open())[-1].references[0] == ("drum", "thunder clap")
    made = table.do(*(c.Submit(0, text, None) for text in (card, "Drum", "snare drum", "drumstick")))
    assert [getattr(event, "reason", "accepted") for event in made] == ["repeat", "repeat", "repeat", "accepted"]


def test_only_the_right_player_can_play_and_only_their_own_card():
    table = Table("medium", 3)
    hands = table.state.cards.hands
    for command in (c.PlayCard(0, hands[0][0]), c.PlayCard(1, hands[0][0]), c.Open(), c.Rule(True)):
        with pytest.raises(IllegalMove):
            table.do(command)


def test_fixed_partners_need_an_even_table():
    with pytest.raises(MeldError, match="4, 6 or 8"):
        Table("medium", 5, twist="fixed_partners")


@pytest.mark.parametrize(
    ("one", "other"), [("Apollo 13", "apollo  13"), ("fish & chips", "Fish and chips"), ("AC/DC", "ac/dc"), ("7", "7")]
)
def test_whatever_can_be_said_is_an_answer(one, other):
    table = Table("medium", 2)
    play_cards(table)
    table.round(one, other)
    assert table.state.scores == (3,)


def test_signs_hide_neither_a_clue_nor_a_filtered_word_and_are_no_answer_alone():
    table = Table("medium", 2)
    play_cards(table)
    table.do(c.Open())
    for text in (f"{table.state.cards.table[0]}!", "oh, shit!", "& ?", "a\x00b"):
        table.do(c.Submit(0, text, None))
    refusals = [event.reason for event in table.events if isinstance(event, e.WordRefused)]
    assert refusals == ["repeat", "filtered", "invalid", "invalid"]
