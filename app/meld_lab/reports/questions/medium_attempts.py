"""On which attempt do Medium pairs match, and how does Classic Pair compare?"""

import polars as pl

from meld_engine.registry import MODES
from meld_engine.wording import count, listed
from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.findings import percent, so_far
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


def _attempts_finding(frame: pl.DataFrame) -> str:
    matched = frame.filter(pl.col("outcome").str.starts_with("Attempt"))["turns"]
    turns, first = frame["out_of"][0], frame.filter(outcome="Attempt 1")["turns"][0]
    return (
        f"Pairs match in {percent(sum(matched) / turns)} of turns, and in {percent(first / turns)} on the first "
        f"attempt ({count(turns, 'turn')}){so_far(frame['groups'][0])}"
    )


def _beside_classic_finding(frame: pl.DataFrame) -> str:
    first = frame.filter(attempt=1)
    rows = first.select("game", "share", "matched", "reached").rows()
    figures = [f"{percent(share)} in “{game}” ({matched:,} of {reached:,})" for game, share, matched, reached in rows]
    return f"The chance of a match at the first try is {listed(figures)}{so_far(min(first['groups']))}"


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
        finding=_attempts_finding,
    ),
    Report(
        "medium-and-classic",
        "Medium beside Classic Pair",
        "Of the pairs that reached a first, second or third try, the share that matched on it. Medium opens with two "
        "cards and Classic with one Seed. *Same words only* holds Medium to Classic's exact rule. The mode and size "
        f"filters do not apply here, and games with a house rule are left out.\n\n{INTERVALS}",
        _beside_classic,
        _beside_classic_chart,
        "Play a Medium game and a Classic Pair to compare them.",
        finding=_beside_classic_finding,
    ),
)
