"""The Simulator page's charts."""

from functools import partial

import altair as alt
import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.curves import curve_chart
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.simulator.curves import rounds_to_match, seconds_to_answer
from meld_lab.reports.simulator.findings import curves_finding
from meld_lab.reports.style import INK, PALETTE, SHAPES
from meld_lab.simulation.calibration import PEOPLE_BY_ROUND_8, PEOPLE_IN_ROUND_1
from meld_lab.simulation.sweep import MEASURES

MOST_VALUES = len(SHAPES)
"""Of a swept setting, so that each has a shape of its own."""


def sweep_chart(frame: pl.DataFrame, name: str, legend: str) -> Chart:
    """One measure of a sweep: for each room size, a mark with its interval for each value of the setting."""
    measure = MEASURES[name]
    values = frame["setting"].unique(maintain_order=True).to_list()
    is_share = measure.scale == "share"
    counted = pl.format("{} of {}", pl.col("total").cast(int), pl.col("count").cast(int))
    drawn = (
        frame.filter(pl.col("measure") == name, pl.col("value").is_finite())
        .with_columns(counted=counted if is_share else pl.format("{} games", pl.col("count").cast(int)))
        .with_columns(high=pl.when(pl.col("high").is_finite()).then("high").otherwise("value"))
    )
    number = ".1%" if is_share else ".1f"
    key = alt.Legend(orient="top", title=legend, titleLimit=400, labelLimit=260, columns=4)
    base = alt.Chart(drawn).encode(
        alt.X("players:O", title="Players").axis(labelAngle=0).scale(paddingInner=0.35),
        alt.XOffset("setting:N").scale(domain=values),
        alt.Color("setting:N", legend=key).scale(domain=values, range=list(PALETTE[: len(values)])),
    )
    y = alt.Y("value:Q", title=measure.label).axis(format="~%" if is_share else "~f", tickCount=5)
    points = base.mark_point(filled=True, size=90, opacity=1).encode(
        y.scale(
            domainMin=0, domainMax=max(0.05 if is_share else 1, drawn.select(pl.max("high")).item() or 0), nice=True
        ),
        alt.Shape("setting:N", legend=key).scale(domain=values, range=list(SHAPES[: len(values)])),
        tooltip=[
            alt.Tooltip("players:O", title="Players"),
            alt.Tooltip("setting:N", title=legend),
            alt.Tooltip("value:Q", title=measure.label, format=number),
            alt.Tooltip("low:Q", title="95% from", format=number),
            alt.Tooltip("high:Q", title="to", format=number),
            alt.Tooltip("counted:N", title="Count"),
        ],
    )
    intervals = base.mark_rule(strokeWidth=2).encode(y="low:Q", y2="high:Q")
    return alt.layer(points, intervals, height=330)


def rounds_chart(curves: pl.DataFrame) -> Chart:
    """With marks for the figures for people that the shipped model is fitted to."""
    low, high = PEOPLE_IN_ROUND_1
    published = pl.DataFrame(
        {
            "time": [1, 8],
            "share": [(low + high) / 2, PEOPLE_BY_ROUND_8],
            "text": [f"people: {low:.1%} to {high:.0%}", f"people: {PEOPLE_BY_ROUND_8:.0%}"],
        }
    )
    marks = alt.Chart(published).encode(x="time:Q", y="share:Q")
    chart: Chart = (
        _curves(curves, "Rounds", "Matched by then", "game")
        + marks.mark_point(shape="diamond", filled=True, size=90, color=INK, opacity=1)
        + marks.mark_text(align="left", dx=10, dy=14, color=INK, fontSize=12).encode(text="text:N")
    )
    return chart


def seconds_chart(curves: pl.DataFrame) -> Chart:
    return _curves(curves, "Seconds", "Answered by then", "turn")


def _curves(curves: pl.DataFrame, x_title: str, y_title: str, counted: str) -> Chart:
    labels = {name: f"{name}: {count(many, counted)}" for name, many in curves.select("curve", "count").iter_rows()}
    return curve_chart("time", "share", x_title, y_title, curves.with_columns(mode=pl.col("curve").replace(labels)))


ROUNDS = Report(
    "simulated-and-recorded-rounds",
    "Classic Pair: Rounds to a match",
    "The share of games matched by each Round (the Kaplan-Meier method, with 95% bands). Diamonds are the figures for "
    "people that the simulator is calibrated to. Games with a house rule are left out, and Round 1 of an imported game "
    "is not comparable. Play or import a Classic Pair to get a recorded curve.",
    rounds_to_match,
    rounds_chart,
    finding=partial(curves_finding, "match", "by Round {:g}", "game"),
)
SECONDS = Report(
    "simulated-and-recorded-seconds",
    "Arena: seconds to answer",
    "The share of turns answered by each second. A turn that timed out counts for as long as it lasted. Turns seen "
    "early or interrupted are left out, as are games with a house rule. Play an Arena game to get a recorded curve.",
    seconds_to_answer,
    seconds_chart,
    finding=partial(curves_finding, "answer", "within {:g} s", "turn"),
)
