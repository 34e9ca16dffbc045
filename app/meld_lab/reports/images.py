"""A chart as a picture that can stand alone, on a slide or in a report."""

import importlib
import textwrap
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from meld_engine.errors import MeldError
from meld_lab.reports.report import Chart, vega_lite
from meld_lab.reports.style import GREY

_WIDTH, _LINE = 640, 90
"""The plot's pixels, and the characters in a line of its title."""
_FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
"""These are equally wide, so text fits as it was measured, whichever of them a reader has."""
SIMULATED = "Simulated games: no evidence about people"


def png(chart: Chart, finding: str, about: Sequence[str]) -> bytes:
    """Under its finding, and a line that says what it is `about`."""
    spec = _sized(chart)
    caption = " · ".join([*about, *filter(None, [spec.get("title")])])
    spec["title"] = {
        "text": textwrap.wrap(finding, _LINE),
        "subtitle": textwrap.wrap(caption, 3 * _LINE // 2),
        **{"anchor": "start", "fontSize": 20, "subtitleFontSize": 14, "subtitlePadding": 8, "offset": 18},
    }
    return bytes(_converter().vegalite_to_png(spec, scale=2, allowed_base_urls=[]))


def svg(chart: Chart) -> str:
    return str(_converter().vegalite_to_svg(_sized(chart), allowed_base_urls=[]))


def _sized(chart: Chart) -> dict[str, Any]:
    text = {"labelFontSize": 13, "titleFontSize": 13, "titleFontWeight": "normal"}
    config: dict[str, Any] = {"view": {"continuousWidth": _WIDTH, "stroke": None}, "legend": text, "font": _FONT}
    config["axis"] = text | {"gridColor": f"{GREY}30", "domain": False, "ticks": False, "labelPadding": 6}
    return vega_lite(chart) | {"config": config, "padding": 20, "background": "white"}


def _converter() -> ModuleType:
    try:
        return importlib.import_module("vl_convert")
    except ImportError:
        raise MeldError(
            "Pictures need the package vl-convert-python, which has no build for this Python. On Windows for ARM, "
            "install the lab with the x64 Python."
        ) from None
