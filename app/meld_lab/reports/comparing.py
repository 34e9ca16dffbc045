"""The three ways in which a report is split: by mode, by mode and room size, and by mode and venue."""

from typing import NamedTuple

import polars as pl

from meld_lab.reports.style import VENUES, in_mode_order, mode_title


class Split(NamedTuple):
    label: str
    column: str = ""
    suffix: str = ""
    """What it adds to a report's name, as `title` does to its title."""
    title: str = ""

    @property
    def columns(self) -> list[str]:
        return ["mode", self.column] if self.column else ["mode"]


BY_MODE = Split("Mode")
SPLITS = (
    BY_MODE,
    Split("Room size", "room_size", "-by-size", ", by room size"),
    Split("Keyboard or phones", "venue", "-by-venue", ", on one keyboard and on phones"),
)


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
