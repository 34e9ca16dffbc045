"""The board as HTML, a card at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from meld_lab.decisions import wording
from meld_lab.decisions.deciding import ReviewRow
from meld_lab.decisions.finding import Finding
from meld_lab.templating import templates_of


@dataclass(frozen=True)
class Axis:
    """From left to right. For ratings it runs backwards, so that the alternative's gains are on the right."""

    start: float
    end: float

    @classmethod
    def of(cls, finding: Finding) -> "Axis":
        """Wide enough for the aim and the estimates. A range may run off its end."""
        readings = finding.main.readings
        reach = max(abs(value) for value in (*finding.aim.edges, *(each.estimate for each in readings))) or 1
        ends = max(abs(end) for each in readings for end in (each.low, each.high))
        end = min(max(1.25 * reach, ends), math.inf if finding.card.compares else 3 * reach)
        step = 10 ** math.floor(math.log10(end))
        end = min(math.ceil(end / step) * step, 1 if finding.card.measure.scale == "share" else math.inf)
        if finding.card.section == "modes":
            return cls(1, 5)
        return cls(end, -end) if finding.card.compares else cls(0, end)

    def at(self, value: float) -> float:
        """How far along, as a percentage."""
        return round(min(max(100 * (value - self.start) / (self.end - self.start), 0), 100), 2)

    def span(self, low: float | None, high: float | None) -> str:
        """As CSS. None is an open end."""
        left, right = sorted((self.at(-math.inf if low is None else low), self.at(math.inf if high is None else high)))
        return f"left: {left}%; right: {100 - right:.2f}%"


_TEMPLATES = templates_of("meld_lab.decisions", axis_of=Axis.of, words=wording)


def style() -> str:
    """The board's style sheet. It takes its text colour from the page, so it suits light and dark."""
    return f"<style>{_TEMPLATES.get_template('cards.css').render()}</style>"


def row_html(finding: Finding | None) -> str:
    """Without a finding, the headings."""
    return _TEMPLATES.get_template("row.html").render(finding=finding)


def card_html(finding: Finding) -> str:
    return _TEMPLATES.get_template("card.html").render(finding=finding)


def review_html(rows: Sequence[ReviewRow]) -> str:
    return _TEMPLATES.get_template("review.html").render(rows=rows)


def history_html(finding: Finding) -> str:
    return _TEMPLATES.get_template("history.html").render(finding=finding)
