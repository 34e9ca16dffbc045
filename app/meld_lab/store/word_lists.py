"""Stores the designer's lists of words, retired Seeds and kept words."""

from collections.abc import Iterable, Sequence

from sqlmodel import select

from meld_engine.errors import MeldError
from meld_engine.settings import MAX_TEXT, THEME, Settings
from meld_engine.words import MAX_LENGTH
from meld_lab.store import experiments, withdrawals
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store, Transaction
from meld_lab.store.roster import checked_name
from meld_lab.store.tables import Experiment, Preset, WordList
from meld_lab.store.word_filter import word_filter
from meld_lab.words import own
from meld_lab.words.own import OwnList, OwnWords

_ALL = "SELECT id, kind, name, words FROM word_lists ORDER BY created_at, id"


def own_words(store: Store) -> OwnWords:
    return as_own_words(stored_words(store))


def stored_words(store: Store) -> list[tuple[str, ...]]:
    """The rows, as a job can hand them to another process."""
    return store.fetch(_ALL)


def as_own_words(rows: Iterable[Sequence[str]]) -> OwnWords:
    return OwnWords(tuple(OwnList(key, kind, name, own.split(words)) for key, kind, name, words in rows))


def own_words_in(cursor: Connection) -> OwnWords:
    return as_own_words(cursor.execute(_ALL).fetchall())


def save_list(store: Store, kind: str, name: str, entries: Iterable[str], before: OwnList | None = None) -> OwnList:
    """Make a list, or replace `before` if it is still as it was. Words keep their order, and repeats are dropped."""
    name, words = checked_name(name, "A list's name", MAX_TEXT), _checked(store, kind, entries)
    if kind == "theme" and THEME.checked(name) is None:
        raise MeldError(f"“{name}” means that a game has no Theme. Choose another name.")
    with store.transaction() as tx:
        lists = own_words_in(tx.duck).of_kind(kind)
        if before and before not in lists:
            raise MeldError("Another window has changed or deleted this list. Copy your words, and reload the page.")
        if before is None or own.theme_key(before.name) != own.theme_key(name):
            if any(own.theme_key(other.name) == own.theme_key(name) for other in lists):
                raise MeldError(f"There is a list called “{name}” already. Choose another name, or edit that list.")
            if before and kind == "theme":
                _check_unused(tx, before)
        row = tx.session.get_one(WordList, before.id) if before else WordList(kind=kind, name=name, words="")
        if own.joined(words) != row.words:
            _check_not_compared(tx, OwnList(row.id, kind, before.name if before else name, words))
        row.name, row.words = name, own.joined(words)
        tx.session.add(row)
        store.erased_themes.pop(name, None)
    return OwnList(row.id, kind, name, words)


def delete_list(store: Store, unwanted: OwnList) -> None:
    with store.transaction() as tx:
        _check_unused(tx, unwanted)
        withdrawals.delete(tx, "word_lists", unwanted.id)


def mark(store: Store, kind: str, entries: Iterable[str], theme: str = "") -> None:
    """Retire Seeds, or keep words under a Theme."""
    words = _checked(store, kind, entries)
    with store.transaction() as tx:
        marked = own_words_in(tx.duck).words(kind, theme)
        new = [word for word in words if word not in marked]
        own.check_size((*marked, *new))
        tx.session.add_all(WordList(kind=kind, name=theme, words=word) for word in new)


def unmark(store: Store, kind: str, word: str, theme: str = "") -> None:
    with store.transaction() as tx:
        for row in own_words_in(tx.duck).of_kind(kind):
            if row.words == (word,) and own.theme_key(row.name) == own.theme_key(theme):
                withdrawals.delete(tx, "word_lists", row.id)


def _checked(store: Store, kind: str, entries: Iterable[str]) -> tuple[str, ...]:
    read = {entry: own.playable(kind, entry) for entry in entries}
    words = tuple(dict.fromkeys(filter(None, read.values())))
    own.check_size(words)
    faults = []
    if unplayable := [entry for entry, word in read.items() if word is None]:
        shape = "letters only" if kind == "cards" else "one word of letters, with at most one hyphen or apostrophe"
        faults.append(f"{own.named(unplayable)} cannot be played. Each must be {shape}, up to {MAX_LENGTH} long.")
    if kind != "retired" and (filtered := list(filter(word_filter(store).blocks, words))):
        faults.append(f"The Word filter refuses {own.named(filtered)}.")
    if faults:
        raise MeldError(f"Not saved. {' '.join(faults)} Change these, or take them out.")
    if not words:
        raise MeldError("There are no words. Type or paste some, one a line or with commas between them.")
    return words


def _check_not_compared(tx: Transaction, changed: OwnList) -> None:
    if names := _users(changed, _running_arms(tx)):
        raise MeldError(
            f"A running A/B comparison plays “{changed.name}”, in {own.named(names)}, and its games must stay alike. "
            "Save these words under another name, or stop the comparison first."
        )
    _outdate_comparisons(tx, changed)


def _check_unused(tx: Transaction, used: OwnList) -> None:
    """Without its list a preset could not be played, or its Theme would silently become a topic."""
    presets = [(preset.name, preset.settings) for preset in tx.session.exec(select(Preset))]
    if names := _users(used, [*presets, *_running_arms(tx)]):
        raise MeldError(
            f"“{used.name}” is used by {own.named(names)}. First delete those presets, and stop any A/B "
            "comparison of them."
        )
    _outdate_comparisons(tx, used)


def _outdate_comparisons(tx: Transaction, changed: OwnList) -> None:
    every = tx.session.exec(select(Experiment))
    experiments.outdate(
        tx, _users(changed, ((each.id, arm) for each in every for arm in (each.settings_a, each.settings_b)))
    )


def _running_arms(tx: Transaction) -> list[tuple[str, Settings]]:
    running = tx.session.exec(select(Experiment).where(Experiment.active)).all()
    return [arm for each in running for arm in ((each.name_a, each.settings_a), (each.name_b, each.settings_b))]


def _users(used: OwnList, named_settings: Iterable[tuple[str, Settings]]) -> list[str]:
    theme = own.theme_key(used.name) if used.kind == "theme" else None
    return sorted(
        {
            name
            for name, settings in named_settings
            if used.id in settings.values() or own.theme_key(str(settings.get("theme") or "")) == theme
        }
    )
