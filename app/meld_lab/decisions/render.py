"""The board as HTML: a card at a time for its page, and the rulebook, whose file needs no network."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from meld_lab.branding import GAME
from meld_lab.decisions import rulebook, wording
from meld_lab.decisions.board import Board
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
        end = min(max(1.25 * reach, ends), 3 * reach)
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


def rulebook_html(board: Board) -> str:
    """For a page of the app."""
    return f"<style>{_rulebook('rulebook.css', board)}</style>{_rulebook('rulebook.html', board)}"


def rulebook_file(board: Board) -> str:
    return _rulebook("rulebook_file.html", board)


def _rulebook(template: str, board: Board) -> str:
    parts = {"table": rulebook.settings_table(board), "items": rulebook.items(board)}
    return _TEMPLATES.get_template(template).render(parts, board=board, game=GAME, today=date.today())
