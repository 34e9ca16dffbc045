"""The last step of the rebuild: synonyms and word families. It needs only the built table and WordNet."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from meld_lab.words.table import WordTable, pair_key
from tools.word_table.families import families
from tools.word_table.synonyms import Pair, opposites, synonyms
from tools.word_table.wordnet import WordNet


def relations(table: WordTable, wordnet_folder: Path) -> dict[str, NDArray[np.uint32]]:
    def keys(pairs: Iterable[Pair]) -> NDArray[np.uint32]:
        rows = np.array(
            [[table.rows[word] for word in pair] for pair in pairs if all(map(table.rows.__contains__, pair))]
        )
        return np.unique(pair_key(*rows.T)).astype(np.uint32)

    wordnet = WordNet(wordnet_folder)
    return {
        "synonyms": keys(synonyms(table, wordnet)),
        "families": keys(families(table, wordnet)),
        "opposites": keys(opposites(wordnet)),
    }
