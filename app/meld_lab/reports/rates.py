"""For the fixed reports: shares and means with their ranges, and whether any is clearly not what is fair."""

from collections.abc import Callable, Sequence

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent
from meld_lab.reports.report import Cell, Chart, Games, in_cell
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure, estimates_of
from meld_lab.store.reader import Reader

_SAMPLE, _SIMULATED_SAMPLE = 2000, 300
"""Games of each mode that are enough: more would narrow no range by much, and would keep the designer waiting."""
SAMPLED_NOTE = f"At most {_SAMPLE:,} games of a mode are read ({_SIMULATED_SAMPLE} if simulated), as a fixed sample."
RANGES = f"A thin line is the 95% range, by group. With fewer than {MIN_UNITS} groups a share is provisional."
NO_SIGN, PROVISIONAL = "no clear sign", "provisional"


def observed(reader: Reader, name: str, *shared: str) -> pl.DataFrame:
    """The result of sql/NAME.sql on the sample. Rows with a `game_key` gain its group and its mode.

    `shared` are views that it reads more than once.
    """
    games = reader.frame("reports/sample", most=_SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE)
    with reader.among(games["game_key"].to_list()) as own:
        own.keep("picked_seats", "picked_groups", *shared)
        frame = own.frame(name)
        return frame.join(own.frame("reports/game_groups"), on="game_key") if "game_key" in frame else frame


def games_of(observe: Callable[[Reader], pl.DataFrame], hits: str = "total", total: str = "count") -> Games:
    """A report's `games`, from observations that have a `game_key`: those with most hits first."""

    def games(reader: Reader, cell: Cell) -> pl.DataFrame:
        found = in_cell(observe(reader), cell).group_by("game_key").agg(times=pl.sum(hits), out_of=pl.sum(total))
        return found.filter(pl.col("out_of") > 0).sort("times", "game_key", descending=True)

    return games


def _cells(frame: pl.DataFrame, by: Sequence[str]) -> list[Cell | None]:
    return [*frame.select(pl.col(by).cast(pl.String)).to_dicts()] if by else [None] * frame.height


def shares(counts: pl.DataFrame, by: Sequence[str], hits: str, total: str) -> pl.DataFrame:
    """`counts`, a row a `unit`, added up for each `by`. It gains `share` (hits / total), `low`, `high` and `groups`."""
    counts = counts.filter(pl.col(total) > 0).select(*by, group_id="unit", total=hits, count=total)
    found = estimates(counts, by, Measure("", "share", "group", ""))
    found = found.with_columns(share=pl.col("total") / pl.col("count")).rename({"total": hits, "count": total})
    return found.select(*by, hits, total, "share", "low", "high", "groups")


def share_bars(frame: pl.DataFrame, label: pl.Expr, hits: str, total: str, axis: str, noun: str) -> Chart:
    """For a table from `shares`."""
    named = frame.with_columns(estimate="share", total=hits, count=total)
    return interval_chart(
        named, label, Measure(axis, "share", "group", noun), *frame.columns[: frame.columns.index(hits)]
    )


def estimates(
    observations: pl.DataFrame,
    by: Sequence[str],
    measure: Measure,
    findings: tuple[str, str] | None = None,
    margin: float = 1,
    tested: int | None = None,
) -> pl.DataFrame:
    """A row for each `by`, with `estimate`, `low`, `high`, `total`, `count` and the number of units.

    With `findings`, observations also have `fair`, the total expected of them, and a row whose interval lies wholly
    below or above that (by a factor of `margin`) gets the first or the second. That interval is widened for the number
    of rows `tested` (Bonferroni), so that one table in twenty raises a false alarm, not one row in twenty.
    """
    parts, rows = estimates_of(measure, observations, by), []
    expected = estimates_of(measure, observations.with_columns(total="fair"), by) if findings else {}
    level = 1 - 0.05 / max(tested or len(parts), 1)
    for key, found in parts.items():
        row = [*key, found.value, found.low, found.high, round(found.total), round(found.count), found.units]
        if findings:
            fair = expected[key].value
            low, high = found.bounds(level)
            finding = findings[0] if high < fair / margin else findings[1] if low > fair * margin else NO_SIGN
            row += [fair, PROVISIONAL if found.provisional else finding]
        rows.append(row)
    schema = {name: observations.schema[name] for name in by} | dict.fromkeys(("estimate", "low", "high"), pl.Float64())
    schema |= dict.fromkeys(("total", "count", f"{measure.unit}s"), pl.Int64())
    schema |= {"fair": pl.Float64(), "finding": pl.String()} if findings else {}
    return pl.DataFrame(rows, schema, orient="row").with_columns(pl.col(pl.Float64).round(6)).sort(by)


def audit_finding(frame: pl.DataFrame, label: pl.Expr, what: str, measure: Measure) -> str:
    """For a table from `estimates` with findings: the row that stands out most, or that `what` has not been found."""
    named = frame.with_columns(label=label, gap=(pl.col("estimate") - pl.col("fair")).abs())
    judged = named.filter(pl.col("finding") != PROVISIONAL)
    if judged.is_empty():
        needed = f"{MIN_UNITS} different tables must try each, and at most {max(frame['groups'])} have"
        return f"It is too early to say whether {what}: {needed}."
    flagged = judged.filter(pl.col("finding") != NO_SIGN)
    row = (flagged if flagged.height else judged).sort("gap", descending=True, maintain_order=True).row(0, named=True)
    seen = f"{row['total']:,} of {count(row['count'], measure.observation)}"
    figures = f"“{row['label']}”, at {percent(row['estimate'])} where {percent(row['fair'])} is expected ({seen})"
    if flagged.is_empty():
        return f"There is no clear sign that {what}: even the widest gap, {figures}, may be chance."
    others = f", and {count(flagged.height - 1, 'other row')} marked ▲" if flagged.height > 1 else ""
    return f"More than chance is at work in {figures}{others}."


def interval_chart(frame: pl.DataFrame, label: pl.Expr, measure: Measure, *by: str) -> Chart:
    """For a table from `estimates`, with a tick at what would be fair. `by` makes its rows lead to games."""
    share, figures = measure.scale == "share", []
    for row, cell in zip(frame.with_columns(label=label).iter_rows(named=True), _cells(frame, by), strict=True):
        basis = (f"{row['total']:,} of " if share else "") + count(row["count"], measure.observation)
        text, finding = measure.number(row["estimate"]) + measure.suffix, row.get("finding", NO_SIGN)
        mark = "" if finding in (NO_SIGN, PROVISIONAL) else finding.capitalize()
        figure = Figure(row["label"], row["estimate"], text, basis, row["low"], row["high"], cell=cell, mark=mark)
        figures.append(figure._replace(units=row[f"{measure.unit}s"], expected=row.get("fair")))
    return bars(figures, measure.label) if share else bars(figures, measure.label, "d", (1, 5))
