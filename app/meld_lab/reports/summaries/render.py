"""An evening's summary as HTML: for its page, or as one file that needs no network."""

from dataclasses import dataclass
from typing import NamedTuple

from meld_lab.reports.summaries.evening import Summary
from meld_lab.templating import templates_of


class CardChange(NamedTuple):
    card: str
    what: str
    """Settled, Open again or New best guess."""
    now: str
    before: str
    """Empty if the best guess is the same."""


class UpcomingGame(NamedTuple):
    title: str
    games: int
    why: str


@dataclass(frozen=True)
class Progress:
    settled_before: int
    settled: int
    cards: int
    moves: list[CardChange]
    informed: list[str]
    """The other cards that gained games."""
    next_games: list[UpcomingGame]
    planned: bool
    """Whether those are from the stored agenda, and not a suggestion."""


def page_html(summary: Summary, progress: Progress) -> str:
    return _TEMPLATES.get_template("summary.html").render(summary=summary, progress=progress, unfolded=False)


def file_html(summary: Summary, progress: Progress) -> str:
    return _TEMPLATES.get_template("file.html").render(summary=summary, progress=progress, unfolded=True)


def style() -> str:
    return f"<style>{_TEMPLATES.get_template('summary.css').render()}</style>"


def _duration(minutes: float | None) -> str:
    if minutes is None:
        return "–"
    if minutes < 0.5:
        return "under 1 min"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours:,} h {rest} min" if hours else f"{rest} min"


def _mark(average: float | None) -> str:
    return "–" if average is None else f"{average:.1f}"


_TEMPLATES = templates_of("meld_lab.reports.summaries")
_TEMPLATES.filters.update(duration=_duration, mark=_mark)
