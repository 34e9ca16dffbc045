"""What a measure can be split by. Each split is declared here once, and is then on Explore and in reports' names."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from meld_engine.registry import MODES, defaults_of, settings_of
from meld_engine.settings import Setting
from meld_lab.reports.style import VENUES, in_mode_order, mode_title, setting_name, with_unit
from meld_lab.store.connection import literal
from meld_lab.store.tally import Grouping

_EXPERIENCE = {
    "first_time": "First-time players",
    "mixed": "Mixed tables",
    "returning": "Returning players",
    "unknown": "Unnamed players",
}
_PREVIOUS = {"matched": "After a match", "unmatched": "After a miss", "none": "In their first Round"}


class Split(NamedTuple):
    name: str
    """As in `timeouts-by-NAME`."""
    label: str
    """As it stands within a sentence."""
    grouping: Grouping
    shown: Callable[[Any], str] = str
    """A value in plain words."""
    phrase: str = "for {}"
    """That, within a sentence."""
    ranks: str = ""
    """What one value is called, if the values have no order and are many, so that the question is who stands out."""
    aside: object = None
    """A value that is drawn, but not compared with the others."""

    @property
    def column(self) -> str:
        return self.grouping.column

    def within_sentence(self, value: object) -> str:
        """A setting is not named again where its value speaks for itself."""
        shown = self.shown(value)
        bare = shown.removeprefix(f"{self.label}: ")
        shown = shown if bare in ("On", "Off", "None") or bare.isdecimal() else bare
        return self.phrase.format(shown, lower=shown[:1].lower() + shown[1:])


@cache
def splits() -> dict[str, Split]:
    settings = {setting.name: setting for mode in MODES for setting in settings_of(mode)}
    experience = Grouping("experience", "experience", view="game_experience")
    previous = Grouping("previous", "previous", "turn")
    every = (
        Split("player", "player", Grouping("player", "player", "seat"), ranks="player"),
        Split("seat", "seat", Grouping("seat", "seat", "seat"), lambda seat: f"Seat {seat + 1}", "in {lower}", "seat"),
        Split("seed", "Seed", Grouping("seed", "seed", "round"), phrase="from “{}”", ranks="Seed"),
        Split("round", "Round number", Grouping("round", "round", "round"), "Round {}".format, "in {}"),
        Split("previous", "the Round before", previous, _PREVIOUS.__getitem__, "{lower}", aside="none"),
        Split("size", "room size", Grouping("room_size", "players"), "{} players".format, "with {}"),
        Split("venue", "venue", Grouping("venue", "picked.venue"), VENUES.__getitem__, "for {lower}"),
        Split("evening", "evening", Grouping("evening", "evening"), phrase="on {}"),
        Split("experience", "experience", experience, _EXPERIENCE.__getitem__, "for {lower}"),
        Split("preset", "preset", Grouping("preset", "preset"), phrase="with “{}”"),
        *map(_by_setting, settings.values()),
    )
    return {split.name: split for split in every}


def _by_setting(setting: Setting) -> Split:
    """Games in which the setting has no effect are left out."""
    is_list = setting.chooses_words and setting.default is None
    value = "list_title" if is_list else f"coalesce(settings ->> {literal(setting.name)}, 'None')"
    kind = "BOOLEAN" if isinstance(setting.default, bool) else "INTEGER" if setting.limits else "VARCHAR"
    modes = [mode for mode in MODES if setting.name in defaults_of(mode)]
    needs = [f"picked.mode IN ({', '.join(map(literal, modes))})", *["theme NOTNULL"] * setting.needs_theme]
    if setting.only_if:
        other, values = setting.only_if
        needs.append(f"(settings ->> {literal(other)}) IN ({', '.join(literal(each).lower() for each in values)})")
    in_effect = f"CASE WHEN {' AND '.join(needs)} THEN try_cast({value} AS {kind}) END"
    return Split(
        setting.name.replace("_", "-"),
        f"list of {setting.label}" if is_list else setting_name(setting),
        Grouping(setting.name, in_effect, view="game_lists" if is_list else ""),
        lambda value: f"{setting_name(setting)}: {with_unit(setting, value)}",
        "with “{}”",
    )


def ordered(frame: pl.DataFrame, *then: str) -> pl.DataFrame:
    """Sorted by mode as on the Play page, then by these columns."""
    return frame.sort(pl.col("mode").cast(pl.Enum(in_mode_order(frame["mode"].unique()))), *then)


def titled(frame: pl.DataFrame) -> pl.DataFrame:
    """With plain names in place of the ids in `mode` and `venue`."""
    if "mode" in frame.columns and frame.height:
        titles = {mode: mode_title(mode) for mode in frame["mode"].drop_nulls().unique()}
        frame = frame.with_columns(pl.col("mode").replace(titles))
    return frame.with_columns(pl.col("^venue$").replace(VENUES))
