"""Colours and names that every chart shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from meld_engine.registry import MODES
from meld_engine.settings import Setting, Value
from meld_engine.variant import Variant
from meld_engine.wording import count
from meld_lab.play.venues import LIVE_VENUES
from meld_lab.reports import alt

# Okabe and Ito's colours, which colour-blind readers can tell apart, then three of Paul Tol's. Yellow and black are
# left out: each is lost on one of the two themes.
BLUE, ORANGE, GREEN, VERMILION, SKY, PINK = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"
GREY = "#858585"
"""For lesser text and rules inside a chart: it can be read on light and on dark."""
INK = "currentColor"
"""The page's own text colour."""
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, SKY, PINK, "#999933", "#aa4499", "#44aa99", GREY)
DASHES = ((1, 0), (8, 4), (2, 3), (10, 3, 2, 3), (5, 5), (14, 4), (1, 6), (6, 2, 2, 2, 2, 2), (4, 8), (12, 8))

_MIDDLE = "regexp('^(.{' + floor(length(datum.label) / 2 - 3) + ',}?) ')"
"""A Vega expression for a label up to the first space from about its middle on."""
LABEL_LINES: dict[str, Any] = {
    "labelLimit": 420,
    "labelExpr": f"length(datum.label) > 36 ? split(replace(datum.label, {_MIDDLE}, '$1\\n'), '\\n') : datum.label",
    "labelLineHeight": 13,
    "labelOffset": {"expr": "length(datum.value) > 36 ? -6 : 0"},
}
"""For an axis of row names. A long one breaks into two lines, so that a laptop's screen has room left for the plot."""

_PLACES = {mode: place for place, mode in enumerate(MODES)}
VENUES: dict[str, str] = {
    **{str(venue): title for venue, title in LIVE_VENUES.items()},
    "recorded": "Imported",
    "scripted": "Game scripts",
    "simulated": "Simulated",
}
REFUSALS = {
    "invalid": "Not a valid word",
    "filtered": "Filtered",
    "repeat": "Already used",
    "blocked": "Blacked out",
    "off_theme": "Off-Theme",
}
KIND_SYMBOLS = {"form": "▲", "spelling": "■", "meaning": "◆"}
"""Of near-misses, so that colour is never all that tells them apart."""
KIND_KEY = ", ".join(f"{symbol} for {kind}" for kind, symbol in KIND_SYMBOLS.items())


def mode_title(variant: str) -> str:
    return Variant.named(variant).title


def setting_name(setting: Setting) -> str:
    """Its label without the unit."""
    return setting.label.partition(" (")[0] if setting.limits else setting.label


def with_unit(setting: Setting, value: Value) -> str:
    """A value in plain words, such as "20 seconds"."""
    shown = setting.shown(value)
    return count(int(shown), setting.unit.removesuffix("s")) if setting.unit and shown.isdecimal() else shown


def in_mode_order(variants: Iterable[str]) -> list[str]:
    """Each once, in the order of the Play page, with variants after their mode."""
    return sorted(set(variants), key=lambda variant: (_PLACES.get(Variant.named(variant).mode, len(MODES)), variant))


def places_of(variants: Sequence[str]) -> list[int]:
    """Each one's place in the palette. A plain mode has the same in every chart; variants take those left over."""
    spare = (place for place in reversed(range(len(PALETTE))) if place not in map(_PLACES.get, variants))
    return [_PLACES[variant] if variant in _PLACES else next(spare, 0) for variant in variants]


def lines_by(
    field: str, names: list[str], places: Sequence[int] = range(len(PALETTE)), **legend: Any
) -> tuple[alt.Color, alt.StrokeDash]:
    """A colour and a dash for each name, under one legend, so that colour is never the only signal."""
    shared = alt.Legend(symbolType="stroke", symbolSize=500, symbolOpacity=1, labelLimit=420, **legend)
    colours, dashes = [PALETTE[place] for place in places], [list(DASHES[place]) for place in places]
    return (
        alt.Color(f"{field}:N", title=None, legend=shared).scale(domain=names, range=colours),
        alt.StrokeDash(f"{field}:N", title=None, legend=shared).scale(domain=names, range=dashes),
    )
