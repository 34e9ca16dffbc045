"""The finding of a table of `pair_shares`."""

import polars as pl

from meld_lab.reports.comparing import labelled
from meld_lab.stats.estimators import MIN_UNITS


def share_finding(sentence: str, hits: str, total: str, frame: pl.DataFrame) -> str:
    """`sentence` with its `{share}`: that of the one row, or the range from the lowest row to the highest."""
    rows = labelled(frame).sort("share", maintain_order=True).rows(named=True)
    sure = [row for row in rows if row["groups"] >= MIN_UNITS]
    ranked = sure or rows
    low, high = ranked[0], ranked[-1]
    caveat = "" if sure else "; too few groups have played to go by"
    if len(ranked) == 1 or low["share"] == high["share"]:
        where = f" in {low['label']}" if len(rows) > 1 else ""
        share = f"{low['share']:.1%}"
        return f"{sentence.format(share=share)}{where} ({low[hits]:,} of {low[total]:,}{caveat})."
    share = f"{low['share']:.1%} to {high['share']:.1%}"
    return f"{sentence.format(share=share)}, least in {low['label']} and most in {high['label']}{caveat}."
