"""Array types and two small operations that the word modules share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]


def unit(vectors: Floats) -> Floats:
    """The vectors scaled to length 1. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, np.float32(1e-9))[..., None]
    return scaled


def best(scores: Floats, count: int) -> Rows:
    """The places of the highest scores, highest first."""
    if len(scores) <= 8 * count:
        return np.argsort(-scores)[:count]
    places = np.argpartition(-scores, count)[:count]
    return places[np.argsort(-scores[places])]
