"""How often does the referee refuse a word, and how often wrongly?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.shares import share_bars
from meld_lab.reports.findings import percent
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import REFUSALS


def _refusals_chart(frame: pl.DataFrame) -> Chart:
    named = frame.with_columns(pl.col("reason").replace(REFUSALS))
    return share_bars(named, "reason", "refused", "tries", "Share of all tries")


def _finding(frame: pl.DataFrame) -> str:
    refused, (reason, commonest, tries) = int(frame["refused"].sum()), frame["reason", "refused", "tries"].row(0)
    return (
        f"The referee refused {percent(refused / tries)} of tries ({refused:,} of {tries:,}), and the commonest reason "
        f"was “{REFUSALS.get(reason, reason)}” ({count(commonest, 'time')})."
    )


REPORTS = on_page(
    "near_misses",
    "Refusals",
    Report(
        "refusals",
        "Refused tries",
        "Tries that the referee refused, by reason, out of all tries. The player tried again with their clock running. "
        "Imported games were not refereed, and are left out.",
        from_sql("reports/refusals"),
        _refusals_chart,
        "No try was refused in the chosen games.",
        finding=_finding,
    ),
    Report(
        "theme-rulings",
        "How often the Theme judge was overruled",
        "Words refused as off-Theme, and how many of those the facilitator allowed after all. The judge was wrong at "
        "least that often: a wrong refusal that nobody challenged is not counted.",
        from_sql("reports/theme_rulings"),
        empty="None of the chosen games has a Theme. Choose one when you set up a game.",
    ),
    pools_rules=True,
)
