"""On which attempt do Medium pairs match, and how does Classic Pair compare?"""

import polars as pl

from meld_engine.registry import MODES
from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.store.reader import Reader


def _attempts(reader: Reader) -> pl.DataFrame:
    frame = shares(reader.frame("reports/medium_attempts"), ["outcome"], "hits", "turns")
    return frame.rename({"hits": "turns", "turns": "out_of"})


def _beside_classic(reader: Reader) -> pl.DataFrame:
    modes = tuple(mode for mode, rules in MODES.items() if rules.cards or (rules.ends_on_match and 2 in rules.players))
    counts = from_sql("reports/medium_and_classic", modes=modes, sizes=())(reader)
    return shares(counts, ["attempt", "game"], "matched", "reached")


def _beside_classic_chart(frame: pl.DataFrame) -> Chart:
    step = (
        pl.when(pl.col("game").str.contains("same words only|with rulings"))
        .then(pl.lit("Attempt"))
        .otherwise(pl.lit("Round"))
    )
    named = frame.with_columns(label=pl.format("{}: {} {}", "game", step, "attempt"))
    return share_bars(named, "label", "matched", "reached", "Matched, of those who got that far", group="game")


REPORTS = on_page(
    "medium",
    "Attempts",
    Report(
        "medium-attempts",
        "Matches by attempt",
        "Finished turns, by the attempt on which the pair matched, for 3, 2 or 1 points. A match that the table ruled "
        f"counts.\n\n{INTERVALS}",
        _attempts,
        lambda frame: share_bars(frame, "outcome", "turns", "out_of", "Share of turns"),
        "None of the chosen games has a finished Medium turn. Play one on the Play page, or clear the filters.",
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
)
