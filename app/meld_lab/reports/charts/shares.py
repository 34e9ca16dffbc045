"""Shares with their counts and intervals, and the bars that show them."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from meld_lab.reports.report import Chart
from meld_lab.reports.style import INK, PALETTE
from meld_lab.stats import estimators

INTERVALS = (
    "A thin line is the 95% interval, with the group of players as the unit. "
    f"With fewer than {estimators.MIN_UNITS} groups a share is provisional, and has no line."
)


def shares(counts: pl.DataFrame, by: Sequence[str], hits: str, total: str) -> pl.DataFrame:
    """`counts`, a row a `unit`, added up for each `by`. It gains `share` (hits / total), `low`, `high` and `groups`."""
    share = pl.col(hits).sum() / pl.col(total).sum()
    # estimators.share weights large units down. Equal units that each keep their own surplus of hits have the plain
    # share as their mean, and its cluster-robust variance as their spread.
    size = pl.col(total).mean()
    evened = pl.struct(count=size, total=share * size + pl.col(hits) - share * pl.col(total))
    summed = (
        counts.filter(pl.col(total) > 0)
        .group_by(by)
        .agg(pl.exclude("unit").sum().cast(pl.Int64), share=share, each=evened)
    )
    estimates = [estimators.share(units.struct.unnest()) for units in summed["each"]]
    frame = summed.drop("each").with_columns(
        low=pl.Series([estimate.low for estimate in estimates], dtype=pl.Float64),
        high=pl.Series([estimate.high for estimate in estimates], dtype=pl.Float64),
        groups=pl.Series([estimate.units for estimate in estimates], dtype=pl.Int64),
    )
    return frame.sort(by)


def share_bars(
    frame: pl.DataFrame, label: str, hits: str, total: str, axis: str, parts: Sequence[str] = (), group: str = ""
) -> Chart:
    """A bar a row, with its count beside it.

    `parts` are columns that add up to `hits`, and divide the bar. Rows with the same `group` get the same colour.
    """
    rows = []
    for row in frame.iter_rows(named=True):
        provisional = row.get("groups") is not None and row["groups"] < estimators.MIN_UNITS
        low, high = (row.get("low"), row.get("high")) if not provisional else (None, None)
        counted = ", ".join(f"{row[part]:,} {part}" for part in parts if row[part]) or f"{row[hits]:,}"
        share = f"{row['share']:.2%}" if 0 < row["share"] < 0.01 else f"{row['share']:.1%}"
        text = f"{share} ({counted} of {row[total]:,}{'; provisional' * provisional})"
        rows.append(
            {
                "label": row[label],
                "share": row["share"],
                "low": low,
                "high": high,
                "text": text,
                "group": row.get(group, ""),
            }
        )
    drawn = pl.DataFrame(rows, schema_overrides={"low": pl.Float64, "high": pl.Float64}).with_columns(
        *(frame[part] / frame[total] for part in parts), end=pl.max_horizontal("share", "high")
    )
    # Room is left for the longest text, taking the plot to be about 75 characters wide.
    top = max(0.01, *(end / max(0.25, 1 - len(text) / 75) for end, text in drawn.select("end", "text").rows()))
    ticks = alt.Axis(format="~%", tickCount=5, labelExpr="datum.value > 1 ? '' : datum.label", grid=False)
    base = alt.Chart(drawn).encode(y=alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(labelLimit=320))
    x = alt.X("share:Q", title=axis, axis=ticks, scale=alt.Scale(domain=[0, top], nice=False))
    bars = base.mark_bar(size=16).encode(x, alt.Color("group:N", legend=None).scale(range=list(PALETTE)))
    if parts:
        colours = alt.Scale(domain=list(parts), range=list(PALETTE[: len(parts)]))
        bars = (
            bars.transform_fold(list(parts), as_=["kind", "share"])
            .encode(
                color=alt.Color("kind:N", scale=colours, title=None).legend(orient="top"),
                order="place:Q",
            )
            .transform_calculate(place=f"indexof({list(parts)}, datum.kind)")
        )
    lines = base.mark_rule(color=INK).encode(x="low:Q", x2="high:Q")
    texts = base.mark_text(align="left", dx=6, color=INK, fontSize=12).encode(x="end:Q", text="text:N")
    chart: Chart = (bars + lines + texts).properties(height=alt.Step(26))
    return chart
