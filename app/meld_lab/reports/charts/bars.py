"""A bar for each figure, with its range and its count. Nearly every chart is one of these."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import Any

import polars as pl

from meld_lab.reports import alt
from meld_lab.reports.findings import Figure
from meld_lab.reports.report import Chart
from meld_lab.reports.style import INK, LABEL_LINES, PALETTE, VERMILION

CLICKED = "clicked"
"""The selection that a click on a bar, point or step makes. `cell` is a `Cell` as JSON, and `about` names it."""
_HEIGHT, _LEAST_ROW, _MOST_ROW = 330, 24, 56
"""Pixels. A chart of a dozen rows fits on a laptop's screen."""


def clicks(nearest: bool = False) -> Any:
    return alt.selection_point(CLICKED, fields=["cell", "about"], toggle=False, nearest=nearest)


def bars(figures: Sequence[Figure], axis: str = "", number: str = "~%", limits: tuple[int, int] | None = None) -> Chart:
    """Without an `axis` title, only the text beside each bar gives its size. A thin figure has no range."""
    start = limits[0] if limits else 0
    labels = [each.label for each in figures]
    rows = [_row(each, labels[:place].count(each.label), start) for place, each in enumerate(figures)]
    numbers = ("start", "end", "value", "low", "high", "tick")
    drawn = pl.DataFrame(rows, schema_overrides=dict.fromkeys(numbers, pl.Float64()))
    longest = drawn.select(pl.max_horizontal("end", "value", "tick").max()).item() or 0.01
    reach = max(
        longest, min(drawn["high"].fill_null(0).to_numpy().max(), 2 * longest)
    )  # A wider range runs off the end.
    scale = alt.Scale(domain=list(limits or (0, reach * 1.02)), nice=False, clamp=True)
    title = f"{axis} (an upright tick is what chance would give)" if drawn["tick"].count() else axis
    ticks = alt.Axis(format=number, tickCount=5, title=title) if axis else None
    y = alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(labelFontSize=13, **LABEL_LINES)
    row = max(_LEAST_ROW, min(_MOST_ROW, _HEIGHT // len(figures)))
    base = alt.Chart().encode(y)
    solid = base.mark_bar(size=row * 0.55).encode(alt.X("start:Q", scale=scale, axis=ticks), x2="end:Q")
    kinds = list(figures[0].parts or ())
    if kinds:
        colours = alt.Color("kind:N", title=None).scale(domain=kinds, range=list(PALETTE)).legend(orient="top")
        solid = solid.properties(data=_pieces(figures, drawn)).encode(color=colours)
    else:
        names = list(dict.fromkeys(each.colour for each in figures))
        colours = alt.Color("colour:N", legend=None).scale(domain=names, range=list(PALETTE))
        solid = solid.encode(color=alt.when("datum.marked").then(alt.value(VERMILION)).otherwise(colours))
    text = base.mark_text(align="left", dx=10, color=INK, fontSize=13, limit=480)
    layers = [solid, text.encode(x=alt.value("width"), text="text:N")]
    if drawn["low"].count():
        layers.append(base.mark_rule(color=INK, strokeWidth=1.5).encode(x="low:Q", x2="high:Q"))
    if figures[0].middle:
        layers.append(base.mark_circle(color=INK, size=70, opacity=1).encode(x="value:Q"))
    if drawn["tick"].count():
        layers.append(base.mark_tick(color=INK, thickness=2, size=row * 0.8).encode(x="tick:Q"))
    if figures[0].cell is not None:
        whole_row = base.mark_rect(opacity=0, cursor="pointer").encode(x=alt.value(0), x2=alt.value("width"))
        layers.append(whole_row.encode(tooltip="tip:N").add_params(clicks()))
    return alt.layer(*layers, data=drawn, height=alt.Step(row))


def _row(figure: Figure, repeat: int, start: float) -> dict[str, object]:
    def finite(number: float | None) -> float | None:
        return number if number is not None and math.isfinite(number) else None

    notes = [figure.basis, *["provisional"] * (figure.thin and figure.low is not None)]
    text = f"{figure.text} ({'; '.join(notes)})" if figure.basis else figure.text
    ranged = not figure.thin and finite(figure.high) is not None
    return {
        "label": figure.label + "\u200b" * repeat,  # Rows are told apart by their labels, and two may read alike.
        "text": f"▲ {figure.mark}: {text}" if figure.mark else text,
        "start": figure.middle[0] if figure.middle else start,
        "end": figure.middle[1] if figure.middle else finite(figure.value),
        "value": finite(figure.value),
        "low": figure.low if ranged else None,
        "high": figure.high if ranged else None,
        "tick": figure.expected,
        "colour": figure.colour,
        "marked": bool(figure.mark),
        "cell": json.dumps(figure.cell),
        "about": figure.label,
        "tip": "".join(f"{hits:,} in {kind}. " for kind, hits in (figure.parts or {}).items()) + "Click for the games.",
    }


def _pieces(figures: Sequence[Figure], drawn: pl.DataFrame) -> pl.DataFrame:
    """Each bar, divided among its kinds."""
    pieces = []
    for label, figure in zip(drawn["label"], figures, strict=True):
        parts, end = figure.parts or {}, 0.0
        for kind, hits in parts.items():
            pieces.append((label, kind, end, end := end + figure.value * hits / max(1, sum(parts.values()))))
    return pl.DataFrame(pieces, ["label", "kind", "start", "end"], orient="row")
