"""A flow (Sankey) diagram of steps from word to word."""

from __future__ import annotations

from typing import Any

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.charts.bars import clicks
from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, GREY, INK, ORANGE

PICKED = "picked"
"""The name of the selection that a click on a word makes."""
_THICKEST, _PER_GAME, _LINE, _GAP = 44, 7, 17, 7
"""Pixels: the widest band, the most that one game adds to a band, a line of text, and the gap between two words."""


def flow_chart(steps: pl.DataFrame) -> Chart:
    """Words that were shown on the left, and words that were played on the right. `steps` is commonest first."""
    bands = _sized(steps, max(steps["games"]))
    # Steps that share a word are kept together, so that few bands cross.
    groups: list[set[tuple[int, str]]] = []
    for word, next_word in steps.select("word", "next_word").rows():
        ends = {(0, word), (1, next_word)}
        joined = [group for group in groups if group & ends]
        place = groups.index(joined[0]) if joined else len(groups)
        groups = [group for group in groups if group not in joined]
        groups.insert(place, ends.union(*joined))
    group_of = {word: place for place, group in enumerate(groups) for side, word in group if side == 0}
    bands = bands.sort(pl.col("word").replace_strict(group_of), maintain_order=True)
    bands = bands.with_columns(start=_stacked(bands, "word", "next_word"), end=_stacked(bands, "next_word", "word"))
    bands = bands.with_columns(x=pl.lit(0.0), x2=pl.lit(1.0), at="start", beside=pl.lit("left"))
    words = [_words(bands, "word", "start", 0, "right"), _words(bands, "next_word", "end", 1, "left")]
    return _drawn(bands, pl.concat(words), {0: "Players were shown", 1: "and played"})


def word_flow_chart(word: str, steps: pl.DataFrame) -> Chart:
    """One word in the middle, with what led to it on the left and what it led to on the right."""
    most, sides, words = max(steps["games"]), [], []
    before, after = _sized(steps.filter(next_word=word), most), _sized(steps.filter(word=word), most)
    if before.height:
        before = before.with_columns(start=_stacked(before, "word", "next_word"), end=_packed(before))
        sides.append(before.with_columns(x=pl.lit(0.0), x2=pl.lit(0.5), at="start", beside=pl.lit("left")))
        words.append(_words(before, "word", "start", 0, "right"))
    if after.height:
        after = after.with_columns(start=_packed(after), end=_stacked(after, "next_word", "word"))
        sides.append(after.with_columns(x=pl.lit(0.5), x2=pl.lit(1.0), at="end", beside=pl.lit("right")))
        words.append(_words(after, "next_word", "end", 1, "left"))
    half = max(float(side["width"].sum()) for side in sides) / 2
    words.append(pl.DataFrame({"word": word, "top": -half, "bottom": half, "x": 0.5, "align": "center"}))
    headings = {0: "Shown before it" if before.height else "", 1: "Played after it" if after.height else ""}
    return _drawn(pl.concat(sides), pl.concat(words), headings)


def _sized(steps: pl.DataFrame, most: int) -> pl.DataFrame:
    return steps.with_columns(width=(pl.col("games") * min(_PER_GAME, _THICKEST / most)).cast(pl.Float64).clip(1.5))


def _stacked(bands: pl.DataFrame, side: str, other: str) -> pl.Series:
    """The middle of each band where it meets its word on this side. Each has room for a line of text."""
    rows = bands.with_row_index()
    rows = rows.sort(pl.col("index").min().over(side), pl.col("index").min().over(other))
    room = pl.col("width").clip(_LINE)
    bottom = room.cum_sum() + pl.col(side).rle_id() * _GAP
    return rows.with_columns(middle=bottom - room / 2 - bottom.max() / 2).sort("index")["middle"]


def _packed(bands: pl.DataFrame) -> pl.Series:
    """The middle of each band when they lie edge to edge."""
    width = pl.col("width")
    return bands.select(width.cum_sum() - width / 2 - width.sum() / 2).to_series()


def _words(bands: pl.DataFrame, side: str, at: str, x: float, align: str) -> pl.DataFrame:
    half = pl.col("width") / 2
    spans = bands.group_by(word=side, maintain_order=True).agg(
        top=(pl.col(at) - half).min(), bottom=(pl.col(at) + half).max()
    )
    return spans.with_columns(x=pl.lit(x, pl.Float64), align=pl.lit(align))


def _drawn(bands: pl.DataFrame, words: pl.DataFrame, headings: dict[int, str]) -> Chart:
    top, bottom = min(words["top"]) - 42, max(words["bottom"]) + 12
    across, down = alt.Scale(domain=[-0.27, 1.27], nice=False), alt.Scale(domain=[bottom, top], nice=False)

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", axis=None, scale=across)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", axis=None, scale=down)

    said = [f"{word} → {to}: {count(games, 'game')}" for word, to, games in bands["word", "next_word", "games"].rows()]
    bands = bands.with_row_index("band").with_columns(
        about=pl.Series(said), cell=pl.struct("word", "next_word").struct.json_encode()
    )
    ribbons = (
        alt.Chart(bands)
        .transform_calculate(t="sequence(0, 1.01, 0.05)")
        .transform_flatten(["t"])
        .transform_calculate(
            across="lerp([datum.x, datum.x2], datum.t)",
            middle="lerp([datum.start, datum.end], datum.t * datum.t * (3 - 2 * datum.t))",  # smoothstep
            upper="datum.middle - datum.width / 2",
            lower="datum.middle + datum.width / 2",
        )
        .mark_area(opacity=0.5, orient="vertical", cursor="pointer")
        .encode(x("across"), y("upper"), y2="lower:Q", detail="band:N", tooltip=alt.Tooltip("about:N"))
        .encode(color=alt.when("datum.x2 == 0.5").then(alt.value(ORANGE)).otherwise(alt.value(BLUE)))
        .add_params(clicks())
    )
    layers = [ribbons]
    for side, edge, dx in (("left", "x", 8), ("right", "x2", -8)):
        look: dict[str, Any] = {"align": side, "dx": dx, "color": INK, "fontSize": 12}
        numbers = alt.Chart(bands.filter(pl.col("games") > 1, beside=side)).mark_text(**look)
        layers.append(numbers.encode(x(edge), y("at"), text=alt.Text("games:Q", format=",d")))
    words = words.with_columns(
        middle=pl.when(align="center").then(pl.col("top") - 14).otherwise((pl.col("top") + pl.col("bottom")) / 2)
    )
    layers.append(alt.Chart(words).mark_rule(color=INK, strokeWidth=4).encode(x("x"), y("top"), y2="bottom:Q"))
    names = alt.Chart(words).mark_text(
        align=alt.ExprRef("datum.align"),
        dx=alt.ExprRef("datum.align == 'left' ? 9 : datum.align == 'right' ? -9 : 0"),
        fontSize=alt.ExprRef("datum.align == 'center' ? 20 : 15"),
        limit=alt.ExprRef("width / 6"),
        color=INK,
        cursor="pointer",
    )
    picked = alt.selection_point(PICKED, fields=["word"], toggle=False)
    layers.append(names.encode(x("x"), y("middle"), text="word:N").add_params(picked))
    titles = pl.DataFrame({"x": list(headings), "y": top + 8, "text": list(headings.values())})
    layers.append(alt.Chart(titles).mark_text(color=GREY, fontSize=13).encode(x("x"), y("y"), text="text:N"))
    return alt.layer(*layers, height=round(bottom - top))
