"""Draws Kaplan-Meier curves with their intervals."""

import math

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.comparing import split_labels, split_of, titled
from meld_lab.reports.findings import Figure, percent
from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, LABEL_LINES, PALETTE, lines_by, places_of
from meld_lab.stats.estimators import MIN_UNITS

_NEVER = "not reached"
_MODES_TOGETHER = 3
"""More bands than this cannot be told apart."""
_SHORT_NAME = 14
"""Characters. Five such names fit across a legend on a laptop's screen."""


def curve_chart(time: str, share: str, x_title: str, y_title: str, frame: pl.DataFrame) -> Chart:
    """A panel a mode, with a curve for each part of a split. A few modes that are not split share one panel."""
    split, note = split_of(frame), ""
    if split.column and (parts := frame[split.column].n_unique()) > len(PALETTE):
        sizes = frame.group_by(split.column).agg(pl.max("at_risk")).sort("at_risk", split.column)
        frame = frame.join(sizes.tail(len(PALETTE)), on=split.column, how="semi", maintain_order="left")
        note = f"The {len(PALETTE)} with most data, of {parts:,}"
    within = split_labels(frame)
    together = within is None and frame["mode"].n_unique() <= _MODES_TOGETHER
    drawn = titled(frame).with_columns(curve=pl.col("mode") if within is None else within)
    in_order = drawn.sort(split.column) if split.column else drawn
    curves = in_order["curve"].unique(maintain_order=True).to_list()
    panels = drawn.group_by("mode", maintain_order=True).agg(alone=pl.col("curve").n_unique() == 1)
    modes = panels.sort("alone", maintain_order=True)["mode"].to_list()  # Those with something to compare come first.
    end = _last_time(drawn, time)
    origins = drawn.unique(["mode", "curve"], maintain_order=True).with_columns(pl.col(time, share, "low", "high") * 0)
    shown = drawn.filter(pl.col(time) <= end)
    # A curve that goes on past the axis runs level to its end.
    onward = (
        pl.concat([origins, shown])
        .unique(["mode", "curve"], keep="last", maintain_order=True)
        .join(drawn.filter(pl.col(time) > end), on=["mode", "curve"], how="semi")
        .filter(pl.col(time) < end)
        .with_columns(pl.lit(end, drawn.schema[time]).alias(time))
    )
    drawn = pl.concat([origins, shown, onward])

    places = places_of(frame["mode"].unique(maintain_order=True).to_list()) if together else range(len(PALETTE))
    colour, dash = lines_by(
        "curve", curves, places, orient="top", columns=2 if max(map(len, curves)) > _SHORT_NAME else 5
    )
    if within is None and not together:  # Each panel's heading names its one curve.
        colour, dash = colour.scale(range=[BLUE]).legend(None), dash.scale(range=[[1, 0]]).legend(None)
    x = alt.X(f"{time}:Q", title=x_title).scale(domain=[0, end], nice=False).axis(tickMinStep=1, format="d")
    y = alt.Y(f"{share}:Q", title=y_title).scale(domain=[0, 1]).axis(format="%", tickCount=5)
    tips = [
        alt.Tooltip("curve:N", title="Curve"),
        alt.Tooltip(f"{time}:Q", title=x_title),
        alt.Tooltip(f"{share}:Q", title=y_title, format=".1%"),
        alt.Tooltip("low:Q", title="95% interval from", format=".1%"),
        alt.Tooltip("high:Q", title="to", format=".1%"),
        alt.Tooltip("at_risk:Q", title="Still going", format=","),
    ]
    band = alt.Chart().mark_area(opacity=0.18 if within is None or len(curves) < 4 else 0.09, interpolate="step-after")
    layers = alt.layer(
        alt.Chart().mark_line(interpolate="step-after", strokeWidth=2.2).encode(x, y, colour, dash),
        band.encode(x, colour, y="low:Q", y2="high:Q"),
        alt.Chart().mark_point(opacity=0, size=150).encode(x, y, tooltip=tips),
        data=drawn,
    )
    chart: Chart
    if together or len(modes) == 1:
        chart = layers.properties(height=420, title="" if within is None else modes[0])
    else:
        panel = alt.Facet("mode:N", title=None, sort=modes).header(
            labelFontSize=13, labelFontWeight="bold", labelLimit=260, labelExpr=LABEL_LINES["labelExpr"]
        )
        chart = layers.properties(width=245, height=160).facet(panel, columns=2).resolve_axis(x="independent")
    return chart.properties(title=note) if note else chart


