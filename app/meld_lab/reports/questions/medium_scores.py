"""What do Medium pairs and tables score?"""

import altair as alt
import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.shares import histogram, labelled_bars
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE

_PAIRS_DRAWN = 20


def _pairs_chart(frame: pl.DataFrame) -> Chart:
    best = frame.head(_PAIRS_DRAWN).sort("points_a_turn", descending=True, maintain_order=True)
    drawn = best.with_row_index("row", 1).with_columns(
        label=pl.format("{}. {}", "row", "pair"),  # Two pairs may have the same names.
        text=pl.Series(f"{points} in {count(turns, 'turn')}" for points, turns in best["points", "turns"].rows()),
    )
    x = alt.X("points_a_turn:Q", title="Points a turn (3 at most)").scale(domain=[0, 3.7], nice=False)
    return labelled_bars(drawn, x.axis(values=[0, 1, 2, 3]), "label", "text", alt.value(BLUE))


def _cooperative_chart(frame: pl.DataFrame) -> Chart:
    panels = []
    for part in frame.partition_by("players"):
        players, most = part["players"][0], part["out_of"][0]
        panels.append(histogram(part, "total", f"{players} players: the table's total, out of {most}", most))
    return alt.vconcat(*panels)


REPORTS = on_page(
    "medium",
    "Scores",
    Report(
        "medium-pairs",
        "Scores by pair",
        "Each pair's points for a turn, over all their games, since twists give pairs more or fewer turns. The chart "
        f"has the {_PAIRS_DRAWN} pairs with the most turns, and the download up to 1,000.",
        from_sql("reports/medium_pairs"),
        _pairs_chart,
        "None of the chosen games has a finished Medium turn. Play one on the Play page, or clear the filters.",
    ),
    Report(
        "medium-cooperative",
        "Cooperative totals",
        "The shared totals of finished Cooperative table games. A table can score nine points for each player, so "
        "totals are compared only within one player count.",
        from_sql("reports/medium_cooperative"),
        _cooperative_chart,
        "None of the chosen games is a finished Cooperative table. Choose that twist when you set up Medium.",
    ),
)
