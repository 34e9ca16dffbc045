"""How close did words come when they did not match, in the same Round or one apart?"""

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.charts.shares import NO_PAIRS, labelled_bars
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE, GREY
from meld_lab.store.reader import Reader

_BANDS = {4: "Very close", 3: "Close", 2: "Fairly close", 1: "Far", 0: "Unrelated"}
"""Those of sql/facts/distances.sql."""
_UNKNOWN = "Meaning not known"
_EXAMPLES = 3


def _closeness(reader: Reader) -> pl.DataFrame:
    counts = reader.frame("reports/pair_closeness").sort("band", descending=True, nulls_last=True)
    return counts.select(
        pl.col("band").replace_strict(_BANDS, default=_UNKNOWN, return_dtype=pl.String).alias("closeness"),
        (pl.col("band") / 5).round(1).alias("similarity_from"),
        "pairs",
        (pl.col("pairs") / pl.col("pairs").sum()).alias("share"),
        pl.col("examples").list.unique(maintain_order=True).list.head(_EXAMPLES).list.join(", "),
    )


def _closeness_finding(frame: pl.DataFrame) -> str:
    pairs = int(frame["pairs"].sum())
    close = int(frame.filter(pl.col("similarity_from") >= 0.4)["pairs"].sum())
    unrelated = int(frame.filter(closeness=_BANDS[0])["pairs"].sum())
    return (
        f"Of {count(pairs, 'pair')} of words that did not match, {close:,} ({close / pairs:.0%}) came at least fairly "
        f"close in meaning, and {unrelated:,} ({unrelated / pairs:.0%}) had nothing to do with each other."
    )


def _with_examples(frame: pl.DataFrame, label: str, size: str, colour: object) -> Chart:
    """Bars in the left third, each with its `text`, and its `examples` in a column on the right."""
    x = alt.X(f"{size}:Q", axis=None).scale(domain=[0, max(frame[size]) * 3.6], nice=False)
    y = alt.Y(f"{label}:N", sort=frame[label].to_list(), title=None)
    examples = alt.Chart().mark_text(align="left", color=GREY, fontSize=13, limit=alt.ExprRef("width * 0.55"))
    beside = examples.encode(y, x=alt.value(alt.ExprRef("width * 0.45")), text="examples:N", tooltip="examples:N")
    return alt.layer(*labelled_bars(frame, x, label, "text", colour).layer, beside, data=frame, height=alt.Step(32))


def _closeness_chart(frame: pl.DataFrame) -> Chart:
    texts = [f"{share:.0%} ({pairs:,})" for share, pairs in frame["share", "pairs"].rows()]
    colour = alt.when("datum.similarity_from >= 0.4").then(alt.value(BLUE)).otherwise(alt.value(GREY))
    return _with_examples(frame.with_columns(text=pl.Series(texts)), "closeness", "pairs", colour)


def _echoes_finding(frame: pl.DataFrame) -> str:
    word, echo = frame["one_played", "then_another"].row(0)
    times, meant = int(frame["times"].sum()), int(frame.filter(kind="meaning")["times"].sum())
    found = f"One player echoed another's word a Round later {count(times, 'time')}"
    if 0 < meant < times:
        return f"{found}, {meant:,} of them in meaning ({word}, then {echo})."
    return f"{found} ({word}, then {echo})."


def _echoes_chart(frame: pl.DataFrame) -> Chart:
    examples = pl.format("{} → {}", "one_played", "then_another").head(_EXAMPLES).str.join(", ")
    kinds = frame.group_by("kind", maintain_order=True).agg(pl.col("times").sum(), examples=examples)
    kinds = kinds.with_columns(
        label=pl.format("In {}", "kind"),
        text=pl.Series([count(times, "time") for times in kinds["times"]]),
    )
    return _with_examples(kinds, "label", "times", alt.value(BLUE))


REPORTS = on_page(
    "near_misses",
    "How close",
    Report(
        "pair-closeness",
        "How close unmatched words were",
        "Every two words that were revealed together and did not match, by their similarity in the word table, in "
        "steps of 0.2 from 0 (unrelated) to 1. Close words belong together, but need not mean the same: *hot* and "
        "*cold* are very close, and no near-miss.",
        _closeness,
        _closeness_chart,
        NO_PAIRS,
        finding=_closeness_finding,
    ),
    Report(
        "echoes",
        "Echoes",
        "One player says *holiday*, and another says *vacation* a Round later: a near-miss, had it come in the same "
        "Round. Echoes are counted where two or three players bridge their last words. The table has the first five, "
        "each with its latest game, and the download has them all.",
        from_sql("reports/echoes"),
        _echoes_chart,
        "Nobody has echoed another player's last word in the chosen games.",
        lambda frame: frame.head(5),
        finding=_echoes_finding,
    ),
)
