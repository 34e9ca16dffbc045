"""How likely are two given players to match?"""

from functools import partial

from meld_lab.reports.charts.shares import INTERVALS, NO_PAIRS, pair_shares, share_bars, share_finding
from meld_lab.reports.comparing import labelled
from meld_lab.reports.report import Report, on_page

_REPORT = Report(
    "pair-matches",
    "The chance that a given pair matches",
    "Of every two words revealed together, the share that were the same. A big room has more matches just because it "
    f"has more pairs; this measure takes that out. In Duos and Medium only partners reveal together.\n\n{INTERVALS}",
    partial(pair_shares, hits="matched", total="pairs"),
    lambda frame: share_bars(labelled(frame), "label", "matched", "pairs", "Share of pairs of words"),
    NO_PAIRS,
    finding=lambda frame: share_finding(
        frame, "the chance that two given players match is", "matched", "pairs", "pair"
    ),
    splits=True,
)
REPORTS = on_page("near_misses", "Chance of a match", _REPORT)
REPORTS += on_page("proposals", "Beside the written rules", _REPORT)
