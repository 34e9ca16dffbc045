"""Reads the word vectors of spaCy's en_core_web_lg from its files, without spaCy."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from meld_engine.errors import MeldError
from meld_lab.words.arrays import Floats

_MASK = (1 << 64) - 1
_MIX = 0xC6A4A7935BD1E995


def read_vectors(folder: Path, words: Sequence[str]) -> Floats:
    """A vector for each word, or zeros where there is none. The model may be anywhere under `folder`."""
    index = next(folder.rglob("vocab/key2row"), None)
    if index is None:
        raise MeldError(f"There is no spaCy model under {folder}. Unpack en_core_web_lg there.")
    rows = msgspec.msgpack.decode(index.read_bytes(), type=dict[int, int])
    source = np.load(index.with_name("vectors"), mmap_mode="r")
    vectors = np.zeros((len(words), source.shape[1]), np.float32)
    for place, word in enumerate(words):
        row = rows.get(_key(word), rows.get(_key(word.title())))
        if row is not None:
            vectors[place] = source[row]
    return vectors


def _key(word: str) -> int:
    """spaCy's key for a string: MurmurHash64A with seed 1."""
    data = word.encode()
    state = 1 ^ (len(data) * _MIX & _MASK)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * _MIX & _MASK
            block = (block ^ block >> 47) * _MIX & _MASK
        state = (state ^ block) * _MIX & _MASK
    state = (state ^ state >> 47) * _MIX & _MASK
    return state ^ state >> 47
