import polars as pl

from meld_lab.reports import alt
from meld_lab.reports.report import Report
from meld_lab.ui.views import chart_spec


def test_a_chart_keeps_every_row_of_a_very_long_game():
    frame = pl.DataFrame({"round": range(6000), "score": [None, 0.5] * 3000})
    report = Report("long", "Long", "", lambda: frame, lambda rows: alt.Chart(rows).mark_point().encode(x="round:Q"))
    (table,) = chart_spec(report, frame, [], None)["datasets"].values()
    assert table.to_pylist() == frame.to_dicts()
