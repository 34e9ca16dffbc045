"""How often do two players pass each other?"""

from functools import partial

import polars as pl

from meld_lab.reports.charts.shares import INTERVALS, pair_shares, share_bars, share_finding
from meld_lab.reports.comparing import labelled
from meld_lab.reports.report import Report, from_sql, on_page


def _examples_finding(frame: pl.DataFrame) -> str:
    one, other = frame["one_player", "the_other"].row(0)
    return f"In the latest, one player went {one} while the other went {other}."


REPORTS = on_page(
    "near_misses",
    "Crossed Rounds",
    Report(
        "crossed-rounds",
        "Crossed Rounds",
        "A Round is crossed when each of two players lands near the other's last word, so they pass each other. "
        f"It is counted out of the Rounds in which two players bridged their own last words.\n\n{INTERVALS}",
        partial(pair_shares, hits="crossed", total="rounds"),
        lambda frame: share_bars(labelled(frame), "label", "crossed", "rounds", "Share of two-player Rounds"),
        "No two players have reached a second Round yet. Play a Classic Pair.",
        finding=lambda frame: share_finding(
            frame, "the share of Rounds in which the players cross is", "crossed", "rounds", "Round"
        ),
        splits=True,
    ),
    Report(
        "crossed-examples",
        "The latest crossed Rounds",
        "Each player's word in the Round before, and then in the crossed Round.",
        from_sql("reports/crossed_examples"),
        empty="No Round of the chosen games was crossed.",
        finding=_examples_finding,
    ),
)
