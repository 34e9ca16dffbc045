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
    decided = [(each.id, each.statement, each.value) for each in book.ruleset.decisions.values()]
    editions = [each.edition and each.edition.id for each in books]
    about = book.title, book.day, book.ruleset.name, decided, book.simulated, date.today(), editions
    return for_a_page(_WRITTEN.get(repr(about), partial(books[place].file, "html")))
