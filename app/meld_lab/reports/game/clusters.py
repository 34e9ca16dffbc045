"""The picture of a game in which four or more answer each Seed."""

import altair as alt
import polars as pl

from meld_engine.wording import count
from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, GREY, INK, KIND_KEY, KIND_SYMBOLS, ORANGE


def clusters_finding(words: pl.DataFrame) -> str:
    """`words` is from `Story.words_until`."""
    shared = words.drop_nulls("word").group_by("round", "word").len().filter(pl.col("len") > 1)
    rounds, near = words["round"].n_unique(), words.drop_nulls("near_miss")["round"].n_unique()
    found = f"{shared['round'].n_unique():,} of {count(rounds, 'Round')} had a match"
    found += f", and {near:,} had a near-miss" if near else ""
    if shared.is_empty():
        return f"{found}."
    number, word, size = shared.sort(-pl.col("len").cast(pl.Int32), "round", "word").row(0)
    return f"{found}; the largest match was {size} players on {word}, in Round {number}."


def clusters(words: pl.DataFrame) -> Chart:
    """A row a Round, divided among its words by how many played each."""
    bridged = pl.col("seed").fill_null("last words")
    drawn = (
        words.group_by("round", "word", maintain_order=True)
        .agg(
            size=pl.len(),
            players=pl.col("player").str.join(", "),
            label=pl.format("{}. {}", pl.col("round").first(), bridged.first()),
            kind=pl.col("near_miss").first(),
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
            text=pl.concat_str(
                pl.col("kind").replace(KIND_SYMBOLS),
                pl.when(pl.col("size") > 1).then(pl.format("{} ×{}", "word", "size")).otherwise("word"),
                separator=" ",
                ignore_nulls=True,
            ),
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
        color=alt.value(alt.ExprRef(f"datum.matched ? '{BLUE}' : datum.kind ? '{ORANGE}' : '{GREY}'")),
        opacity=alt.value(alt.ExprRef("datum.matched ? 1 : datum.kind ? 0.4 : 0.2")),
    )
    texts = base.mark_text(
        fontSize=13 if room < 8 else 11, limit=alt.ExprRef(f"width * datum.size / {room} - 6")
    ).encode(
        x="middle:Q", text="text:N", color=alt.when("datum.matched").then(alt.value("white")).otherwise(alt.value(INK))
    )
    chart: Chart = (blocks + texts).properties(height=alt.Step(34))
    key = alt.Title(f"Near-misses: {KIND_KEY}", anchor="end", color=GREY, fontSize=13, fontWeight="normal")
    return chart.properties(title=key) if drawn["kind"].count() else chart
