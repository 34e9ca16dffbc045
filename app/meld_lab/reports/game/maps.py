"""Two pictures of one game that only the notebook offers: the distance between its words, and their map."""

import math
from functools import partial

import altair as alt
import polars as pl

from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, GREY, INK, VERMILION, lines_by
from meld_lab.words.meaning import walk_map


def distances(rounds: pl.DataFrame) -> Chart:
    """`rounds` has `round`, `leg`, `distance` and `crossed`."""
    top = max(1.0, *rounds["distance"])
    base = alt.Chart(rounds).encode(
        alt.X("round:Q", title="Round")
        .scale(domain=[rounds["round"][0] - 0.5, rounds["round"][-1] + 0.5], nice=False)
        .axis(tickMinStep=1, format="d", tickCount=min(12, rounds.height)),
        alt.Y("distance:Q", title="Distance (0 is a match)").scale(domain=[0, top]),
        tooltip=[alt.Tooltip("round:Q", title="Round"), alt.Tooltip("distance:Q", title="Distance", format=".2f")],
    )
    line = base.mark_line(color=BLUE, point=alt.OverlayMarkDef(color=BLUE, size=60)).encode(detail="leg:N")
    crossed = base.transform_filter("datum.crossed").mark_text(
        text="✕", color=VERMILION, fontSize=20, fontWeight="bold"
    )
    return alt.layer(line, crossed, height=230)


def map_points(words: pl.DataFrame) -> pl.DataFrame:
    """Each player's words from the Seed on, with their places on the map. Words that the table lacks have none."""
    seeds = words.filter(pl.col("seed").is_not_null(), attempt=1).with_columns(
        word="seed", round=pl.col("round") - 1, is_seed=True
    )
    walked = pl.concat([seeds, words.with_columns(is_seed=False)]).drop_nulls("word")
    places = walk_map(walked["word"].to_list())
    table = pl.DataFrame(
        [(word, *place) for word, place in places.items()],
        {"word": pl.String, "x": pl.Float64, "y": pl.Float64},
        orient="row",
    )
    return walked.join(table, on="word").sort("seat", "round").select("player", "round", "word", "is_seed", "x", "y")


def _spread(points: pl.DataFrame) -> pl.DataFrame:
    """Each word moved to the nearest free cell of a grid, so that no label covers another."""
    columns, rows = 7, 13
    scaled = points.unique("word", maintain_order=True).select(
        "word",
        ((pl.col("x", "y") - pl.col("x", "y").min()) / (pl.col("x", "y").max() - pl.col("x", "y").min())).fill_nan(0.5),
    )
    # Every other row is shifted, so that lines seldom lie on each other.
    free = [
        ((column + row % 2 / 2) / (columns - 0.5), row / (rows - 1)) for column in range(columns) for row in range(rows)
    ]
    cells = []
    for word, *place in scaled.rows():
        nearest = min(free, key=partial(math.dist, place))
        free.remove(nearest)
        cells.append((word, *nearest))
    return points.drop("x", "y").join(
        pl.DataFrame(cells, ["word", "x", "y"], orient="row"), on="word", maintain_order="left"
    )


def walk(points: pl.DataFrame) -> Chart:
    points = _spread(points)
    x = alt.X("x:Q", axis=None).scale(domain=[-0.08, 1.08], nice=False)
    y = alt.Y("y:Q", axis=None).scale(domain=[-0.03, 1.06], nice=False)
    players = points["player"].unique(maintain_order=True).to_list()
    lines = (
        alt.Chart(points)
        .mark_line(opacity=0.8, strokeWidth=2)
        .encode(x, y, *lines_by("player", players, orient="top"), order="round:Q")
    )
    text = pl.when("is_seed").then(pl.format("{} (Seed)", "word")).otherwise(pl.format("{}. {}", "round", "word"))
    spots = alt.Chart(points.unique("word", maintain_order=True).with_columns(text=text)).encode(x, y, tooltip="text:N")
    labels = spots.mark_text(dy=-11, color=INK, fontSize=13, limit=105).encode(text="text:N")
    return alt.layer(lines, spots.mark_circle(color=GREY, size=50, opacity=1), labels, height=440)
