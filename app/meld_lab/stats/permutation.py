"""What chance alone would do to a ranking, or to the gap between two values."""

import numpy as np
import polars as pl
import scipy

_SHUFFLES = 200
"""With the real order as one of them."""
_MOST_CELLS = 50_000
_VARIED_BLOCKS = 0.1


def standing_out(cells: pl.DataFrame) -> pl.DataFrame:
    """For each `label`: the ratio `expected` of it, and the `chance` that some label would be as far from its own.

    It is Westfall and Young's max-T permutation test (1993). `cells` has a row for each `label` in each `block`
    (a game), with a `total` out of a `count`. They are shuffled within blocks, so that like is compared with like; or
    across them, if a block's cells seldom differ, as when partners share a result. With too many cells to shuffle, the
    result has no rows.
    """
    cells = cells.sort("block", "label")
    names = cells["label"].unique().sort()
    if cells.height > _MOST_CELLS or len(names) < 2:
        return pl.DataFrame({"label": names.clear()}).with_columns(expected=0.0, chance=0.0)
    labels, blocks = (cells[name].rank("dense").to_numpy().astype(np.intp) - 1 for name in ("label", "block"))
    varied = cells.group_by("block").agg(varies=(pl.col("total") / pl.col("count")).n_unique() > 1)["varies"]
    strata = blocks if varied.sum() >= _VARIED_BLOCKS * len(varied) else np.zeros_like(blocks)
    total, count = (cells[name].to_numpy() for name in ("total", "count"))
    expected = count * (np.bincount(strata, total) / np.bincount(strata, count))[strata]
    excess, size = (total - expected) / np.sqrt(count), np.bincount(strata)  # So that long and short cells vary alike.
    excess -= (np.bincount(strata, excess) / size)[strata]

    # A label's excess over the shuffles has the mean 0, and the variance of a sample drawn without replacement.
    (label, stratum), drawn = np.unique([labels, strata], axis=1, return_counts=True)
    variances = (
        (np.bincount(strata, excess**2) / size / np.maximum(size - 1, 1))[stratum] * drawn * (size[stratum] - drawn)
    )
    spread = np.sqrt(np.maximum(np.bincount(label, variances), 1e-12))
    shuffled = np.argsort(np.random.default_rng(0).random((_SHUFFLES, cells.height)) + strata, axis=1)
    shuffled[0] = np.arange(cells.height)
    places = (labels + len(names) * np.arange(_SHUFFLES)[:, None]).ravel()
    apart = (np.abs(np.bincount(places, excess[shuffled].ravel()).reshape(_SHUFFLES, -1)) / spread).round(6)
    chance = (apart.max(axis=1)[:, None] >= apart[0]).mean(axis=0)
    ratios = np.bincount(labels, expected) / np.bincount(labels, count)
    return pl.DataFrame({"label": names, "expected": ratios, "chance": chance})


def paired_gap(cells: pl.DataFrame) -> pl.DataFrame:
    """As `standing_out`, for two labels: the `chance` of so wide a gap within blocks, by Student's paired t.

    It is 1 if the blocks' own gaps go against the gap between the labels' totals, since that is what is shown.
    """
    cells = cells.sort("block", "label")
    totals = cells.group_by("label").agg(expected=pl.sum("total") / pl.sum("count")).sort("label")
    ratios = cells.filter(pl.len().over("block") == 2).select(pl.col("total") / pl.col("count")).to_series().to_numpy()
    gaps, chance = ratios[1::2] - ratios[::2], 1.0
    if len(gaps) > 1 and gaps.mean() * (totals["expected"][1] - totals["expected"][0]) > 0:
        t = abs(gaps.mean()) / max(gaps.std(ddof=1) / np.sqrt(len(gaps)), 1e-9)
        chance = round(2 * float(scipy.special.stdtr(len(gaps) - 1, -t)), 4)
    return totals.with_columns(chance=chance)
