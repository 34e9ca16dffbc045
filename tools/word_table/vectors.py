"""Blends the sources' vectors into the short ones that ship."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from meld_lab.words.arrays import Floats, Rows, unit

DIMENSIONS = 176
_ANSWER_PULL = 0.6


def centred(vectors: Floats, common_directions: int) -> Floats:
    """Unit vectors without their mean and first principal directions, which tell frequency more than meaning."""
    present = vectors.any(1)
    vectors = unit(vectors)
    vectors[present] -= vectors[present].mean(0)
    directions = _principal(vectors, common_directions)
    return unit(vectors - vectors @ directions @ directions.T)


def blend(spaces: list[Floats], playable: int, dimensions: int) -> Floats:
    """The spaces side by side, cut down to the directions that best tell the playable words apart."""
    joined = np.hstack(spaces)
    return unit(joined @ _principal(joined[:playable], dimensions))


def shipped(vectors: Floats, targets: Rows, shares: Floats, playable: int) -> NDArray[np.int8]:
    """Each vector moved toward those of the word's answers, shortened, and scaled to fill a byte."""
    starts = np.arange(len(targets) + 1) * targets.shape[1]
    answers = csr_array((shares.ravel(), targets.ravel(), starts), shape=(len(targets), len(targets)))
    pull = unit(answers @ vectors)
    moved = unit(vectors + _ANSWER_PULL * pull)
    short = blend([moved - moved[:playable].mean(0)], playable, DIMENSIONS)
    scaled: NDArray[np.int8] = np.round(short * 127 / np.abs(short).max(1, keepdims=True)).astype(np.int8)
    return scaled


def _principal(vectors: Floats, count: int) -> Floats:
    _, directions = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    return np.ascontiguousarray(directions[:, ::-1][:, :count], np.float32)
