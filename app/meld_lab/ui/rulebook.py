"""A rulebook as its page shows it."""

from datetime import date
from functools import partial

from meld_lab.decisions.rulebook.editions import Shelved
from meld_lab.decisions.rulebook.files import for_a_page
from meld_lab.store.memo import Memo

_WRITTEN = Memo(most=8)


def document(books: list[Shelved], place: int) -> str:
    """It is kept under all that it depends on, since games do not change it."""
    book = books[place].book
    rulesets = [each.ruleset for each in (book, book.last) if each]  # It says what has changed since the last.
    said = [(each.name, [(one.id, one.statement, one.value) for one in each.decisions.values()]) for each in rulesets]
    editions = [each.edition and each.edition.id for each in books]
    about = book.title, book.day, said, book.simulated, date.today(), editions
    return for_a_page(_WRITTEN.get(repr(about), partial(books[place].file, "html")))
