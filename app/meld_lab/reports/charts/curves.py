"""Draws Kaplan-Meier curves with their ranges."""

from collections.abc import Sequence

import polars as pl

from meld_lab.reports import alt
from meld_lab.reports.charts.bars import clicks
from meld_lab.reports.report import Chart
from meld_lab.reports.style import lines_by

_BANDS = 3
"""Of more curves than this, only the first has its range: more bands cannot be told apart."""


def curve_chart(drawn: pl.DataFrame, places: Sequence[int], x_title: str, y_title: str) -> Chart:
    """`drawn` has `curve`, `time`, `share`, `low`, `high`, `at_risk`, `cell` and `about`. `places` are colours."""
    drawn = drawn.select("curve", "time", "share", "low", "high", "at_risk", "cell", pl.col("^about$"))
    curves, end = drawn["curve"].unique(maintain_order=True).to_list(), _last_time(drawn)
    origins = drawn.unique("curve", maintain_order=True).with_columns(pl.col("time", "share", "low", "high") * 0)
    shown = pl.concat([origins, drawn.filter(pl.col("time") <= end)])
    # A curve that goes on past the axis runs level to its end.
    onward = shown.unique("curve", keep="last").join(drawn.filter(pl.col("time") > end), on="curve", how="semi")
    shown = pl.concat([shown, onward.filter(pl.col("time") < end).with_columns(time=pl.lit(end, drawn.schema["time"]))])
    led = pl.col("curve") == curves[0] if len(curves) > _BANDS else pl.lit(True)
    colour, dash = lines_by("curve", curves, places, orient="right")
    x = alt.X("time:Q", title=x_title).scale(domain=[0, end], nice=False).axis(tickMinStep=1, format="d", tickCount=10)
    y = alt.Y("share:Q", title=y_title).scale(domain=[0, 1]).axis(format="%", tickCount=5)
    tips = [
        alt.Tooltip("curve:N", title="Click for the games"),
        alt.Tooltip("time:Q", title=x_title),
        alt.Tooltip("share:Q", title=y_title, format=".1%"),
        alt.Tooltip("low:Q", title="95% range from", format=".1%"),
        alt.Tooltip("high:Q", title="to", format=".1%"),
        alt.Tooltip("at_risk:Q", title="Still going", format=","),
    ]
    width = alt.when("datum.led").then(alt.value(3)).otherwise(alt.value(1.5))
    band = alt.Chart().transform_filter("datum.led").mark_area(opacity=0.16, interpolate="step-after")
    steps = alt.Chart().transform_filter("datum.time > 0").mark_point(opacity=0, cursor="pointer")
    return alt.layer(
        alt.Chart().mark_line(interpolate="step-after").encode(x, y, colour, dash, strokeWidth=width),
        band.encode(x, colour, y="low:Q", y2="high:Q"),
        steps.encode(x, y, tooltip=tips).add_params(clicks(nearest=True)),
        data=shown.with_columns(led=led),
        height=360,
    )


def _last_time(drawn: pl.DataFrame) -> float:
    """Where the axis ends. Neither one endless game nor one slow mode may squeeze the rest into a corner,
    nor may a few quick games cut off the first curve."""
    thick = pl.col("at_risk") >= 0.05 * pl.col("at_risk").max()
    ends = drawn.group_by("curve", maintain_order=True).agg(pl.col("time").filter(thick).max())["time"].sort()
    first = drawn.filter(curve=drawn["curve"][0]).select(pl.col("time").filter(thick).max()).item()
    return float(max(8, first, min(ends[-1], 2 * ends[len(ends) // 2])))
