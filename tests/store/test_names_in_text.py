"""Erasure and pseudonyms take names out of texts, and harm nothing else."""

import duckdb
import pytest

from meld_engine.errors import MeldError
from meld_lab.store import feedback, housekeeping, roster
from meld_lab.store.backups import back_up
from meld_lab.store.free_text import with_pseudonyms
from meld_lab.store.names import erased_name, pseudonym
from tests.support.exchange import all_tables, import_content
from tests.support.games import enrolled

NAMES = ["Will", "May", "Jo Smith", "Renée", "Sam O’Neil", "Priya", "Al", "Ana Ruiz", "Ana Lopez", "Mark", "Müller"]
NAMES += ["李明", "=1+1", "Anne-Marie van Dam", "John"]


def hidden(text, label=False):
    """The text with each pseudonym written as <the name's first two letters>."""
    text = with_pseudonyms((name, name) for name in NAMES)(text, label)
    for name in NAMES:
        text = text.replace(pseudonym(name), f"<{name[:2]}>")
    return text


@pytest.mark.parametrize(
    "text",
    [
        "A banana, a sample, Alan's van, and also marketing",
        "Player 3FA9C2 and Erased 5A1C87",
    ],
)
def test_other_words_stay(text):
    assert hidden(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Will will win, said May.", "<Wi> <Wi> win, said <Ma>."),
        ("mark was bored", "<Ma> was bored"),
        ("will's turn; ask @will or will2", "<Wi>'s turn; ask @<Wi> or <Wi> 2"),
        ("Jo, jo  smith and SMITH", "<Jo>, <Jo> and <Jo>"),
        ("Renee, RENÉE and Rene\u0301e, Re\u200bnee", "<Re>, <Re> and <Re>, <Re>"),
        ("Sam O'Neil, sam oneil, O`Neil and Neil", "<Sa>, <Sa>, <Sa> and <Sa>"),
        ("Mueller or Muller", "<Mü> or <Mü>"),
        ("john lost priyas pen", "<Jo> lost <Pr> s pen"),
        ("AL, al's pal Alan; 是李明的 a=1+1", "<Al>, <Al>'s pal Alan; 是<李明>的 a<=1>"),
        ("ana  ruiz, Lopez, and Ana", "<An>, <An>, and [a name]"),
        ("Marie and anne-marie", "<An> and <An>"),
    ],
)
def test_names_in_sentences_go(text, expected):
    assert hidden(text) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Priya2", "<Pr> 2"),
        ("will v may 1", "<Wi> v <Ma> 1"),
        ("PriyaSam_01", "<Pr> <Sa>_01"),
        ("sam_oneil-priya", "<Sa>-<Pr>"),
        ("SAMONEIL", "<Sa>"),
        ("teampriya", "team<Pr>"),
        ("jovsal", "<Jo> vs<Al>"),
        ("sample 7", "sample 7"),
    ],
)
def test_names_in_labels_go_however_they_are_joined(label, expected):
    assert hidden(label, label=True) == expected


def test_an_export_with_pseudonyms_holds_no_part_of_a_name_past_or_present(store):
    rows = ["Sam O'Neil 1,1,Sam O’Neil,sun,3", "Sam O'Neil 1,1,Priya,sun,4", "Priya2,1,Priya,a,3", "Priya2,1,Will,a,3"]
    import_content(store, "\n".join(["game_id,round,player,word,seconds", *rows]))
    (zebulon,) = enrolled(store, ["Zebulon"])
    feedback.add_note(store, "Ask Zebulon", roster.current_playtest(store).id)
    housekeeping.rename_player(store, zebulon, "Quixwell")
    tables = all_tables(store, pseudonyms=True, with_text=True)
    assert tables["notes"][0]["text"] == f"Ask {pseudonym(zebulon)}"
    cells = str([list(row.values()) for rows in tables.values() for row in rows]).lower()
    assert not [part for part in ("sam ", "neil", "priya", "zebulon", "quixwell") if part in cells]


@pytest.mark.parametrize(
    ("name", "text", "proposal", "sure"),
    [
        ("Will", "We will try a shorter timer", "We X try a shorter timer", False),
        ("Will", "Will will be late", "X will be late", True),
        ("Ana Ruiz", "Ana Lopez was quick", "X Lopez was quick", False),
        ("Jo Smith", "Jo was quick", "X was quick", True),
        ("Renée", "Renee was quick", "X was quick", True),
    ],
)
def test_erasure_proposes_each_change_and_makes_only_the_sure_ones_unasked(store, name, text, proposal, sure):
    (player,), playtest = enrolled(store, [name]), roster.current_playtest(store).id
    proposal = proposal.replace("X", erased_name(player))
    feedback.add_note(store, text, playtest)
    assert [(each.text, each.proposal, each.sure) for each in housekeeping.texts_naming(store, player)] == [
        (text, proposal, sure)
    ]
    housekeeping.erase_player(store, player)
    assert feedback.notes(store, playtest)[0].text == (proposal if sure else text)


def test_erasure_writes_what_was_confirmed_here_and_in_backups(store):
    (ruiz, _), playtest = enrolled(store, ["Ana Ruiz", "Ana Lopez"]), roster.current_playtest(store).id
    for text in ("Ana Lopez won", "Ana lost", "Ruiz left"):
        feedback.add_note(store, text, playtest)
    roster.rename_playtest(store, playtest, "At Ruiz's")
    backup = back_up(store)
    roster.rename_playtest(store, playtest, "Friday")
    reviewed = {each.text: each.sure for each in housekeeping.texts_naming(store, ruiz)}
    assert reviewed == {"Ruiz left": True, "At Ruiz's": True, "Ana lost": False}
    confirmed = {"Ruiz left": "Ruiz left", "Ana lost": "Someone lost"}
    with pytest.raises(MeldError, match="review again"):
        housekeeping.erase_player(store, ruiz, confirmed)
    with pytest.raises(MeldError, match="must have 1 to"):
        housekeeping.erase_player(store, ruiz, confirmed | {"At Ruiz's": " "})
    assert roster.names_of(store, [ruiz]) == ["Ana Ruiz"]
    housekeeping.erase_player(store, ruiz, confirmed | {"At Ruiz's": "At home"})
    notes = {"Ana Lopez won", "Someone lost", "Ruiz left"}
    assert {note.text for note in feedback.notes(store, playtest)} == notes
    with duckdb.connect(backup, read_only=True) as copy:
        texts = copy.execute("SELECT text FROM notes UNION SELECT name FROM playtests").fetchall()
    assert {text for (text,) in texts} == notes | {"At home"}
