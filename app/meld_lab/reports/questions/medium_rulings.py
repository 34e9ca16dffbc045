"""How often does a Medium table accept answers that differ?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.findings import percent, so_far
from meld_lab.reports.report import Report, from_sql, on_page


def _finding(frame: pl.DataFrame) -> str:
    matches = frame.filter(among="Of all matches")
    if matches.is_empty():
        return f"No pair has matched yet, and the table ruled on {count(frame['out_of'][0], 'attempt')}."
    accepted, out_of, share, groups = matches.select("accepted", "out_of", "share", "groups").row(0)
    return f"{percent(share)} of matches needed the table's ruling ({accepted:,} of {out_of:,}){so_far(groups)}"


REPORTS = on_page(
    "medium",
    "The table's rulings",
    Report(
        "medium-rulings",
        "Matches that needed a ruling",
        "Answers that were not identical, but that the table ruled to mean the same: out of all Medium matches, and "
        f"out of all the differing answers that it ruled on.\n\n{INTERVALS}",
        lambda reader: shares(reader.frame("reports/medium_rulings"), ["among"], "accepted", "out_of"),
        lambda frame: share_bars(frame, "among", "accepted", "out_of", "Share accepted by the table's ruling"),
        "None of the chosen games has a finished Medium turn. Play one on the Play page, or clear the filters.",
        finding=_finding,
    ),
    Report(
        "medium-ruling-examples",
        "The latest answers ruled the same",
        "What a more forgiving referee would have to accept.",
        from_sql("reports/medium_ruling_examples"),
        empty="The table has ruled no two answers the same.",
    ),
)
