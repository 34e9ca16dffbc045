"""What chance alone would do to a ranking: Westfall and Young's max-T permutation test (1993)."""

import numpy as np
import polars as pl

_SHUFFLES = 200
"""With the real order as one of them."""
_MOST_CELLS = 50_000
_VARIED_BLOCKS = 0.1


def standing_out(cells: pl.DataFrame) -> pl.DataFrame:
    """For each `label`: the ratio `expected` of it, and the `chance` that some label would be as far from its own.

    `cells` has a row for each `label` in each `block` (a game), with a `total` out of a `count`. They are shuffled
    within blocks, so that like is compared with like; or across them, if a block's cells seldom differ, as when
    partners share a result. With too many cells to shuffle, the result has no rows.
    """
    cells = cells.sort("block", "label")
    names = cells["label"].unique().sort()
    if cells.height > _MOST_CELLS or len(names) < 2:
        return pl.DataFrame({"label": names.clear()}).with_columns(expected=0.0, chance=0.0)
    labels, blocks = (cells[name].rank("dense").to_numpy().astype(np.intp) - 1 for name in ("label", "block"))
    varied = cells.group_by("block").agg(varies=(pl.col("total") / pl.col("count")).n_unique() > 1)["varies"]
    order = np.random.default_rng(0).random((_SHUFFLES, cells.height))
    shuffled = np.argsort(order + (blocks if varied.sum() >= _VARIED_BLOCKS * len(varied) else 0), axis=1)
    shuffled[0] = np.arange(cells.height)
    places = (labels + len(names) * np.arange(_SHUFFLES)[:, None]).ravel()
    total, count = (np.bincount(places, cells[name].to_numpy()[shuffled].ravel()) for name in ("total", "count"))
    ratios = (total / count).reshape(_SHUFFLES, len(names))
    apart = (np.abs(ratios - ratios.mean(axis=0)) / np.maximum(ratios.std(axis=0), 1e-6)).round(6)
    chance = (apart.max(axis=1)[:, None] >= apart[0]).mean(axis=0)
    return pl.DataFrame({"label": names, "expected": ratios.mean(axis=0), "chance": chance})
