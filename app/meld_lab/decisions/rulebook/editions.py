"""Shipping an edition, and getting its files again as they were.

They are stored with a blank for each text that people typed, which is filled from the stored rows. So a name that is
erased or masked there is gone from every edition too.
"""

import json
import re
from dataclasses import replace
from html import escape
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.files import FORMS
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.store import editions
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.decisions import history, standing_in
from meld_lab.store.tables import Decision, Edition

_BLANK = re.compile("\ue000(\\w+) ?(\\w*)\ue001")


class Shelved(NamedTuple):
    book: Book
    edition: Edition | None = None
    """None for a draft."""

    def file(self, form: str) -> str:
        if not (self.edition and self.edition.files):  # An edition from another laptop comes without its files.
            return FORMS[form].write(self.book)
        books = filter(None, (self.book, self.book.last))
        decisions = {each.id: each for book in books for each in book.ruleset.decisions.values()}

        def filled(blank: re.Match[str]) -> str:
            kind, decision = blank[1], decisions.get(blank[2])
            text = self.book.ruleset.name if kind == "name" else ""
            if decision:
                text = str(decision.value_for(None)) if kind == "theme" else decision.statement
            return escape(text) if form == "html" else json.dumps(text, ensure_ascii=False)[1:-1]

        return _BLANK.sub(filled, json.loads(self.edition.files)[form])


def shelf(connection: Connection, demo: bool = False) -> list[Shelved]:
    """The editions in order, and then a draft unless the last of them is the rulebook as it stands."""
    rows, name = history(connection, demo), editions.name_of_the_game(connection)
    now = Ruleset(standing_in(rows), name)
    if demo:
        return [Shelved(Book(now, simulated=True))]
    books: list[Shelved] = []
    for edition in editions.editions(connection):
        ids = (edition.decision_ids or "").split()
        ruleset = Ruleset({row.card: row for row in rows if row.id in ids}, edition.name)
        last = books[-1].book if books else None
        books.append(Shelved(Book(ruleset, edition.number, edition.day, False, last), edition))
    last = books[-1].book if books else None
    if not (last and last.ruleset.name == name and _ids(last.ruleset) == _ids(now)):
        books.append(Shelved(Book(now, 1 + max((each.book.number for each in books), default=0), last=last)))
    return books


def edition_numbered(books: list[Shelved], number: int) -> Shelved:
    """Of two with that number, the one that was shipped on this laptop."""
    shipped = {each.book.number: each for each in books if each.edition}
    shipped |= {each.book.number: each for each in books if each.edition and each.edition.files}
    if number not in shipped:
        known = f"The editions are: {', '.join(map(str, shipped))}." if shipped else "None has been shipped yet."
        raise MeldError(f"There is no edition {number}. {known}")
    return shipped[number]


def ship(store: Store) -> None:
    """Record the rulebook as it stands, unless the last edition is just that."""
    with store.cursor() as cursor:
        book, edition = shelf(cursor)[-1]
    if edition is None:
        if not book.ruleset.modes:
            raise MeldError("Every mode is cut, so there is no game to ship. Reopen one on the Decision board.")
        last = book.last and replace(book.last, ruleset=_blanked(book.last.ruleset))
        blanked = replace(book, ruleset=_blanked(book.ruleset), draft=False, last=last)
        files = json.dumps({name: form.write(blanked) for name, form in FORMS.items()})
        made = Edition(number=book.number, name=book.ruleset.name, day=book.day, files=files)
        made.decision_ids = _ids(book.ruleset) or None
        editions.record(store, made)


def _ids(ruleset: Ruleset) -> str:
    return " ".join(sorted(each.id for each in ruleset.decisions.values()))


def _blanked(ruleset: Ruleset) -> Ruleset:
    def blanked(decision: Decision) -> Decision:
        fields = decision.model_dump() | {"statement": f"\ue000statement {decision.id}\ue001"}
        if decision.setting == "theme" and decision.value_for(None):
            fields["value"] = json.dumps(f"\ue000theme {decision.id}\ue001")
        return Decision.model_validate(fields)

    name = ruleset.name if ruleset.name == Ruleset().name else "\ue000name\ue001"
    return Ruleset({card: blanked(each) for card, each in ruleset.decisions.items()}, name)
