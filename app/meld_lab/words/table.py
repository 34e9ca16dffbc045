"""The word table that ships in data/. `tools/word_table` writes the file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from meld_lab.paths import DATA
from meld_lab.words.arrays import Flags, Floats, Rows, unit

TABLE_FILE = DATA / "word_table.npz"
Relation = Literal["synonyms", "families", "opposites"]
LINK_STEP = 1 / 24  # Link strengths are stored as bytes, in these steps.


@dataclass(frozen=True, eq=False)
class WordTable:
    """One row a word. The first `playable` rows, commonest first, are the words that an AI seat may play."""

    words: tuple[str, ...]
    rows: dict[str, int]
    playable: int
    vectors: Floats  # Of length 1, so that a dot product is a similarity.
    frequency: Floats  # On the Zipf scale: 3 is once in a million words, 6 once in a thousand.
    popularity: Floats  # The log of how many cues call the word to mind.
    base: Rows  # The row of the uninflected word; a word's own row if it is one.
    plural: Flags
    seedlike: Flags  # A singular noun, and not a name.
    link_starts: Rows  # Row r's links are those from link_starts[r] up to link_starts[r + 1].
    link_targets: NDArray[np.uint16]
    link_strengths: NDArray[np.uint8]

    def links(self, row: int) -> tuple[Rows, Floats]:
        """The playable words that a word calls to mind, strongest first, with log-odds against an unlinked word."""
        span = slice(self.link_starts[row], self.link_starts[row + 1])
        return self.link_targets[span].astype(np.intp), self.link_strengths[span] * np.float32(LINK_STEP)

    def links_to(self, row: int) -> tuple[Rows, Floats]:
        """The words that call this one to mind, and how strongly."""
        places = np.flatnonzero(self.link_targets == row)
        sources = np.searchsorted(self.link_starts, places, side="right") - 1
        return sources, self.link_strengths[places] * np.float32(LINK_STEP)

    @cached_property
    def rare_words(self) -> frozenset[str]:
        """Real words that are too rare to have a row."""
        with np.load(TABLE_FILE) as stored:
            return frozenset(stored["rare_words"].tobytes().decode().split())


def pair_key(first: Rows, second: Rows) -> NDArray[np.int64]:
    """One number for two rows, whichever comes first."""
    keys: NDArray[np.int64] = np.minimum(first, second).astype(np.int64) << 16 | np.maximum(first, second)
    return keys


@cache
def word_table() -> WordTable:
    with np.load(TABLE_FILE) as stored:
        return table_from(stored)


@cache
def related_pairs(relation: Relation) -> NDArray[np.int64]:
    """Sorted `pair_key`s."""
    with np.load(TABLE_FILE) as stored:
        keys: NDArray[np.int64] = stored[relation].astype(np.int64)
    return keys


def table_from(stored: Mapping[str, Any]) -> WordTable:
    words = tuple(stored["words"].tobytes().decode().split())
    return WordTable(
        words=words,
        rows=dict(zip(words, range(len(words)), strict=True)),
        playable=int(stored["playable"]),
        vectors=unit(stored["vectors"].astype(np.float32)),
        frequency=stored["frequency"].astype(np.float32),
        popularity=stored["popularity"].astype(np.float32),
        base=stored["base"].astype(np.intp),
        plural=stored["plural"],
        seedlike=stored["seedlike"],
        link_starts=stored["link_starts"].astype(np.intp),
        link_targets=stored["link_targets"],
        link_strengths=stored["link_strengths"],
    )
