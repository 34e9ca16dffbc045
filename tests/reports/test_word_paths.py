"""Word paths across games: their steps and endings, long games, and ways round the game."""

from click.testing import CliRunner

import meld_lab
from meld_engine import commands as c
from meld_lab.catalogue import report_named
from meld_lab.cli import meld
from meld_lab.reports.questions import word_steps
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled, scripted, stored
from tests.support.pages import labelled, open_page, run, text_of
from tests.support.reports import charts_of, played, played_medium, report, rows
from tests.support.sentences import said

NONSENSE = [f"q{a}{b}x z{b}{a}j" for a in "bcd" for b in "fghjk"]
"""Rounds of words that mean nothing."""


def finding(store, name, **filters):
    return report_named(name).finding(report(store, name, **filters))


def typed_up(database, *games):
    """Import games of two, each as its Rounds with a slash between the words. They are labelled g0, g1 and so on."""
    lines = [
        f"g{game},{number},{words.replace('/', ',')}"
        for game, rounds in enumerate(games)
        for number, words in enumerate(rounds, 1)
    ]
    file = database.with_suffix(".csv")
    file.write_text("\n".join(["game_id,round,word1,word2", *lines]))
    done = CliRunner().invoke(meld, ["import", str(file), "--db", str(database)])
    assert done.exit_code == 0, done.output


def test_a_step_counts_once_a_game_and_flagged_words_count(database):
    typed_up(
        database,
        ["Dog/hot", "cat/Cat"],
        ["dog/sky", "cat/sit ups", "gym/gym"],
        ["a + b/dog", "cat/sit ups", "dog/fit", "cat/cat"],  # Dog to cat twice, the second time with repeats.
        ["a + b/sun", "sit ups/sit ups"],
    )
    lab = meld_lab.Lab(database)
    assert lab.report("word-steps").to_dict(as_series=False) == {
        "word": ["dog", "a + b", "dog"],
        "next_word": ["cat", "sit ups", "sit ups"],
        "games": [3, 2, 2],
    }
    assert lab.chart("word-steps").to_dict()
    printed = CliRunner().invoke(meld, ["report", "ending-words", "--db", str(database)]).stdout
    assert printed.lstrip("\ufeff").splitlines() == ["word,games", "cat,2", "gym,1", "sit ups,1"]
    with Store(database) as store:
        assert said(finding(store, "word-steps"), "dog", "cat")[:4] == [3, "dog", "cat", 3]
        assert said(finding(store, "ending-words"), "cat") == [1, 2, 4, "cat", 2]


def test_steps_start_from_what_each_player_was_shown(store):
    for _ in range(2):
        played(store, "points", 3, "sun moon star", "sky hot sky")  # Each sees the other two's words.
        played(store, "points", 4, "fish fish boat -")
    steps = set(rows(report(store, "word-steps"), "word", "next_word"))
    from_seeds = {("river", word) for word in ("sun", "moon", "star", "fish", "boat")}
    assert steps == from_seeds | {("moon", "sky"), ("star", "sky"), ("sun", "sky"), ("sun", "hot"), ("star", "hot")}


def test_medium_steps_start_from_the_cards(store):
    for _ in range(2):
        played_medium(store, 2, "sofa couch!")
    steps = report(store, "word-steps")
    assert (steps["word"].n_unique(), set(steps["next_word"]), steps.height) == (2, {"sofa", "couch"}, 4)
    assert report(store, "ending-words").rows() == [("couch", 2), ("sofa", 2)]
    assert report(store, "near-miss-cost").is_empty()  # The table let it pass.


def test_an_ending_is_a_match_by_the_rules_of_its_mode(store):
    played(store, "triangles", 3, "sun sun moon", "sky sky sky")
    played(store, "points", 5, "cat cat dog dog cow")
    assert report(store, "ending-words")["word"].to_list() == ["cat", "dog", "sky"]
    assert said(finding(store, "ending-words")) == [3]


def test_unrevealed_and_secret_words_are_in_no_step(store):
    for _ in range(2):
        played(store, "duos", 4, "zebra zebra", "cats dog", "cat hound")
        table = scripted("classic_pair", enrolled(store, 2))
        table.do(c.Open(), c.Submit(0, "secret", 500), c.Void(), c.End())
        stored(store, table)
    for name in ("word-steps", "ending-words", "dodged-repeats", "echoes", "pair-closeness", "near-miss-cost"):
        assert report(store, name).is_empty(), name
    assert "zebra" not in charts_of(open_page(store, "word_paths", word="zebra"))


