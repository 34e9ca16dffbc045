"""A rulebook's three files."""

import json
from collections.abc import Callable
from typing import NamedTuple

from meld_engine.text import CHAPTERS, GLOSSARY, OVERVIEW, RULINGS
from meld_lab.decisions.rulebook import changes, chapters, examples
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.for_programmers import settings_file
from meld_lab.decisions.rulebook.suite import suite
from meld_lab.templating import templates_of

_TEMPLATES = templates_of("meld_lab.decisions.rulebook", ranges=chapters.ranges, modes_of=changes.modes_of)


class RulebookFile(NamedTuple):
    label: str
    media_type: str
    write: Callable[[Book], str]


def _document(book: Book) -> str:
    ruleset = book.ruleset
    played = examples.examples(ruleset)
    return _TEMPLATES.get_template("rulebook.html").render(
        book=book,
        ruleset=ruleset,
        overview=chapters.printed(OVERVIEW, ruleset),
        glossary=chapters.printed(GLOSSARY, ruleset),
        chapters=[(each.title, rules) for each in CHAPTERS if (rules := chapters.printed(each, ruleset))],
        rulings=chapters.printed(RULINGS, ruleset),
        settings=changes.setting_rows(ruleset),
        examples=played,
        questions=changes.open_questions(ruleset),
        sheets=[examples.sheet(ruleset, mode, played) for mode in ruleset.modes],
    )


def _settings(book: Book) -> str:
    return json.dumps(settings_file(book), indent=2, ensure_ascii=False) + "\n"


def _suite(book: Book) -> str:
    marked = {"simulated": True} if book.simulated else {}
    return "".join(json.dumps(script | marked, ensure_ascii=False) + "\n" for script in suite(book.ruleset))


FORMS = {
    "html": RulebookFile("Rulebook (HTML)", "text/html", _document),
    "json": RulebookFile("Settings (JSON)", "application/json", _settings),
    "jsonl": RulebookFile("Test suite (JSONL)", "application/jsonl", _suite),
}


def for_a_page(document: str) -> str:
    """The HTML file's own style and content, without what would restyle the app around it."""
    return document.partition("<body>")[2].rpartition("</body>")[0]
