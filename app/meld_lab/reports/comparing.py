"""Compare by: the ways in which each mode's games can be split."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from meld_engine.registry import MODES, settings_of
from meld_engine.settings import Setting
from meld_lab.reports.style import VENUES, in_mode_order, mode_title
from meld_lab.store.reader import Reader

_EXPERIENCE = {
    "first_time": "First-time players",
    "mixed": "Mixed tables",
    "returning": "Returning players",
    "unknown": "Unnamed players",
}


class Split(NamedTuple):
    label: str
    column: str = ""
    """The column that it adds to a report, straight after `mode`."""
    suffix: str = ""
    """What it adds to a report's name, as `title` does to its title."""
    title: str = ""
    kind: type[pl.DataType] = pl.String
    shown: Callable[[Any], str] = str
    """A value in plain words."""
    phrase: str = "for {}"
    """That, within a sentence."""
    setting: Setting | None = None

    @property
    def columns(self) -> list[str]:
        return ["mode", self.column] if self.column else ["mode"]


BY_MODE = Split("Mode")
LISTED_SPLITS = (
    BY_MODE,
    Split("Room size", "room_size", "-by-size", ", by room size", pl.Int32, "{} players".format, "with {}"),
    Split("Keyboard or phones", "venue", "-by-venue", ", on one keyboard and on phones", shown=VENUES.__getitem__),
    Split("Preset", "preset", "-by-preset", ", by preset", phrase="with “{}”"),
)
"""Lists of reports hold these. The other splits would fill them with hundreds of names."""


@cache
def splits() -> tuple[Split, ...]:
    settings = {setting.name: setting for mode in MODES for setting in settings_of(mode)}
    return (
        *LISTED_SPLITS,
        Split("Evening", "evening", "-by-evening", ", by evening", pl.Date, phrase="on {}"),
        Split(
            "First-time or returning players",
            "experience",
            "-by-experience",
            ", for first-time and returning players",
            shown=_EXPERIENCE.__getitem__,
        ),
        *map(_by_setting, settings.values()),
    )


def _by_setting(setting: Setting) -> Split:
    kind: type[pl.DataType] = pl.Int32 if setting.limits else pl.String
    return Split(
        setting.label,
        setting.name,
        "-by-" + setting.name.replace("_", "-"),
        f", by {setting.label.partition(' (')[0]}",
        pl.Boolean if isinstance(setting.default, bool) else kind,
        lambda value: f"{setting.label}: {setting.shown(value)}",
        "with “{}”",
        setting,
    )


def split_frame(reader: Reader, name: str, split: Split, **parameters: object) -> pl.DataFrame:
    """The result of sql/NAME.sql, which reads `split_games`, with its column `part` as the split's own."""
    other, values = (split.setting and split.setting.only_if) or ("", ())
    reader.set_variables(
        split=split.column,
        only_if=other,
        only_if_values=json.dumps(values),
        needs_theme=bool(split.setting and split.setting.needs_theme),
    )
    frame = reader.frame(name, **parameters)
    if not split.column:
        return frame.drop("part")
    part = pl.col("part")
    parsed = {pl.Boolean: part == "true", pl.Date: part.str.to_date("%Y-%m-%d")}.get(split.kind, part.cast(split.kind))
    return frame.with_columns(parsed).rename({"part": split.column})


def split_of(frame: pl.DataFrame) -> Split:
    """How a report's table is split."""
    after_mode = dict(zip(frame.columns, frame.columns[1:], strict=False)).get("mode")
    return next((split for split in splits() if split.column == after_mode), BY_MODE)


def ordered(frame: pl.DataFrame, *then: str) -> pl.DataFrame:
    """Sorted by mode as on the Play page, then by the split, then by these columns."""
    mode = pl.col("mode").cast(pl.Enum(in_mode_order(frame["mode"].unique())))
    return frame.sort(mode, *split_of(frame).columns[1:], *then)


def titled(frame: pl.DataFrame) -> pl.DataFrame:
    """With plain names in place of the ids in `mode`, `venue`, `experience` and a setting's choices."""
    split = split_of(frame)
    if "mode" in frame.columns and frame.height:
        frame = frame.with_columns(pl.col("mode").replace({mode: mode_title(mode) for mode in frame["mode"].unique()}))
    if split.setting and split.kind == pl.String:
        frame = frame.with_columns(pl.col(split.column).replace(split.setting.choices))
    return frame.with_columns(pl.col("^venue$").replace(VENUES), pl.col("^experience$").replace(_EXPERIENCE))


def split_labels(frame: pl.DataFrame) -> pl.Series | None:
    """What each row is called within its mode, if the frame is split further."""
    split = split_of(frame)
    if not split.column:
        return None
    values = frame[split.column]
    return values.replace_strict({value: split.shown(value) for value in values.unique()}, return_dtype=pl.String)


def labelled(frame: pl.DataFrame) -> pl.DataFrame:
    """`titled`, with each row's whole name in `label`."""
    named, within = titled(frame), split_labels(frame)
    return named.with_columns(label=named["mode"] if within is None else named["mode"] + " · " + within)
