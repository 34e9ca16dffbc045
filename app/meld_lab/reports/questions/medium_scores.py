"""What do Medium pairs and tables score?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.charts.shares import histogram, labelled_bars
from meld_lab.reports.findings import so_far
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE
from meld_lab.stats.estimators import MIN_UNITS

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


def _pairs_finding(frame: pl.DataFrame) -> str:
    points, turns = frame.select(pl.sum("points", "turns")).row(0)
    basis = f"{count(turns, 'turn')} by {count(frame.height, 'pair')}"
    found = f"A turn scores {points / turns:.1f} of 3 points on average ({basis})"
    regulars = frame.head(_PAIRS_DRAWN).filter(pl.col("turns") >= MIN_UNITS).sort("points_a_turn", maintain_order=True)
    if regulars.height < 2:
        return f"{found}, and too few pairs have had {MIN_UNITS} turns to rank them."
    pair, best, own = regulars.select("pair", "points_a_turn", "turns").row(-1)
    return f"{found}, and {pair} lead with {best:.1f} over {own:,} turns."


def _cooperative_finding(frame: pl.DataFrame) -> str:
    most = max(frame.partition_by("players"), key=lambda part: part["games"].sum())
    games = int(most["games"].sum())
    mean = float((most["total"] * most["games"]).sum()) / games
    found = f"Tables of {most['players'][0]} score {mean:.1f} out of {most['out_of'][0]} on average"
    return f"{found} ({count(games, 'game')})." if games >= MIN_UNITS else f"{found}{so_far(games, 'game')}"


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
        finding=_pairs_finding,
    ),
    Report(
        "medium-cooperative",
        "Cooperative totals",
        "The shared totals of finished Cooperative table games. A table can score nine points for each player, so "
        "totals are compared only within one player count.",
        from_sql("reports/medium_cooperative"),
        _cooperative_chart,
        "None of the chosen games is a finished Cooperative table. Choose that twist when you set up Medium.",
        finding=_cooperative_finding,
    ),
)
