"""How long do Rounds and games take, on the game clock and at the table?"""

from functools import partial

import polars as pl

from meld_engine.wording import count
from meld_lab.reports import alt
from meld_lab.reports.comparing import BY_MODE, Split, labelled, ordered, split_frame, split_of
from meld_lab.reports.findings import Figure, comparison
from meld_lab.reports.observations import SAMPLED_NOTE, sample_size
from meld_lab.reports.report import Chart, Report, on_page
from meld_lab.reports.style import BLUE, INK, LABEL_LINES, ORANGE
from meld_lab.stats.estimators import median_interval
from meld_lab.store.reader import Reader

_CLOCKS = {"game": "on the game clock", "table": "at the table"}
_QUANTILES = ("seconds_10", "seconds_25", "median_seconds", "seconds_75", "seconds_90")
_METHOD = (
    "The dot is the median, the bar holds the middle half, and the line eight in ten. The two clocks differ most on "
    "one keyboard, where the game clock counts as if everyone had typed at once. Only games played in the app have a "
    "time at the table, and it includes pauses. Whether a gap is clear is judged from the groups' own medians. "
    + SAMPLED_NOTE
)
_UNTIMED = "Play a game to its end on the Play page, or import one that has its words' times."


def _times(of: str, reader: Reader, split: Split = BY_MODE) -> pl.DataFrame:
    found = split_frame(reader, "reports/times", split, of=of, most=sample_size(reader))
    bounds = [median_interval(medians) for medians in found["group_medians"].to_list()]
    frame = found.select(
        *split.columns,
        "clock",
        pl.col("count").alias(f"{of}s"),
        *(pl.col("quantiles").list.get(place).alias(name) for place, name in enumerate(_QUANTILES)),
        groups=pl.col("group_medians").list.len().cast(pl.Int64),
    ).hstack(pl.DataFrame(bounds, {"low": float, "high": float}, orient="row"))
    held = pl.min_horizontal("low", "median_seconds"), pl.max_horizontal("high", "median_seconds")
    return ordered(frame.with_columns(held).with_columns(pl.col(pl.Float64).round(3)), "clock")


def spoken(seconds: float) -> str:
    if seconds < 9.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return f"{rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def _finding(noun: str, frame: pl.DataFrame) -> str:
    counted = f"{noun.lower()}s"

    def figure(rows: pl.DataFrame) -> Figure:
        median, low, high, size, groups = rows.select("median_seconds", "low", "high", counted, "groups").row(0)
        return Figure(median, low, high, size, groups, spoken(median), count(size, noun))

    def on_both_clocks(rows: pl.DataFrame) -> str:
        own = frame.join(rows, on=split_of(frame).columns, how="semi", maintain_order="left")
        times = [f"{spoken(median)} {_CLOCKS[clock]}" for clock, median in own["clock", "median_seconds"].rows()]
        return f"a typical {noun} takes {' and '.join(times)} ({count(max(own[counted]), noun)})"

    # The time at the table is what players feel, so it leads unless more can be compared on the game clock.
    clock = max(reversed(_CLOCKS), key=lambda name: frame.filter(clock=name).height)
    return comparison(frame.filter(clock=clock), f"{_CLOCKS[clock]} a typical {noun} takes", figure, on_both_clocks)


def _chart(noun: str, unit: str, seconds_in_unit: int, frame: pl.DataFrame) -> Chart:
    rows = frame.select("median_seconds", f"{noun.lower()}s").rows()
    drawn = labelled(frame).select(
        *(pl.col(name) / seconds_in_unit for name in _QUANTILES),
        "clock",
        label=pl.format("{}: {}", pl.col("clock").replace({"game": "Game clock", "table": "At the table"}), "label"),
        text=pl.Series(f"{spoken(median)} · {count(size, noun)}" for median, size in rows),
    )
    y = alt.Y("label:N", sort=drawn["label"].to_list(), title=None).axis(**LABEL_LINES)
    base = alt.Chart(drawn).encode(y)
    colour = alt.Color("clock:N", legend=None).scale(domain=list(_CLOCKS), range=[BLUE, ORANGE])
    return alt.layer(
        base.mark_rule().encode(alt.X("seconds_10:Q", title=unit).axis(tickCount=6), x2="seconds_90:Q", color=colour),
        base.mark_bar(size=14).encode(x="seconds_25:Q", x2="seconds_75:Q", color=colour),
        base.mark_circle(size=60, opacity=1, color=INK).encode(x="median_seconds:Q"),
        base.mark_text(align="left", dx=10, color=INK, fontSize=12).encode(x=alt.value("width"), text="text:N"),
        height=alt.Step(32),
    )


REPORTS = on_page(
    "round_lengths",
    "Seconds and minutes",
    Report(
        "game-times",
        "How long a game takes",
        "Finished games only, so one that was given up because it dragged is missing. The game clock runs to the last "
        "Reveal before any sudden death. The time at the table runs from the first Round's opening to the very last "
        f"Reveal.\n\n{_METHOD}",
        partial(_times, "game"),
        partial(_chart, "game", "Minutes", 60),
        f"None of the chosen games is finished and timed. {_UNTIMED}",
        finding=partial(_finding, "game"),
        splits=True,
    ),
    Report(
        "round-times",
        "How long a Round takes",
        "From a Round's opening to its Reveal. On the game clock that is its slowest word, or the whole Round Timer "
        f"if anyone missed. The pause after the Reveal is in neither time.\n\n{_METHOD}",
        partial(_times, "round"),
        partial(_chart, "Round", "Seconds", 1),
        f"None of the chosen games has a timed Round. {_UNTIMED}",
        finding=partial(_finding, "Round"),
        splits=True,
    ),
)
