"""How often did two words almost match?"""

from functools import partial

from meld_lab.reports.charts.shares import INTERVALS, NO_PAIRS, pair_shares, share_bars
from meld_lab.reports.comparing import labelled
from meld_lab.reports.report import Report, from_sql, on_page

KINDS = ("form", "spelling", "meaning")
REPORTS = on_page(
    "near_misses",
    "Form, spelling and meaning",
    Report(
        "near-misses",
        "Near-misses",
        "Of every two words revealed together, the share that differed only in *form* (light, lights), *spelling* "
        "(colour, color) or *meaning* (sofa, couch). The referee counted none of them as a match (U-4). "
        f"Counting pairs of words lets rooms of any size be compared.\n\n{INTERVALS}",
        partial(pair_shares, hits="near_misses", total="pairs", parts=KINDS),
        lambda frame: share_bars(labelled(frame), "label", "near_misses", "pairs", "Share of pairs of words", KINDS),
        NO_PAIRS,
        splits=True,
    ),
    Report(
        "near-miss-examples",
        "The commonest near-misses",
        "The ten commonest of each kind. Form and spelling follow fixed rules; meaning comes from the word table, so "
        "read these before you trust its rate.",
        from_sql("reports/near_miss_examples"),
        empty="No two words of the chosen games were a near-miss.",
    ),
)
