"""The three ways in which a report is split: by mode, by mode and room size, and by mode and venue."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from meld_lab.reports.report import Report
from meld_lab.reports.style import VENUES, in_mode_order, mode_title


@dataclass(frozen=True)
class Split:
    label: str
    suffix: str
    """What it adds to a report's name."""
    column: str | None

    @property
    def columns(self) -> list[str]:
        return ["mode", self.column] if self.column else ["mode"]


SPLITS = (
    Split("Mode", "", None),
    Split("Room size", "-by-size", "room_size"),
    Split("Keyboard or phones", "-by-venue", "venue"),
)
_TITLES = {None: "", "room_size": ", by room size", "venue": ", on one keyboard and on phones"}


def each_split(report: Callable[[Split], Report]) -> list[Report]:
    """The report for each split, which is added to its name and title."""
    made = [(split, report(split)) for split in SPLITS]
    return [replace(one, name=one.name + split.suffix, title=one.title + _TITLES[split.column]) for split, one in made]


def ordered(frame: pl.DataFrame, *then: str) -> pl.DataFrame:
    """Sorted by mode as on the Play page, then by the split, then by these columns."""
    mode = pl.col("mode").cast(pl.Enum(in_mode_order(frame["mode"].unique())))
    return frame.sort(mode, *(name for name in ("room_size", "venue") if name in frame.columns), *then)


def titled(frame: pl.DataFrame) -> pl.DataFrame:
    """With plain names in place of the ids in `mode` and `venue`."""
    if "mode" in frame.columns and frame.height:
        frame = frame.with_columns(pl.col("mode").replace({mode: mode_title(mode) for mode in frame["mode"].unique()}))
    return frame.with_columns(pl.col("^venue$").replace(VENUES))


def split_label(frame: pl.DataFrame) -> pl.Expr | None:
    """What a row of a `titled` frame is called within its mode, if the frame is split further."""
    if "room_size" in frame.columns:
        return pl.format("{} players", "room_size")
    return pl.col("venue") if "venue" in frame.columns else None


def labelled(frame: pl.DataFrame) -> pl.DataFrame:
    """`titled`, with each row's whole name in `label`."""
    within = split_label(frame)
    return titled(frame).with_columns(label=pl.col("mode") if within is None else pl.format("{} · {}", "mode", within))
