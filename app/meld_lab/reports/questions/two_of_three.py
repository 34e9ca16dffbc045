"""How often do just two of three match in Triangles?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.comparing import titled
from meld_lab.reports.findings import so_far
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import mode_title
from meld_lab.store.reader import Reader

_OUTCOMES = pl.Enum(["No match", "Two of three", "All three"])


def _two_of_three(reader: Reader) -> pl.DataFrame:
    frame = shares(reader.frame("reports/two_of_three"), ["mode", "outcome"], "hits", "rounds")
    return frame.sort("mode", pl.col("outcome").cast(_OUTCOMES)).rename({"hits": "rounds", "rounds": "out_of"})


def _two_of_three_chart(frame: pl.DataFrame) -> Chart:
    label = pl.col("outcome") if frame["mode"].n_unique() == 1 else pl.format("{} · {}", "mode", "outcome")
    return share_bars(titled(frame).with_columns(label=label), "label", "rounds", "out_of", "Share of Triangles Rounds")


def _two_of_three_finding(frame: pl.DataFrame) -> str:
    frame = frame.filter(mode=frame.sort("out_of", descending=True, maintain_order=True)["mode"][0])
    rounds = dict(frame["outcome", "rounds"].rows())
    return (
        f"Two of three matched in {rounds['Two of three']:,} of {count(frame['out_of'][0], 'Round')} of "
        f"{mode_title(frame['mode'][0])} and had to play on; all three matched in {rounds['All three']:,}"
        f"{so_far(frame['groups'][0])}"
    )


def _examples_finding(frame: pl.DataFrame) -> str:
    two, third = frame["two_said", "third_said"].row(0)
    return f"In the latest, two said {two} and the third {f'said {third}' if third else 'gave no word'}."


REPORTS = on_page(
    "near_misses",
    "Two of three",
    Report(
        "two-of-three",
        "Two of three in Triangles",
        f"Revealed Triangles Rounds, by how many were on one word. Two of three plays on (T-4).\n\n{INTERVALS}",
        _two_of_three,
        _two_of_three_chart,
        "None of the chosen games is a Triangles game. Play one with three players, or clear the filters.",
        finding=_two_of_three_finding,
    ),
    Report(
        "two-of-three-examples",
        "The latest two of three",
        "What two players said, and what the third did.",
        from_sql("reports/two_of_three_examples"),
        empty="No Triangles Round of the chosen games came out two of three.",
        finding=_examples_finding,
    ),
)
