"""Which Seeds are too easy, and which are dead?"""

import polars as pl

from meld_lab.reports.charts.intervals import audit_finding, estimates, interval_chart
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_PAIRS = Measure("Chance that a given pair matches", "share", "group", "pair")
_SEEDS_AT_EACH_END = 10


def _seeds(reader: Reader) -> pl.DataFrame:
    rows = reader.frame("audits/seeds", each=_SEEDS_AT_EACH_END, min_units=MIN_UNITS)
    tested = rows["tested"][0] if rows.height else None
    found = estimates(rows, ["seed"], _PAIRS, ("dead", "too easy"), margin=2, tested=tested)
    return found.sort("estimate", "seed", descending=[True, False])


REPORTS = on_page(
    "audits",
    "Seeds",
    Report(
        "audit-seeds",
        "Seeds that are too easy or dead",
        "The ten Seeds at each end, by the chance that a given pair matches straight from them, without Odd One Out. "
        "The line is the 95% interval, by group, and the upright tick the average. A Seed is marked ▲ if it is clearly "
        "over twice or under half the average, after allowing for how many Seeds were looked at.",
        _seeds,
        lambda frame: interval_chart(frame, pl.col("seed"), _PAIRS),
        "Play any game that opens with a Seed to see this.",
        finding=lambda frame: audit_finding(frame, pl.col("seed"), "any Seed is too easy or dead", _PAIRS),
    ),
)
