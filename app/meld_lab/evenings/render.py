"""An evening's summary as HTML: for its page, or as one file that needs no network."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.evenings.progress import Progress
from meld_lab.evenings.summary import Summary


def page_html(summary: Summary, progress: Progress | None) -> str:
    """Without `progress`, the board's part says that it is on its way."""
    return _environment().get_template("summary.html").render(summary=summary, progress=progress, unfolded=False)


def file_html(summary: Summary, progress: Progress) -> str:
    return _environment().get_template("file.html").render(summary=summary, progress=progress, unfolded=True)


def style() -> str:
    return f"<style>{_environment().get_template('summary.css').render()}</style>"


def _duration(minutes: float | None) -> str:
    if minutes is None:
        return "–"
    if minutes < 0.5:
        return "under 1 min"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours:,} h {rest} min" if hours else f"{rest} min"


def _mark(average: float | None) -> str:
    return "–" if average is None else f"{average:.1f}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(count=count, game_name=GAME)
    environment.filters.update(duration=_duration, mark=_mark)
    return environment
