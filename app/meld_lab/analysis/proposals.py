"""Reports on the proposed variants. They are about nothing else, so they count proposals whatever the filters say."""

from datetime import date

import altair as alt
import polars as pl

from meld_lab.analysis.comparing import titled
from meld_lab.analysis.report import Chart, Report
from meld_lab.analysis.style import BLUE, GREEN, GREY, INK
from meld_lab.branding import GAME
from meld_lab.store.reader import Reader

_ROUNDS_DRAWN = 15


def _with_proposals(reader: Reader, name: str, **parameters: object) -> pl.DataFrame:
    if reader.filters.proposals:
        return reader.frame(f"reports/{name}", **parameters)
    with reader.refiltered(proposals=True) as wider:
        return wider.frame(f"reports/{name}", **parameters)


def daily_paths(reader: Reader, day: date | None = None) -> pl.DataFrame:
    return _with_proposals(reader, "daily_paths", day=day)


def _daily_chart(frame: pl.DataFrame) -> Chart:
    """A column a pair, four to a row of panels, with the words that several pairs played marked."""
    words = frame.filter(pl.col("round") <= _ROUNDS_DRAWN).unpivot(
        ["word", "other_word"], index=["pair", "round", "matched"]
    )
    shared = pl.col("pair").n_unique().over("value") > 1
    cells = (
        words.with_columns(text=pl.when(shared).then(pl.col("value") + "*").otherwise("value"))
        .group_by("pair", "round", "matched", maintain_order=True)
        .agg(pl.col("text").unique(maintain_order=True).str.join(" · "))
        .with_columns(text=pl.when("matched").then("✓ " + pl.col("text")).otherwise("text"))
    )
    pairs = frame["pair"].unique(maintain_order=True).to_list()
    panels = []
    for start in range(0, len(pairs), 3):
        row = pairs[start : start + 3]
        base = alt.Chart(cells.filter(pl.col("pair").is_in(row))).encode(
            alt.X("pair:N", sort=row, title=None).axis(orient="top", labelAngle=0, labelLimit=190, labelFontSize=13),
            alt.Y("round:O", title="Round"),
        )
        tiles = base.mark_rect(opacity=0.18).encode(
            color=alt.when("datum.matched").then(alt.value(GREEN)).otherwise(alt.value(GREY))
        )
        texts = base.mark_text(color=INK, fontSize=13, limit=185).encode(text="text:N", tooltip="text:N")
        panels.append((tiles + texts).properties(height=alt.Step(26)))
    return alt.vconcat(*panels, title=f"{frame['day'][0]}: from the Seed “{frame['seed'][0]}”")


def _chains_chart(frame: pl.DataFrame) -> Chart:
    panels = []
    endings = alt.Scale(domain=["Broke", "Unfinished: at least this long"], range=[BLUE, GREY])
    for part in titled(frame).partition_by("mode", "breaks_after"):
        drawn = part.unpivot(["broke", "unfinished"], index="links", variable_name="ending", value_name="games")
        drawn = drawn.with_columns(pl.col("ending").replace(["broke", "unfinished"], endings["domain"]))
        title = f"{part['mode'][0]}, breaking after {part['breaks_after'][0]}: {drawn['games'].sum():,} in all"
        longest = max(5, *part["links"])
        panels.append(
            alt.Chart(drawn.filter(pl.col("games") > 0), height=150, title=alt.Title(title, fontSize=13))
            .mark_bar(size=max(2, min(24, 400 // longest)))
            .encode(
                alt.X("links:Q", title="Links")
                .scale(domain=[-0.5, longest + 0.5], nice=False)
                .axis(tickMinStep=1, format="d"),
                alt.Y("games:Q", title="Games").axis(tickMinStep=1, tickCount=3, format=",d"),
                alt.Color("ending:N", scale=endings, title=None).legend(orient="top", labelLimit=260),
                alt.Opacity("ending:N", legend=None).scale(domain=endings["domain"], range=[1, 0.45]),
                tooltip=["links:Q", "games:Q", "ending:N"],
            )
        )
    return alt.vconcat(*panels)


_NO_DAILY = f"None of the chosen games is a Daily {GAME}. Play today's on the Play page."
REPORTS = (
    Report(
        "daily-paths",
        "One day's paths (proposal)",
        "Every pair starts from the day's Seed. A cell has a pair's two words, ✓ marks their match, and * a word that "
        f"another pair played too. It shows the day's latest twelve games, up to Round {_ROUNDS_DRAWN}.",
        daily_paths,
        _daily_chart,
        _NO_DAILY,
    ),
    Report(
        "daily-days",
        "Every day's Seed (proposal)",
        "How many games started from each day's Seed, and how many of them matched.",
        lambda reader: _with_proposals(reader, "daily_days"),
        empty=_NO_DAILY,
    ),
    Report(
        "chain-lengths",
        "Chain lengths (proposal)",
        "Chain Reaction games by their number of links. A chain that was stopped before it broke might have grown, so "
        "it is shown apart, and paler.",
        lambda reader: _with_proposals(reader, "chain_lengths"),
        _chains_chart,
        "None of the chosen games is a Chain Reaction. Turn it on when you set up a Classic game.",
    ),
)
