"""The board as HTML: a card at a time for its page, or the whole as one file that needs no network."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from meld_lab.branding import GAME
from meld_lab.decisions.board import Board
from meld_lab.decisions.card import Finding

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Axis:
    start: float
    end: float

    @classmethod
    def of(cls, finding: Finding) -> "Axis":
        """Wide enough for the aim and the estimates. An interval may run off its end."""
        card, estimates = finding.card, [evidence.estimate for _, evidence in finding.others]
        reach = _largest([*finding.aim.edges, *(each.value for each in estimates)]) or 1
        ends = _largest(end for each in estimates for end in (each.low, each.high))
        end = min(max(1.25 * reach, ends), 3 * reach)
        step = 10 ** math.floor(math.log10(end))
        end = min(math.ceil(end / step) * step, 1 if card.measure.scale == "share" else math.inf)
        return cls(-end if card.signed else 0, end)

    def at(self, value: float | None, default: float = 0) -> float:
        """How far along, as a percentage."""
        if value is None:
            return default
        return round(100 * (min(max(value, self.start), self.end) - self.start) / (self.end - self.start), 2)


def _largest(values: Iterable[float]) -> float:
    return max((abs(value) for value in values if math.isfinite(value)), default=0)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals.update(axis_of=Axis.of, infinity=math.inf)
    return environment


def style() -> str:
    """The cards' style sheet. It takes its text colour from the page, so it suits light and dark."""
    return f"<style>{_environment().get_template('cards.css').render()}</style>"


def card_html(finding: Finding) -> str:
    return _environment().get_template("card.html").render(finding=finding, unfolded=False)


def report_html(board: Board, chosen: str = "") -> str:
    """`chosen` says in words which games the filters picked."""
    return _environment().get_template("report.html").render(board=board, chosen=chosen, game=GAME, today=date.today())
