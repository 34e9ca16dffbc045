"""Pictures of the words of one game: their path, their clusters, the distance between them and their map."""

import math
from collections import Counter
from functools import partial
from typing import Any

import altair as alt
import polars as pl

from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, GREEN, GREY, INK, VERMILION, lines_by
from meld_lab.words.meaning import walk_map


def word_path(words: pl.DataFrame, needed: int) -> Chart:
    """For two or three players: a line each, down from the Seed. It takes `needed` of them on a word to match."""
    stops: list[dict[str, Any]] = []
    labels: list[str] = []
    players = words.sort("seat")["player"].unique(maintain_order=True).to_list()
    leg = 0
    for played in words.partition_by("round_id"):
        first = played.row(0, named=True)
        if first["attempt"] == 1 and (opening := first["seed"] or first["reference_words"]):
            leg += 1
            labels.append("Seed" if first["seed"] else "Cards")
            at = {"row": len(labels), "x": 0.0, "leg": leg, "text": opening, "kind": "opening"}
            stops += [at | {"player": player} for player in played["player"]]
        labels.append(f"Round {first['round']}" + (" ✕ crossed" if first["crossed"] else ""))
        answers = [word or f"{player}: no word" for player, word in played.select("player", "word").rows()]
        counts = Counter(answers)
        for player, word, answer in zip(played["player"], played["word"], answers, strict=True):
            place = list(counts).index(answer) - (len(counts) - 1) / 2
            kind = "miss" if word is None else "match" if counts[answer] >= needed or first["ruled_same"] else "word"
            text = f"✓ {answer}" if kind == "match" else answer
            stops.append({"row": len(labels), "x": place, "leg": leg, "text": text, "kind": kind, "player": player})
    drawn = pl.DataFrame(stops)
    # A line runs from under one word to over the next, so that it never strikes a word out.
    onward = drawn.with_columns(pl.col("row", "x").shift(-1).over("player", "leg").name.suffix("2")).drop_nulls("row2")
    apart = (
        pl.col("player").replace_strict({name: seat for seat, name in enumerate(players)}, return_dtype=pl.Int32)
        - (len(players) - 1) / 2
    ) * 0.02
    onward = onward.with_columns(pl.col("x", "x2") + apart, row=pl.col("row") + 0.24, row2=pl.col("row2") - 0.24)
    half_width = len(players) / 2 + 0.05
    x = alt.X("x:Q", axis=None).scale(domain=[-half_width, half_width], nice=False)
    rows = alt.Axis(
        values=list(range(1, len(labels) + 1)),
        labelExpr=f"{labels}[datum.value - 1]",
        grid=False,
        labelLimit=200,
        labelOverlap=False,
    )
    y = alt.Y("row:Q", title=None, axis=rows).scale(domain=[len(labels) + 0.4, 0.6], nice=False)
    lines = (
        alt.Chart(onward)
        .mark_rule(strokeWidth=2.5)
        .encode(x, y, *lines_by("player", players, orient="top"), x2="x2:Q", y2="row2:Q")
    )
    nodes = drawn.unique(["row", "x"], maintain_order=True)
    looks: dict[str, dict[str, Any]] = {
        "opening": {"color": INK, "fontStyle": "italic"},
        "word": {"color": INK},
        "match": {"color": GREEN, "fontWeight": "bold"},
        "miss": {"color": GREY, "fontStyle": "italic"},
    }
    texts = [
        alt.Chart(part)
        .mark_text(fontSize=16, limit=520 // len(players), **looks[part["kind"][0]])
        .encode(x, y, text="text:N", tooltip="text:N")
        for part in nodes.partition_by("kind")
    ]
    return alt.layer(lines, *texts, height=46 * len(labels) + 60)


def clusters(words: pl.DataFrame) -> Chart:
    """For four or more: a row a Round, divided among its words by how many played each."""
    bridged = pl.col("seed").fill_null("last words")
    drawn = (
        words.group_by("round", "word", maintain_order=True)
        .agg(
            size=pl.len(),
            players=pl.col("player").str.join(", "),
            label=pl.format("{}. {}", pl.col("round").first(), bridged.first()),
        )
        .sort("round", pl.col("word").is_null(), -pl.col("size").cast(pl.Int32), "word")
        .with_columns(
            end=pl.col("size").cum_sum().over("round"),
            matched=pl.col("word").is_not_null() & (pl.col("size") > 1),
            word=pl.col("word").fill_null("(no word)"),
        )
        .with_columns(
            start=pl.col("end") - pl.col("size"),
            middle=pl.col("end") - pl.col("size") / 2,
            text=pl.when(pl.col("size") > 1).then(pl.format("{} ×{}", "word", "size")).otherwise("word"),
        )
    )
    room = max(drawn["end"])
    base = alt.Chart(drawn).encode(
        alt.Y("label:N", sort=drawn["label"].unique(maintain_order=True).to_list(), title="Round and Seed").axis(
            labelFontSize=13
        ),
        tooltip=[alt.Tooltip("word:N", title="Word"), alt.Tooltip("players:N", title="Players")],
    )
    blocks = base.mark_bar(cornerRadius=6, size=28, xOffset=2, x2Offset=-2).encode(
        alt.X("start:Q", title="Players")
        .scale(domain=[0, room], nice=False)
        .axis(tickMinStep=1, format="d", grid=False),
        x2="end:Q",
        color=alt.when("datum.matched").then(alt.value(BLUE)).otherwise(alt.value(GREY)),
        opacity=alt.when("datum.matched").then(alt.value(1)).otherwise(alt.value(0.2)),
    )
    texts = base.mark_text(
        fontSize=13 if room < 8 else 11, limit=alt.ExprRef(f"width * datum.size / {room} - 6")
    ).encode(
        x="middle:Q", text="text:N", color=alt.when("datum.matched").then(alt.value("white")).otherwise(alt.value(INK))
    )
    chart: Chart = (blocks + texts).properties(height=alt.Step(34))
    return chart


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
    chart: Chart = (line + crossed).properties(height=230)
    return chart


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
