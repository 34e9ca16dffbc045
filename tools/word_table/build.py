"""Puts the table together, in the form that `meld_lab.words.table` reads."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from meld_lab.words.arrays import Floats, Rows, unit
from meld_lab.words.seeds import general_seeds
from meld_lab.words.table import LINK_STEP
from tools.word_table import grammar, mpnet, signals, vectors, vocabulary
from tools.word_table.links import Evidence, find_links
from tools.word_table.spacy_vectors import read_vectors
from tools.word_table.wordnet import WordNet

_PLAYABLE_LINKS, _OTHER_LINKS = 72, 20
_UNLINKED_SHARE = 3e-4  # The share of answers at which a link's strength is 0.
_WORKING_DIMENSIONS = 512


def build(wordnet_folder: Path, spacy_folder: Path, cache: Path) -> dict[str, Any]:
    wordnet = WordNet(wordnet_folder)
    real = vocabulary.real_words(wordnet)
    words = vocabulary.table_words(wordnet, real)

    click.echo(f"Embedding {len(words):,} words", err=True)
    spaces = [vectors.centred(read_vectors(spacy_folder, words), 2), vectors.centred(mpnet.embed(words, cache), 0)]
    joined = unit(np.hstack(spaces))
    base, plurals = grammar.base_forms(words, joined, wordnet)

    everyday = {word for word in words if grammar.is_everyday(word, base.get(word, word), wordnet)}
    listed = vocabulary.listed_words()
    playable = (everyday | listed).intersection(words) - grammar.crude_words(words, wordnet)
    order = sorted(range(len(words)), key=lambda row: words[row] not in playable)
    words, spaces = [words[row] for row in order], [space[order] for space in spaces]
    rows = {word: row for row, word in enumerate(words)}
    bases = np.array([rows[base.get(word, word)] for word in words])
    plural = np.array([word in plurals for word in words])
    noun = np.array([grammar.is_noun(word, wordnet) for word in words])
    frequency = np.array([vocabulary.frequency(word) for word in words], np.float32)

    click.echo(f"Linking them to {len(playable):,} playable words", err=True)
    blend = vectors.blend(spaces, len(playable), _WORKING_DIMENSIONS)
    evidence = Evidence(
        playable=len(playable),
        spaces=[*spaces, blend],
        frequency=frequency,
        base=bases,
        plural=plural.astype(np.float32),
        noun=noun.astype(np.float32),
        listed=signals.listed_answers(rows),
        lexical=signals.lexical_signals(rows, base, wordnet),
    )
    targets, shares = find_links(evidence)
    mentions = np.bincount(targets[: len(playable)].ravel(), shares[: len(playable)].ravel(), len(words))
    seeds = set(general_seeds()).union(word for word in listed if grammar.is_noun(word, wordnet))
    seedlike = np.array([word in seeds or grammar.is_plain_noun(word, wordnet) for word in words])
    return {
        "words": _text(words),
        "rare_words": _text(sorted(real.difference(words))),
        "playable": len(playable),
        "vectors": vectors.shipped(blend, targets, shares, len(playable)),
        "frequency": frequency.astype(np.float16),
        "popularity": np.log(mentions + 0.02).astype(np.float16),
        "base": bases.astype(np.uint16),
        "plural": plural,
        "seedlike": seedlike & (bases == np.arange(len(words))),
        **_packed_links(targets, shares, len(playable)),
    }


def _packed_links(targets: Rows, shares: Floats, playable: int) -> dict[str, NDArray[Any]]:
    counts = np.where(np.arange(len(targets)) < playable, _PLAYABLE_LINKS, _OTHER_LINKS)
    kept = np.arange(targets.shape[1]) < counts[:, None]
    return {
        "link_starts": np.concatenate([[0], counts.cumsum()]).astype(np.uint32),
        "link_targets": targets[kept].astype(np.uint16),
        "link_strengths": np.round(np.log1p(shares[kept] / _UNLINKED_SHARE) / LINK_STEP).astype(np.uint8),
    }


def _text(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(words).encode(), np.uint8)