def _last_time(drawn: pl.DataFrame, time: str) -> float:
    """Where the axis ends. Neither one endless game nor one slow mode may squeeze the rest into a corner,
    nor may a few quick games cut off the curve that has most data."""
    thick = pl.col("at_risk") >= 0.06 * pl.col("at_risk").max()
    ends = drawn.group_by("mode", "curve").agg(pl.col(time).filter(thick).max(), pl.max("at_risk"))
    usual = pl.min_horizontal(pl.col(time).max(), 2 * pl.col(time).quantile(0.6))
    fullest = pl.col(time).filter(pl.col("at_risk") == pl.max("at_risk")).min()
    return max(8.0, ends.select(pl.max_horizontal(usual, fullest).ceil()).item())


def reached(curve: pl.DataFrame, time: str, share: str, level: float) -> float:
    """When one curve first reaches this level; infinity if it never does."""
    return float(min(curve.filter(pl.col(share) >= level - 1e-9)[time], default=math.inf))


def median_figure(curve: pl.DataFrame, time: str, share: str, when: str, noun: str, verb: str, unit: str) -> Figure:
    """One curve's median. `when` reads a time out, as "by Round {:g}"."""
    median, low, high = (reached(curve, time, column, 0.5) for column in (share, "high", "low"))
    if math.isfinite(median) and max(curve["at_risk"]) >= MIN_UNITS:
        text = f"half {verb} {when.format(median)}"
    else:
        text = f"{percent(curve[share][-1])} {verb} {when.format(curve[time][-1])}"
    size = max(curve["at_risk"])
    return Figure(median, low, high, size, curve[f"{unit}s"][0], text, count(size, noun), unit)


def curve_in_words(curve: pl.DataFrame, time: str, share: str, when: str, noun: str, verb: str, level: float) -> str:
    """When half of one curve's `noun`s have done `verb`, and when about the share `level` has."""
    size = max(curve["at_risk"])

    def share_by(moment: float) -> tuple[str, str]:
        at, done = curve.filter(pl.col(time) <= moment).select(time, share).row(-1)
        return percent(done), when.format(at)

    median = reached(curve, time, share, 0.5)
    nearest = curve.filter(pl.col(time) >= min(median, curve[time][-1])).sort((pl.col(share) - level).abs(), time)
    first, later = share_by(median), share_by(nearest[time][0])
    if first[0] == later[0] or size < MIN_UNITS:
        return f"{first[0]} of {noun}s {verb} {first[1]} ({count(size, noun)})"
    return f"half of {noun}s {verb} {first[1]}, and {later[0]} {later[1]} ({count(size, noun)})"


def medians(time: str, share: str, names: tuple[str, str, str], frame: pl.DataFrame) -> pl.DataFrame:
    """A row a curve: its counts, and when it passes a half and nine tenths. `names` are those of three counts."""
    whole, censored, units = names
    step = "Round" if time == "round" else "second"

    def passes(column: str, level: float) -> pl.Expr:
        first = pl.col(time).filter(pl.col(column) >= level - 1e-9).min()
        return first.cast(pl.String).str.strip_suffix(".0").fill_null(_NEVER)

    alone = (pl.col(units).first() < 2).fill_null(False) | (pl.col("at_risk").max() < MIN_UNITS)
    soonest, latest = passes("high", 0.5), passes("low", 0.5)
    interval = (
        pl.when(soonest == _NEVER)
        .then(pl.lit(""))
        .when(alone)
        .then(pl.lit(" (no interval yet)"))
        .when(latest == _NEVER)
        .then(pl.format(" ({} or later)", soonest))
        .otherwise(pl.format(" ({} to {})", soonest, latest))
    )
    summary = frame.group_by(split_of(frame).columns, maintain_order=True).agg(
        pl.col("at_risk").max().alias(whole),
        pl.col(censored).sum(),
        pl.when(pl.col(units).first() < MIN_UNITS)
        .then(pl.format("{} (provisional)", pl.col(units).first()))
        .otherwise(pl.col(units).first().cast(pl.String))
        .alias(units),
        pl.format("{}{}", passes(share, 0.5), interval).alias(f"half_by_{step}_(95%_interval)"),
        passes(share, 0.9).alias(f"90%_by_{step}"),
    )
    return summary.drop(units) if summary[units].has_nulls() else summary
