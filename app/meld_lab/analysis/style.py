"""Colours and names that every chart shares."""

from collections.abc import Iterable

from meld_engine.registry import MODES, TOGGLES

# Okabe and Ito's colours, which colour-blind readers can tell apart, then three of Paul Tol's. Yellow and black are
# left out: each is lost on one of the two themes.
BLUE, ORANGE, GREEN, VERMILION, SKY, PINK = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"
GREY = "#858585"
"""For text and rules inside a chart: it can be read on light and on dark."""
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, SKY, PINK, "#999933", "#aa4499", "#44aa99", GREY)
DASHES = ((1, 0), (8, 4), (2, 3), (10, 3, 2, 3), (5, 5), (14, 4), (1, 6), (6, 2, 2, 2, 2, 2), (4, 8), (12, 8))
SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right", "triangle-left")

VENUES = {"hot_seat": "One keyboard", "room": "Phones", "recorded": "Imported", "simulated": "Simulated"}


def mode_title(variant: str) -> str:
    """The plain name of a mode, or of a variant such as `points+blackout`. A proposal says that it is one."""
    mode, *toggles = variant.split("+")
    names = [MODES[mode].title if mode in MODES else mode, *(name.replace("_", " ").title() for name in toggles)]
    proposal = (mode in MODES and MODES[mode].proposal) or any(TOGGLES[n].proposal for n in toggles if n in TOGGLES)
    return " + ".join(names) + " (proposal)" * proposal


def in_mode_order(variants: Iterable[str]) -> list[str]:
    """Each once, in the order of the Play page, with variants after their mode."""
    places = {mode: place for place, mode in enumerate(MODES)}
    return sorted(set(variants), key=lambda variant: (places.get(variant.split("+")[0], len(places)), variant))
