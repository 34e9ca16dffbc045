"""Reports on the proposed variants. They are about nothing else, so they count proposals whatever the filters say."""

from datetime import date

import altair as alt
import polars as pl

from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.reports.comparing import titled
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import BLUE, GREEN, GREY, INK
from meld_lab.store.reader import Reader

_ROUNDS_DRAWN = 15
_PAIRS_ABREAST = 3


def _with_proposals(reader: Reader, name: str, **parameters: object) -> pl.DataFrame:
    if reader.filters.proposals:
        return reader.frame(f"reports/{name}", **parameters)
    with reader.refiltered(proposals=True) as wider:
        return wider.frame(f"reports/{name}", **parameters)


def daily_paths(reader: Reader, day: date | None = None) -> pl.DataFrame:
    return _with_proposals(reader, "daily_paths", day=day)


def _daily_chart(frame: pl.DataFrame) -> Chart:
    """A column a pair, in blocks, with the words that several pairs played marked."""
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
    headings = cells.unique("pair", maintain_order=True).with_columns(round=0, matched=False, text="pair")
    place = pl.col("pair").replace_strict(headings["pair"], range(headings.height))
    drawn = pl.concat([headings, cells], how="vertical_relaxed").with_columns(
        column=place % _PAIRS_ABREAST, line=place // _PAIRS_ABREAST * 100 + pl.col("round")
    )
    base = alt.Chart(drawn).encode(
        alt.X("column:O", axis=None).scale(paddingInner=0.04),
        alt.Y("line:O", title="Round").axis(labelExpr="datum.value % 100 || ''"),
    )
    played = base.transform_filter("datum.round > 0")
    tint = alt.when("datum.matched").then(alt.value(GREEN)).otherwise(alt.value(GREY))
    limit = alt.ExprRef("bandwidth('x') - 6")
    return alt.layer(
        played.mark_rect(opacity=0.18).encode(color=tint),
        played.mark_text(color=INK, fontSize=13, limit=limit).encode(text="text:N", tooltip="text:N"),
        base.transform_filter("datum.round == 0")
        .mark_text(color=INK, fontWeight="bold", limit=limit)
        .encode(text="text:N", tooltip="text:N"),
        height=alt.Step(26),
        title=f"{frame['day'][0]}: from the Seed “{frame['seed'][0]}”",
    )


def _chains_chart(frame: pl.DataFrame) -> Chart:
    panels = []
    endings = alt.Scale(domain=["Broke", "Unfinished: at least this long"], range=[BLUE, GREY])
    for part in titled(frame).partition_by("mode", "breaks_after"):
        drawn = part.unpivot(["broke", "unfinished"], index="links", variable_name="ending", value_name="games")
        drawn = drawn.with_columns(pl.col("ending").replace(["broke", "unfinished"], endings["domain"]))
        title = f"{part['mode'][0]}, breaking after {count(part['breaks_after'][0], 'Round')}"
        longest = max(5, *part["links"])
        panels.append(
            alt.Chart(
                drawn.filter(pl.col("games") > 0),
                height=150,
                title=alt.Title(title, subtitle=count(sum(drawn["games"]), "game"), fontSize=13, subtitleColor=GREY),
            )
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
        "Proposal: one day's paths",
        "Every pair starts from the day's Seed. A cell has a pair's two words. ✓ marks their match, and a star "
        f"a word that another pair played too. It shows the day's latest twelve games, up to Round {_ROUNDS_DRAWN}.",
        daily_paths,
        _daily_chart,
        _NO_DAILY,
    ),
    Report(
        "daily-days",
        "Proposal: every day's Seed",
        "How many games started from each day's Seed, and how many of them matched.",
        lambda reader: _with_proposals(reader, "daily_days"),
        empty=_NO_DAILY,
    ),
    Report(
        "chain-lengths",
        "Proposal: chain lengths",
        "Chain Reaction games by their number of links. A chain that was stopped before it broke might have grown, so "
        "it is shown apart, and paler.",
        lambda reader: _with_proposals(reader, "chain_lengths"),
        _chains_chart,
        "None of the chosen games is a Chain Reaction. Turn it on when you set up a Classic game.",
    ),
)
