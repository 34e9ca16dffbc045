"""How likely are two given players to match?"""

from dataclasses import replace
from functools import partial

import polars as pl

from meld_engine.variant import Variant
from meld_lab.reports.charts.shares import INTERVALS, NO_PAIRS, pair_shares, share_bars, share_finding
from meld_lab.reports.comparing import labelled, split_of
from meld_lab.reports.report import Report, on_page


def _finding(frame: pl.DataFrame) -> str:
    return share_finding(frame, "the chance that two given players match is", "matched", "pairs", "pair")


def _proposal_finding(frame: pl.DataFrame) -> str:
    """The proposal with most play, beside the game that it varies if that has been played."""
    by_play = frame.group_by("mode").agg(pl.sum("pairs")).sort(-pl.col("pairs"), "mode")["mode"]
    names = {Variant.named(name): name for name in by_play}
    shown = [variant for variant in names if variant.proposal]
    if shown and not split_of(frame).column:
        proposal = max(shown, key=lambda variant: variant.without_proposals in names)
        shown = [each for each in (proposal, proposal.without_proposals) if each in names]
    return _finding(frame.filter(pl.col("mode").is_in([names[each] for each in shown or names])))


_REPORT = Report(
    "pair-matches",
    "The chance that a given pair matches",
    "Of every two words revealed together, the share that were the same. A big room has more matches just because it "
    f"has more pairs; this measure takes that out. In Duos and Medium only partners reveal together.\n\n{INTERVALS}",
    partial(pair_shares, hits="matched", total="pairs"),
    lambda frame: share_bars(labelled(frame), "label", "matched", "pairs", "Share of pairs of words"),
    NO_PAIRS,
    finding=_finding,
    splits=True,
)
# The last of a name is the one that commands and notebooks get.
REPORTS = on_page("proposals", "Beside the written rules", replace(_REPORT, finding=_proposal_finding))
REPORTS += on_page("near_misses", "Chance of a match", _REPORT)
