"""Shares with their counts and intervals, and bar charts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.comparing import BY_MODE, Split, ordered, split_frame
from meld_lab.reports.findings import Figure, comparison, percent
from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, INK, LABEL_LINES, PALETTE
from meld_lab.stats import estimators
from meld_lab.store.reader import Reader

NO_PAIRS = "None of the chosen games has a Round with two revealed words yet. Play one on the Play page."
INTERVALS = (
    "A thin line is the 95% interval, with the group of players as the unit. "
    f"With fewer than {estimators.MIN_UNITS} groups a share is provisional, and has no line."
)


def shares(counts: pl.DataFrame, by: Sequence[str], hits: str, total: str) -> pl.DataFrame:
    """`counts`, a row a `unit`, added up for each `by`. It gains `share` (hits / total), `low`, `high` and `groups`."""
    sums = pl.exclude("unit").sum().cast(pl.Int64)
    summed = counts.filter(pl.col(total) > 0).group_by(by).agg(sums, units=pl.struct(count=total, total=hits))
    found = [estimators.share(units.struct.unnest()) for units in summed["units"]]
    rows = [(each.value, each.low, each.high, each.units) for each in found]
    schema = {"share": pl.Float64, "low": pl.Float64, "high": pl.Float64, "groups": pl.Int64}
    return summed.drop("units").hstack(pl.DataFrame(rows, schema, orient="row")).sort(by)


def pair_shares(
    reader: Reader, hits: str, total: str, split: Split = BY_MODE, parts: Sequence[str] = ()
) -> pl.DataFrame:
    """The share that one column of sql/reports/word_pairs.sql is of another."""
    counts = split_frame(reader, "reports/word_pairs", split).select(*split.columns, "unit", *parts, hits, total)
    return ordered(shares(counts, split.columns, hits, total))


def share_finding(frame: pl.DataFrame, lead: str, hits: str, total: str, noun: str) -> str:
    """For a table from `shares`, by mode. `lead` comes before the share, and `noun` is one of what `total` counts."""

    def figure(rows: pl.DataFrame) -> Figure:
        share, low, high, found, size, groups = rows.select("share", "low", "high", hits, total, "groups").row(0)
        return Figure(share, low, high, size, groups, percent(share), f"{found:,} of {count(size, noun)}")

    return comparison(frame, lead, figure)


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
        text = f"{share} ({counted} of {row[total]:,}{'; provisional' if provisional else ''})"
        rows.append((row[label], row["share"], low, high, text, row.get(group, "")))
    schema = {"label": str, "share": float, "low": float, "high": float, "text": str, "group": str}
    drawn = pl.DataFrame(rows, schema, orient="row").with_columns(
        *(frame[part] / frame[total] for part in parts), end=pl.max_horizontal("share", "high")
    )
    # Room is left for the longest text, taking the plot to be about 75 characters wide.
    top = max(0.01, *(end / max(0.25, 1 - len(text) / 75) for end, text in drawn.select("end", "text").rows()))
    ticks = alt.Axis(format="~%", tickCount=5, labelExpr="datum.value > 1 ? '' : datum.label", grid=False)
    base = alt.Chart(drawn).encode(y=alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(**LABEL_LINES))
    x = alt.X("share:Q", title=axis, axis=ticks, scale=alt.Scale(domain=[0, top], nice=False))
    bars = base.mark_bar(size=16).encode(x, alt.Color("group:N", legend=None).scale(range=list(PALETTE)))
    if parts:
        colours = alt.Scale(domain=list(parts), range=list(PALETTE[: len(parts)]))
        bars = bars.transform_fold(list(parts), as_=["kind", "share"])
        bars = bars.transform_calculate(place=f"indexof({list(parts)}, datum.kind)")
        bars = bars.encode(color=alt.Color("kind:N", scale=colours, title=None).legend(orient="top"), order="place:Q")
    lines = base.mark_rule(color=INK).encode(x="low:Q", x2="high:Q")
    texts = base.mark_text(align="left", dx=6, color=INK, fontSize=12).encode(x="end:Q", text="text:N")
    return alt.layer(bars, lines, texts, height=alt.Step(32))


def labelled_bars(frame: pl.DataFrame, x: alt.X, label: str, text: str, colour: Any) -> Chart:
    """A bar a row, in the frame's order, with the column `text` written at its end."""
    base = alt.Chart(frame).encode(x, alt.Y(f"{label}:N", sort=frame[label].to_list(), title=None).axis(labelLimit=260))
    texts = base.mark_text(align="left", dx=6, color=INK, fontSize=12).encode(text=f"{text}:N")
    return alt.layer(base.mark_bar(size=16).encode(color=colour), texts, height=alt.Step(26))


def histogram(games: pl.DataFrame, x: str, axis: str, most: int, **look: Any) -> alt.Chart:
    """The column `games` for each whole number in the column `x`, from 0 to `most`."""
    bars: alt.Chart = alt.Chart(games, height=140).mark_bar(color=BLUE, size=max(2, min(24, 400 // most)))
    whole = alt.X(f"{x}:Q", title=axis).scale(domain=[-0.5, most + 0.5], nice=False).axis(tickMinStep=1, format="d")
    y = alt.Y("games:Q", title="Games").axis(tickMinStep=1, tickCount=3, format=",d")
    return bars.encode(whole, y, tooltip=[x, "games"], **look)
