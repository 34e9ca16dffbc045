"""How often does the referee refuse a word, and how often wrongly?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent
from meld_lab.reports.report import Chart, Report, from_sql, of_written_rules, traced
from meld_lab.reports.style import REFUSALS


def _refusals_chart(frame: pl.DataFrame) -> Chart:
    figures = [
        Figure(REFUSALS.get(why, why), share, percent(share), f"{refused:,} of {tries:,}", cell={"reason": why})
        for why, refused, tries, share in frame.rows()
    ]
    return bars(figures, "Share of all tries")


def _finding(frame: pl.DataFrame) -> str:
    refused, (reason, commonest, tries) = int(frame["refused"].sum()), frame["reason", "refused", "tries"].row(0)
    return (
        f"The referee refused {percent(refused / tries)} of tries ({refused:,} of {tries:,}), and the commonest reason "
        f"was “{REFUSALS.get(reason, reason)}” ({count(commonest, 'time')})."
    )


REPORTS = of_written_rules(
    Report(
        "refusals",
        "Refused tries",
        "Tries that the referee refused, by reason, out of all tries. The player tried again with their clock running. "
        "Imported games were not refereed, and are left out.",
        chart=_refusals_chart,
        empty="No try was refused in the chosen games.",
        finding=_finding,
        **traced("reports/refusals"),
    ),
    Report(
        "theme-rulings",
        "How often the Theme judge was overruled",
        "Words refused as off-Theme, and how many of those the facilitator allowed after all. The judge was wrong at "
        "least that often: a wrong refusal that nobody challenged is not counted.",
        from_sql("reports/theme_rulings"),
        empty="None of the chosen games has a Theme. Choose one when you set up a game.",
    ),
)
