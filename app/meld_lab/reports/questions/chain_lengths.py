"""How long do the chains of Chain Reaction grow?"""

import altair as alt
import polars as pl

from meld_engine.wording import count
from meld_lab.reports.comparing import titled
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE, GREY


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


REPORTS = on_page(
    "proposals",
    "Chain lengths",
    Report(
        "chain-lengths",
        "Proposal: chain lengths",
        "Chain Reaction games by their number of links. A chain that was stopped before it broke might have grown, so "
        "it is shown apart, and paler.",
        from_sql("reports/chain_lengths", proposals=True),
        _chains_chart,
        "None of the chosen games is a Chain Reaction. Turn it on when you set up a Classic game.",
    ),
)
