"""How long do the chains of Chain Reaction grow?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.charts.bars import histogram
from meld_lab.reports.report import Chart, Report, from_sql
from meld_lab.reports.splits import titled
from meld_lab.reports.style import BLUE, GREY


def _chains_chart(frame: pl.DataFrame) -> Chart:
    endings = {"broke": "Broke", "unfinished": "Unfinished: at least this long"}
    colour = alt.Color("variable:N", title=None, legend=alt.Legend(orient="top", labelLimit=260))
    colour = colour.scale(domain=list(endings.values()), range=[BLUE, f"{GREY}73"])  # The grey is half transparent.
    panels = []
    for part in titled(frame).partition_by("mode", "breaks_after"):
        drawn = part.select("links", *endings).rename(endings).unpivot(index="links").rename({"value": "games"})
        title = f"{part['mode'][0]}, breaking after {count(part['breaks_after'][0], 'Round')}"
        bars = histogram(drawn, "links", "Links", max(5, *part["links"]), color=colour)
        panels.append(bars.properties(title=f"{title} ({count(sum(drawn['games']), 'game')})"))
    return alt.vconcat(*panels)


def _finding(frame: pl.DataFrame) -> str:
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
        "chain-lengths",
        "Proposal: chain lengths",
        "Chain Reaction games by their number of links. A chain that was stopped before it broke might have grown, so "
        "it is shown apart, and paler.",
        from_sql("reports/chain_lengths", proposals=True),
        _chains_chart,
        "None of the chosen games is a Chain Reaction. Turn it on when you set up a Classic game.",
        finding=_finding,
    ),
)