def test_a_word_is_followed_to_its_games(store):
    game = played(store, "classic_pair", 2, "dog boat", "cat pet")
    played(store, "classic_pair", 2, "dog fish", "cat cat")
    page = open_page(store, "word_paths")
    assert "dog → cat: 2 games" in charts_of(page)
    run(labelled(page.selectbox, "Follow a word").set_value("dog"))
    assert "“dog” most often led to cat (2 games), and followed only river (2 games)." in text_of(page)
    assert "dog → pet: 1 game" in charts_of(page) and "dog" in page.query_params["word"]
    assert page.dataframe[0].value[["game_id", "led_to"]].values.tolist()[1] == [f"games?game={game.id}", "cat, pet"]
    assert "“river” most often led to dog (2 games)." in text_of(open_page(store, "word_paths", word=" RIVER"))
    assert "Check the spelling" in text_of(open_page(store, "word_paths", word="**'; --"))
    with Reader.of(store, Filters()) as reader:
        ending = word_steps.steps_of("pet")
        assert ending.chart(ending.data(reader)).to_dict()


def test_long_games_beside_quick_ones(database):
    slow = [words.replace(" ", "/") for words in NONSENSE[:9]]
    long = ["goose/stew", "geese/algebra", *slow, "sun/sun"]
    quick = ["sofa/dog", "puppy/couch", "hot/cold", "warm/warm"]
    typed_up(database, *[long] * 30, *[quick] * 30, ["cat/volcano"])
    with Store(database) as store:
        traits = report(store, "long-games").filter(trait="dodged")
        assert rows(traits, "pace", "rounds", "out_of", "runs") == [("long", 30, 330, 30), ("quick", 0, 90, 30)]
        assert said(finding(store, "long-games"), "crossed") == [0, "crossed", 50]
        assert rows(report(store, "match-by-round"), "from_round", "matched", "rounds") == [
            (1, 0, 61),
            (2, 0, 60),
            (3, 30, 150),
            (6, 0, 150),
            (11, 30, 60),
        ]
        after = rows(report(store, "match-after"), "after", "matched", "rounds")
        assert after == [("close", 30, 30), ("crossed", 0, 30), ("far", 0, 90)]  # Unknown words are neither.
        assert said(finding(store, "match-after"), "close", "far", "crossed")[-6:] == [
            100,
            "close",
            0,
            "far",
            0,
            "crossed",
        ]
        closing = report(store, "closing-in").filter(pace="quick")
        assert closing["rounds_before"].to_list() == [0, 1, 2, 3]
        assert closing["distance"][0] == 0 < closing["distance"][1] < 0.4 < closing["distance"][2]
        assert finding(store, "closing-in").startswith("In Classic Pair, players close in")


def test_modes_are_shown_one_at_a_time_and_few_games_are_not_trusted(store):
    played(store, "classic_pair", 2, "sun algebra", "sky sky")
    played(store, "triangles", 3, *(f"{words} w{words[:4]}" for words in NONSENSE[:11]))
    played(store, "triangles", 3, "sun sun moon")
    page = open_page(store, "word_paths", view="Why some games drag")
    modes = next(each for each in page.selectbox if each.label == "Mode shown")
    assert modes.options == ["Triangles", "Classic Pair"]
    assert "1 game went past Round 10, and there is no quick one" in text_of(page)
    assert "with 1 group getting that far, the gap may be chance" in text_of(page)
    run(modes.set_value("classic_pair"))
    assert "no game has gone past Round 10 yet" in text_of(page) and "too few to compare" in text_of(page)


def test_rehearsed_openings_and_dodged_repeats(database):
    games = [["bumble/flour", "bee/bee"], ["pen/bumble", "bee/bee"], *[["bumble/bumble"]] * 2, ["hot/dog", "bun/bun"]]
    typed_up(database, *games, ["goose/dry", "geese/off", "drying/offs", "goose/corn", "corner/pen"])
    with Store(database) as store:
        assert said(finding(store, "rehearsed-openings"), "bee", "bumble") == [4, 5, "bumble", "bee", 2, "bumble", 2]
        assert rows(report(store, "dodged-repeats"), "which", "plurals", "other_forms", "examples") == [
            ("g5", 2, 1, "goose → geese, dry → drying, off → offs")
        ]


def test_a_dodge_needs_a_word_that_was_used_up_for_those_players(store):
    played(store, "classic_pair", 2, "tree trees", "rivers oak")  # The Seed was river.
    played_medium(store, 2, "cat cat", "cats cats")  # Each turn starts afresh.
    assert report(store, "dodged-repeats")["examples"].to_list() == ["river → rivers"]
