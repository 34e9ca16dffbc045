"""Where did one day's Seed lead each pair, and how long do the chains of Chain Reaction grow?"""

from functools import partial

import polars as pl

from meld_engine.variant import Variant
from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.reports import alt
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure
from meld_lab.reports.report import Chart, Report, ReportChoice, from_sql, traced
from meld_lab.reports.style import GREEN, GREY, INK, mode_title

_ROUNDS_DRAWN = 15
_PAIRS_ABREAST = 3
_NO_DAILY = f"None of the chosen games is a Daily {GAME}. Play today's on the Play page."
_days = from_sql("reports/daily_days", proposals=True)
daily_paths = partial(from_sql("reports/daily_paths", proposals=True), day=None)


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


def _daily_finding(frame: pl.DataFrame) -> str:
    pairs, matches = frame["pair"].n_unique(), frame.filter("matched").sort("round", maintain_order=True)
    found = f"From “{frame['seed'][0]}”, {matches['pair'].n_unique()} of {count(pairs, 'pair')} matched"
    if matches.is_empty():
        return f"{found}."
    return f"{found}, the quickest on “{matches['word'][0]}” in Round {matches['round'][0]}."


def _chains_chart(frame: pl.DataFrame) -> Chart:
    figures = []
    for mode, after, links, broke, unfinished in frame.rows():
        label = f"{count(links, 'link')} · {mode_title(Variant.named(mode).mode)}, breaking after {after}"
        cell = {"mode": mode, "breaks_after": str(after), "links": str(links)}
        basis = f"{unfinished:,} unfinished" if unfinished else ""
        figures.append(Figure(label, broke + unfinished, count(broke + unfinished, "game"), basis, cell=cell))
    return bars(figures)


def _chains_finding(frame: pl.DataFrame) -> str:
    if not frame["broke"].sum():
        longest, games = count(max(frame["links"]), "link"), count(sum(frame["unfinished"]), "game")
        return f"No chain has broken yet, and the longest has {longest} ({games})."
    kinds = frame.partition_by("mode", "breaks_after")
    most = max(kinds, key=lambda part: part["broke"].sum())
    links = most.select(pl.col("links").repeat_by("broke").explode()).drop_nulls()["links"].sort()
    typical = count(links[links.len() // 2], "link")
    return (
        f"A chain that breaks after {count(most['breaks_after'][0], 'Round')} without a match typically has {typical}, "
        f"and the longest had {links[-1]} ({count(links.len(), 'game')})."
    )


REPORTS = (
    Report(
        "daily-paths",
        "Proposal: one day's paths",
        "Every pair starts from the day's Seed. A cell has a pair's two words. ✓ marks their match, and a star "
        f"a word that another pair played too. It shows the day's latest twelve games, up to Round {_ROUNDS_DRAWN}.",
        daily_paths,
        _daily_chart,
        _NO_DAILY,
        finding=_daily_finding,
        choice=ReportChoice("day", "Day", lambda reader: _days(reader)["day"].to_list()),
    ),
    Report(
        "daily-days",
        "Proposal: every day's Seed",
        "How many games started from each day's Seed, and how many of them matched.",
        _days,
        empty=_NO_DAILY,
    ),
    Report(
        "chain-lengths",
        "Proposal: chain lengths",
        "Chain Reaction games by their number of links. A chain that is unfinished might have grown.",
        chart=_chains_chart,
        empty="None of the chosen games is a Chain Reaction. Turn it on when you set up a Classic game.",
        finding=_chains_finding,
        **traced("reports/chain_lengths", proposals=True),
    ),
)
