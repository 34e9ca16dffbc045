"""Tables of estimates with their intervals, a row for each kind of observation, and the chart that draws them."""

from collections.abc import Sequence

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.findings import percent
from meld_lab.reports.observations import SAMPLED_NOTE
from meld_lab.reports.report import Chart
from meld_lab.reports.style import BLUE, INK, LABEL_LINES, VERMILION
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure, estimate_of

NO_SIGN, PROVISIONAL = "no clear sign", "provisional"
ADVANTAGE = ("disadvantage", "advantage")
HOW_FAIR = (
    "The line is the 95% interval, by group, and the upright tick what would be fair. A row is marked ▲ only if it "
    f"stands out after allowing for the number of rows. {SAMPLED_NOTE}"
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
    parts, rows = observations.partition_by(by, as_dict=True), []
    level = 1 - 0.05 / max(tested or len(parts), 1)
    for key, part in parts.items():
        found = estimate_of(measure, part)
        row = [*key, found.value, found.low, found.high, round(found.total), round(found.count), found.units]
        if findings:
            fair = estimate_of(measure, part.with_columns(total="fair")).value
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
        needed, most = count(MIN_UNITS, measure.unit), max(frame[f"{measure.unit}s"])
        return f"It is too early to say whether {what}: that takes {needed}, and the most in any row is {most}."
    flagged = judged.filter(pl.col("finding") != NO_SIGN)
    row = (flagged if flagged.height else judged).sort("gap", descending=True, maintain_order=True).row(0, named=True)
    seen = f"{row['total']:,} of {count(row['count'], measure.observation)}"
    figures = f"“{row['label']}”, at {percent(row['estimate'])} where {percent(row['fair'])} is expected ({seen})"
    if flagged.is_empty():
        return f"There is no clear sign that {what}: even the widest gap, {figures}, may be chance."
    others = f", and {count(flagged.height - 1, 'other row')} marked ▲" if flagged.height > 1 else ""
    return f"More than chance is at work in {figures}{others}."


def interval_chart(frame: pl.DataFrame, label: pl.Expr, measure: Measure) -> Chart:
    """A dot and a line a row, with its count written beside the plot, and a tick at what would be fair."""
    units, share, rows = f"{measure.unit}s", measure.scale == "share", []
    for row in frame.with_columns(label=label).iter_rows(named=True):
        finding = row.get("finding", NO_SIGN) if row[units] >= MIN_UNITS else PROVISIONAL
        seen = (f"{row['total']:,} of " if share else "") + count(row["count"], measure.observation)
        text = f"{measure.number(row['estimate'])}{measure.suffix} · {seen}, {count(row[units], measure.unit)}"
        flagged = finding not in (NO_SIGN, PROVISIONAL)
        if finding != NO_SIGN:
            text = f"▲ {finding.capitalize()}: {text}" if flagged else f"{text}, {PROVISIONAL}"
        kept = {name: row.get(name) for name in ("label", "estimate", "low", "high", "fair")}
        rows.append(kept | {"text": text, "flagged": flagged, "provisional": finding == PROVISIONAL})
    drawn = pl.DataFrame(rows, schema_overrides={"fair": pl.Float64})
    base = alt.Chart(drawn).encode(y=alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(**LABEL_LINES))
    scale = alt.Scale(zero=True) if share else alt.Scale(domain=[1, 5])
    x = alt.X("low:Q", title=measure.label, scale=scale).axis(format="~%" if share else "d", tickCount=4)
    colour = alt.Color("flagged:N", legend=None, scale=alt.Scale(domain=[True, False], range=[VERMILION, BLUE]))
    layers = [
        base.mark_rule(strokeWidth=2).encode(x, x2="high:Q", color=colour).transform_filter("!datum.provisional"),
        base.mark_circle(size=80, opacity=1).encode(x="estimate:Q", color=colour),
        base.mark_text(align="left", dx=10, color=INK, fontSize=12).encode(x=alt.value("width"), text="text:N"),
    ]
    if "fair" in frame.columns:
        layers.append(base.mark_tick(color=INK, thickness=2, size=18).encode(x="fair:Q"))
    return alt.layer(*layers, height=alt.Step(30))
