"""The parts of the rebuild that need none of its downloads."""

from pathlib import Path

import msgspec
import numpy as np
import pytest

from meld_engine.errors import MeldError
from tools.word_table import ranker
from tools.word_table.spacy_vectors import read_vectors
from tools.word_table.wordnet import WordNet


def test_wordnet_gives_relations_and_base_forms(tmp_path: Path) -> None:
    files = {
        name: "" for part in ("noun", "verb", "adj", "adv") for name in (f"data.{part}", f"index.{part}", f"{part}.exc")
    }
    files |= {
        "data.noun": "  1 A licence line\n"
        "00000001 03 n 02 man 0 adult_male 0 001 ! 00000002 n 0101 | a grown male\n"
        "00000002 03 n 02 woman 0 Eve 0 000 | a grown female\n",
        "index.noun": "man n 1 1 ! 1 1 00000001\nwoman n 1 0 1 0 00000002\neve n 1 0 1 0 00000002\n",
        "noun.exc": "men man\n",
        "cntlist.rev": "man%1:18:00:: 1 7\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    wordnet = WordNet(tmp_path)
    assert list(wordnet.related("man", {"!"}, 1)) == ["woman"]
    assert [list(wordnet.bases(word)) for word in ("men", "women", "man")] == [[("man", "n")], [("woman", "n")], []]
    assert (wordnet.is_common("woman"), wordnet.is_common("eve"), wordnet.uses["man", "n"]) == (True, False, 7)


def test_spacy_vectors_are_found_by_their_hash(tmp_path: Path) -> None:
    with pytest.raises(MeldError, match="no spaCy model"):
        read_vectors(tmp_path, ["coffee"])
    (tmp_path / "vocab").mkdir()
    (tmp_path / "vocab/key2row").write_bytes(msgspec.msgpack.encode({3197928453018144401: 1}))
    with (tmp_path / "vocab/vectors").open("wb") as file:
        np.save(file, np.array([[1, 2], [3, 4]], np.float32))
    assert read_vectors(tmp_path, ["coffee", "tea"]).tolist() == [[3, 4], [0, 0]]


def test_the_ranker_learns_which_signal_matters() -> None:
    signals = np.random.default_rng(0).normal(size=(400, 6, 3)).astype(np.float32)
    answers = signals[:, :, 1].argmax(1)
    model = ranker.train(signals[:300], np.eye(6, dtype=np.float32)[answers[:300]])
    assert (model.shares(signals[300:]).argmax(1) == answers[300:]).mean() > 0.9
