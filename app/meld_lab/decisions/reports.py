"""The Decision board and A/B comparisons, as reports."""

import polars as pl

from meld_lab.decisions.board import board, table
from meld_lab.decisions.comparison import gap_table, gaps_among
from meld_lab.reports.report import Report
from meld_lab.store.reader import Reader


def _comparisons(reader: Reader) -> pl.DataFrame:
    names = pl.Schema(dict.fromkeys(("mode", "preset_a", "preset_b"), pl.String()))
    tables = [pl.DataFrame(schema=names).hstack(gap_table([]))]
    listed = "SELECT id, measure, mode, name_a, name_b FROM experiments WHERE id IN (SELECT experiment_id FROM picked)"
    for key, measure, *named in reader.query(f"{listed} ORDER BY created_at").iter_rows():
        found = gap_table(gaps_among(reader, key, named[0], measure))
        tables.append(pl.DataFrame([named], names, orient="row").join(found, how="cross"))
    return pl.concat(tables)


REPORTS = (
    Report(
        "decisions",
        "Decision board",
        "A row for each default and open question: its verdict, and the evidence with its 95% interval.",
        lambda reader: table(board(reader)),
    ),
    Report(
        "comparisons",
        "A/B comparisons",
        "Each comparison's measures in both arms, and B minus A with its 95% interval.",
        _comparisons,
        empty="Set up a comparison on the A/B page, and play it.",
    ),
)
