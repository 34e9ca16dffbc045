import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.views import prompt_for, view
from meld_engine.words import read_phrase, read_word
from meld_lab.play.referee import ScriptedSupply
from meld_lab.words.themes import theme
from tests.support.games import Table, scripted


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (" Light ", "light"),
        ("O\u2019Clock", "o'clock"),
        ("x\u2011ray", "x-ray"),
        ("cafe\u0301", "café"),
        ("Maße", "maße"),
        ("हिन्दी", "हिन्दी"),
        ("東京", "東京"),
        ("\u0130yi", "iyi"),
        ("I\u0307yi", "iyi"),
        ("\u0131l\u0131k", "\u0131l\u0131k"),
        ("\u200f he\u00adart\ufe0f", "heart"),
        ("cafe\u200d\u0301", "café"),
        ("کتاب\u200cخانه", "کتابخانه"),
        ("col·legi", "col·legi"),
        ("\u05e6\u05f3\u05d9\u05e4\u05e1", "\u05e6\u05f3\u05d9\u05e4\u05e1"),
        *((bad, None) for bad in ["\u200b", "\u3164", "d'il·lusió", "·a"]),
        ("a" * 23 + "-bc", "a" * 23),
        ("a" * 30, "a" * 24),
        *((bad, None) for bad in ["", " ", "r2d2", "two words", "-ish", "dogs'", "rock'n'roll", "o'-b", "a_b", "🙂"]),
        *((bad, None) for bad in ["a" * 30 + "1", "\u0301a", "a-\u0301b", "x²", "a\nb"]),
    ],
)
def test_u2_valid_words(text, word):
    assert read_word(text) == word


def test_medium_answers_may_have_several_words():
    assert [read_phrase(text) for text in [" Ice  Cream", "rock 'n", "4 legs", ""]] == ["ice cream", None, None, None]


def test_u1_the_reveal_waits_for_everyone_and_the_first_word_is_final():
    table = scripted("classic_pair")
    table.do(c.Open(), c.Submit(0, "water", 1000))
    for command in (c.Reveal(), c.Submit(0, "boat", 2000)):
        with pytest.raises(IllegalMove):
            table.do(command)


@pytest.mark.parametrize("text", ["Fuck", "fuck you", "a" * 24 + "-fuck"])
def test_u3_filtered_text_is_refused_and_never_logged(text):
    table = scripted("classic_pair")
    refusal = table.do(c.Open(), c.Submit(0, text, 1000))[-1]
    assert refusal.reason == ("invalid" if " " in text else "filtered")
    assert "fuck" not in repr(table.events).lower()
    assert prompt_for(table.state, 0)


@pytest.mark.parametrize(
    ("words", "settings", "matched"),
    [
        (("Light", " light"), {}, True),
        (("\u0130yi", "iyi"), {}, True),
        (("heart\ufe0f", "heart"), {}, True),
        (("کتاب\u200cخانه", "کتاب\u200cخانه"), {}, True),
        (("light", "lights"), {}, False),
        (("sofa", "couch"), {}, False),
        (("café", "cafe"), {}, False),
        (("café", "cafe"), {"accents": "ignore"}, True),
        (("कम", "काम"), {"accents": "ignore"}, False),
    ],
)
def test_u4_matching_is_exact(words, settings, matched):
    table = scripted("classic_pair", **settings)
    table.round(*words)
    assert bool(table.state.result) == matched


def test_u5_nothing_that_a_player_types_reaches_another_before_the_reveal():
    table = scripted("classic_pair")
    table.do(c.Open(), c.Submit(0, "say boat", 500), c.Submit(0, "water", 1000))
    assert "boat" not in repr(view(table.state, 1)) and "water" not in repr(view(table.state, 1))


def test_u6_first_instinct_is_not_enforced():
    table = scripted("classic_pair")
    table.round(("water", 3600), ("water", 1))
    assert table.state.result.outcome == "matched"


def test_u7_seeds_and_revealed_words_are_used_but_voided_words_are_not():
    table = scripted("classic_pair")
    table.round("water", "boat")
    table.do(c.Open(), c.Submit(0, "sail", 1), c.Void(), c.Open())
    made = table.do(c.Submit(0, "River", 1), c.Submit(0, "boat", 2), c.Submit(0, "sail", 3), c.Submit(1, "sail", 3))
    assert [getattr(event, "reason", "accepted") for event in made] == ["repeat", "repeat", "accepted", "accepted"]


def test_u8_a5_a_word_at_the_limit_is_a_miss_and_the_last_word_stays():
    table = scripted("points", 2)
    table.round("water", "boat")
    reveal = table.round(("sail", 19.999), ("sail", 20))[0]
    assert (reveal.groups, reveal.length_ms) == ((), 20_000)
    assert table.do(c.Open())[0].references[0] == ("boat", "sail")


def test_a_retyped_slip_keeps_its_timestamp():
    table = scripted("points", 2)
    table.do(c.Open(), c.Submit(0, "watre", 1500), c.AllowRetype(0))
    assert table.do(c.Submit(0, "water", 90_000)) == [e.WordAccepted(1, 0, "water", "water", 1500)]


def test_a_pause_hides_the_prompt_and_takes_no_words():
    table = scripted("classic_pair")
    table.do(c.Open(), c.Pause())
    assert prompt_for(table.state, 0) is None
    with pytest.raises(IllegalMove, match="paused"):
        table.do(c.Submit(0, "water", 1))


@pytest.mark.parametrize(("mode", "players"), [("classic_pair", 2), ("elimination", 4), ("points", 4), ("duos", 4)])
def test_th1_th3_d8_seeds_and_words_must_fit_the_theme_in_every_mode(mode, players):
    table = Table(mode, players, theme="food")
    for lane in range(len(table.state.lanes)):
        opened = table.do(c.Open(lane))[0]
        assert opened.seed in theme("food").seeds
        assert table.do(c.Submit(min(opened.references), "stapler", 1000))[0].reason == "off_theme"


def test_th4_the_facilitator_can_overrule_the_theme_check_but_nothing_else():
    table = scripted("classic_pair", theme="food")
    table.do(c.Open(), c.Submit(0, "stapler", 1200), c.Submit(1, "river", 900))
    assert table.do(c.Overrule(0)) == [e.RefusalOverruled(1, 0), e.WordAccepted(1, 0, "stapler", "stapler", 1200)]
    with pytest.raises(IllegalMove):
        table.do(c.Overrule(1))


def test_th5_a3_seeds_are_never_used_words_and_general_ones_follow_the_themes():
    table = Table("points", 4, theme="food", ending="target")
    for _ in range(len(theme("food").seeds) + 1):
        table.round(None, None, None, None)
    opened = [event for event in table.events if isinstance(event, e.RoundOpened)]
    assert len({each.seed for each in opened}) == len(opened)
    assert [each.general_seed for each in opened] == [False] * (len(opened) - 1) + [True]


def test_running_out_of_seeds_is_an_error():
    table = Table("points", 4, ScriptedSupply(["river", "water"]))
    table.round("water", None, None, None)
    with pytest.raises(MeldError, match="another Seed"):
        table.do(c.Open())
