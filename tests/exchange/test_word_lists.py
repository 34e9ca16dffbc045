"""Lists of words: read as people paste and save them, checked, merged, taken back, and rid of names."""

import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange import word_files
from meld_lab.store import erasure, experiments, presets
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.word_filter import change_filter, filter_changes, word_filter
from meld_lab.store.word_lists import delete_list, mark, own_words, save_list
from meld_lab.words.own import MOST_WORDS
from tests.support.app import meld
from tests.support.exchange import all_tables, as_workbook, exported, import_content, rows
from tests.support.games import enrolled
from tests.support.lab import Lab

WORDS = ["café", "seed", "oven"]
LONGEST = ["zzzzzzz" + "".join(chr(97 + n // 26**place % 26) for place in range(3)) for n in range(MOST_WORDS + 1)]


@pytest.fixture
def other(tmp_path):
    with Store(tmp_path / "other.duckdb") as store:
        yield store


@pytest.mark.parametrize(
    "text",
    ["café, seed,oven,", "café\r\n\r\nseed\roven", "café seed oven", '1. café\n- seed\t"oven"', "café;seed|oven"],
)
def test_pasted_words(text):
    assert word_files.typed(text) == WORDS


@pytest.mark.parametrize(
    "content",
    [
        "café\nseed\noven\n".encode("utf-16"),
        "café;seed;oven".encode("cp1252"),
        "My best Seeds;\n\nScore;Word\n4;café\n;\n5;seed\n3;oven\n".encode(),
        word_files.as_csv(WORDS),
    ],
)
def test_saved_files(content):
    assert word_files.read_file(content).entries == WORDS


def test_a_workbook_is_read_and_other_files_are_refused():
    assert word_files.read_file(as_workbook([["Seeds"], *([word] for word in WORDS)])).entries == WORDS
    for content in (
        b"\x89PNG\r\n\x1a\n\0\0",
        b"PK\x03\x04cut",
        b"word,score\nov\0en,4\nwhisk,3\npan,2\n",
        b"\n\n",
        b"word\n" * 300_000,
    ):
        with pytest.raises(MeldError):
            word_files.read_file(content)


def test_a_refusal_names_the_words_or_the_limit(store):
    with pytest.raises(MeldError, match=r"“ice cream”, “r2d2”, “x{25}” cannot be played.* refuses “shit”"):
        save_list(store, "seeds", "Bad", ["oven", "ice cream", "r2d2", "x" * 25, "shit"])
    with pytest.raises(MeldError, match="at most 2,000 words and 20,000 letters, and this has 2,001"):
        save_list(store, "seeds", "Long", LONGEST)
    assert own_words(store).rows == ()


def test_a_list_is_not_overwritten_unseen_or_taken_from_under_a_preset(store):
    first = save_list(store, "seeds", "Kitchen", ["Oven", "oven", "whisk"])
    assert first.words == ("oven", "whisk")
    with pytest.raises(MeldError, match="already"):
        save_list(store, "seeds", "KITCHEN", WORDS)
    second = save_list(store, "seeds", "Galley", WORDS, first)
    with pytest.raises(MeldError, match="Another window"):
        save_list(store, "seeds", "Kitchen", ["pan"], first)
    presets.save_preset(store, "points", "Mine", {"seed_list": first.id})
    with pytest.raises(MeldError, match="“Galley” is used by “Mine”"):
        delete_list(store, second)


def test_a_merge_keeps_both_laptops_words_and_can_be_taken_back(store, other):
    theirs = save_list(other, "seeds", "Kitchen", WORDS)
    mark(other, "retired", ["cat"])
    save_list(store, "seeds", "Kitchen", ["pan"])
    mark(store, "retired", ["dog"])
    before = own_words(store)
    assert "1 new word list, 1 newly retired Seed" in import_content(store, exported(other))["summary"]
    assert sorted(own_words(store).words("retired")) == ["cat", "dog"]
    assert sorted(own_words(store).titles("seeds").values()) == ["Kitchen", "Kitchen (2)"]
    save_list(other, "seeds", "Kitchen", ["pot"], theirs)
    (conflict,) = import_content(store, exported(other))["conflicts"]
    assert conflict == 'The word list "Kitchen (2)" differs in the file. The one here is kept.'
    undo_import(store)
    assert own_words(store) == before


def test_a_game_with_the_longest_list_travels_in_a_workbook(store, other):
    Lab(store).start("points", 4, seed_list=save_list(store, "seeds", "Long", LONGEST[:-1]).id)
    import_content(other, exported(store, "xlsx"))
    query = "SELECT payload FROM events WHERE type = 'list_chosen'"
    assert rows(other, query) == rows(store, query) != []
    assert own_words(other) == own_words(store)


def test_a_name_in_a_title_is_hidden_and_erased(store):
    (priya,) = enrolled(store, ["Priya"])
    chosen = save_list(store, "seeds", "Priya's picks", WORDS)
    Lab(store).start("points", 4, seed_list=chosen.id)
    assert "Priya" not in str(all_tables(store, pseudonyms=True))
    erasure.erase(store, [priya])
    assert "Priya" not in str(all_tables(store))
    assert own_words(store).find("seeds", chosen.id).words == chosen.words


def test_meld_simulate_takes_a_list_by_its_name(tmp_path):
    with Store(database := tmp_path / "lab.duckdb") as store:
        save_list(store, "seeds", "My Seeds", ["whisk"])
    meld(
        database, "simulate", "--mode", "classic_pair", "--players", "2", "--games", "2", "--set", "seed_list=my seeds"
    )
    with Store(database) as store:
        assert rows(store, "SELECT DISTINCT seed FROM fact_rounds WHERE seed NOTNULL") == [("whisk",)]


@pytest.mark.parametrize("kind", ["seeds", "theme"])
def test_a_running_comparisons_list_cannot_be_edited(store, kind):
    kitchen = save_list(store, kind, "Kitchen", WORDS)
    using = {"seed_list": kitchen.id} if kind == "seeds" else {"theme": "kitchen"}
    arms = (presets.save_preset(store, "points", name, settings) for name, settings in (("Own", using), ("Plain", {})))
    running = experiments.start_experiment(store, *arms)
    with pytest.raises(MeldError, match="running A/B"):
        save_list(store, kind, "Kitchen", ["spoon"], kitchen)
    save_list(store, kind, "Kitchen 2", ["spoon"])
    assert own_words(store).find(kind, "Kitchen").words == tuple(WORDS)
    experiments.set_running(store, running, False)
    experiments.set_running(store, running, True)
    experiments.set_running(store, running, False)
    assert save_list(store, kind, "Kitchen", ["spoon"], kitchen).words == ("spoon",)
    with pytest.raises(MeldError, match="has changed since"):
        experiments.set_running(store, running, True)


def test_the_filter_takes_only_so_many_words(store):
    change_filter(store, LONGEST[:2000], [])
    with pytest.raises(MeldError, match="at most 2,000"):
        change_filter(store, LONGEST, [])
    assert len(filter_changes(store)[0]) == 2000 and word_filter(store).blocks(LONGEST[1999])
