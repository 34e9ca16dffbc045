"""Medium by the house rules, and beside Classic Pair."""

import altair as alt
import polars as pl

from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import BLUE, INK
from meld_lab.store.reader import Reader

_NO_TURNS = "None of the chosen games has a finished Medium turn. Play one on the Play page, or clear the filters."
_PAIRS_DRAWN = 20


def _attempts(reader: Reader) -> pl.DataFrame:
    frame = shares(reader.frame("reports/medium_attempts"), ["outcome"], "hits", "turns")
    return frame.rename({"hits": "turns", "turns": "out_of"})


def _beside_classic(reader: Reader) -> pl.DataFrame:
    with reader.refiltered(modes=("medium", "classic_pair"), sizes=()) as both:
        return shares(both.frame("reports/medium_and_classic"), ["attempt", "game"], "matched", "reached")


def _beside_classic_chart(frame: pl.DataFrame) -> Chart:
    step = pl.when(pl.col("game").str.starts_with("Medium")).then(pl.lit("Attempt")).otherwise(pl.lit("Round"))
    named = frame.with_columns(label=pl.format("{}: {} {}", "game", step, "attempt"))
    return share_bars(named, "label", "matched", "reached", "Matched, of those who got that far", group="game")


def _pairs_chart(frame: pl.DataFrame) -> Chart:
    drawn = (
        frame.head(_PAIRS_DRAWN)
        .sort("points_a_turn", descending=True, maintain_order=True)
        .with_row_index("row", 1)
        .with_columns(
            label=pl.format("{}. {}", "row", "pair"),  # Two pairs may have the same names.
            text=pl.format(
                "{} in {} turn{}",
                "points",
                "turns",
                pl.when(pl.col("turns") > 1).then(pl.lit("s")).otherwise(pl.lit("")),
            ),
        )
    )
    base = alt.Chart(drawn).encode(
        alt.X("points_a_turn:Q", title="Points a turn (3 at most)")
        .scale(domain=[0, 3.7], nice=False)
        .axis(values=[0, 1, 2, 3]),
        alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(labelLimit=260),
    )
    texts = base.mark_text(align="left", dx=6, color=INK, fontSize=12).encode(text="text:N")
    chart: Chart = (base.mark_bar(color=BLUE, size=16) + texts).properties(height=alt.Step(26))
    return chart


def _cooperative_chart(frame: pl.DataFrame) -> Chart:
    panels = []
    for part in frame.partition_by("players"):
        players, most = part["players"][0], part["out_of"][0]
        base = alt.Chart(part, height=130).encode(
            alt.X("total:Q", title=f"{players} players: the table's total, out of {most}")
            .scale(domain=[-0.5, most + 0.5], nice=False)
            .axis(tickMinStep=1, format="d"),
            alt.Y("games:Q", title="Games").axis(tickMinStep=1, tickCount=3, format=",d"),
            tooltip=[alt.Tooltip("total:Q", title="Total"), alt.Tooltip("games:Q", title="Games")],
        )
        panels.append(base.mark_bar(color=BLUE, size=7))
    return alt.vconcat(*panels)


REPORTS = (
    Report(
        "medium-attempts",
        "Matches by attempt",
        "Finished turns, by the attempt on which the pair matched, for 3, 2 or 1 points. A match that the table ruled "
        f"counts.\n\n{INTERVALS}",
        _attempts,
        lambda frame: share_bars(frame, "outcome", "turns", "out_of", "Share of turns"),
        _NO_TURNS,
    ),
    Report(
        "medium-and-classic",
        "Medium beside Classic Pair",
        "Of the pairs that reached a first, second or third try, the share that matched on it. Medium opens with two "
        "cards and Classic with one Seed. *Same words only* holds Medium to Classic's exact rule. The mode and player "
        f"filters do not apply here.\n\n{INTERVALS}",
        _beside_classic,
        _beside_classic_chart,
        "Play a Medium game and a Classic Pair to compare them.",
    ),
    Report(
        "medium-pairs",
        "Scores by pair",
        "Each pair's points for a turn, over all their games, since twists give pairs more or fewer turns. The chart "
        f"has the {_PAIRS_DRAWN} pairs with the most turns, and the download up to 1,000.",
        lambda reader: reader.frame("reports/medium_pairs"),
        _pairs_chart,
        _NO_TURNS,
    ),
    Report(
        "medium-cooperative",
        "Cooperative totals",
        "The shared totals of finished Cooperative table games. A table can score nine points for each player, so "
        "totals are compared only within one player count.",
        lambda reader: reader.frame("reports/medium_cooperative"),
        _cooperative_chart,
        "None of the chosen games is a finished Cooperative table. Choose that twist when you set up Medium.",
    ),
    Report(
        "medium-rulings",
        "Matches that needed a ruling",
        "Answers that were not identical, but that the table ruled to mean the same: out of all Medium matches, and "
        f"out of all the differing answers that it ruled on.\n\n{INTERVALS}",
        lambda reader: shares(reader.frame("reports/medium_rulings"), ["among"], "accepted", "out_of"),
        lambda frame: share_bars(frame, "among", "accepted", "out_of", "Share accepted by the table's ruling"),
        _NO_TURNS,
    ),
    Report(
        "medium-ruling-examples",
        "The latest answers ruled the same",
        "What a more forgiving referee would have to accept.",
        lambda reader: reader.frame("reports/medium_ruling_examples"),
        empty="The table has ruled no two answers the same.",
    ),
)
