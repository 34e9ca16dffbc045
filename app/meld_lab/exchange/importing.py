"""Importing a file of any kind. What it is follows from its content, never from its name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_engine.words import normalise
from meld_lab.exchange import checks, copies, limits, sheets, typed_up
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.merge import merge
from meld_lab.exchange.plan import Plan, plan_import
from meld_lab.exchange.recorded import recorded
from meld_lab.store import roster
from meld_lab.store.connection import storage_errors
from meld_lab.store.database import Store
from meld_lab.store.housekeeping import namesakes
from meld_lab.store.imports import imports
from meld_lab.store.tables import Playtest
from meld_lab.store.word_filter import word_filter

TYPED_UP_PLAYTEST = "Typed-up games"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def import_file(store: Store, path: str, playtest: str | None = None, preview: bool = False) -> dict[str, Any]:
    """What `meld import` does: the summary, the conflicts and the remarks of importing a file."""
    name = Path(path).name.encode(errors="replace").decode()
    with naming(name):
        incoming = read_file(store, Path(path), playtest)
        plan = plan_import(store, incoming) if preview else merge(store, incoming, name)
    return {
        "summary": plan.summary(),
        "conflicts": plan.conflicts,
        "remarks": remarks(store, incoming, plan, name, not preview),
    }


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which file an error is about, and that the database is as it was."""
    try:
        yield
    except MeldError as error:
        raise MeldError(f"Nothing was imported from {name}. {error}") from error


def remarks(store: Store, incoming: Incoming, plan: Plan, name: str, saved: bool) -> list[str]:
    """What is worth a look, though it does not stand in the import's way."""
    found = list(incoming.remarks)
    if incoming.typed_up:
        if flagged := incoming.tables["events"]["payload"].str.contains('"flag":"', literal=True).sum():
            found.append(f"Kept and flagged as invalid, filtered or repeated: {count(int(flagged), 'word')}.")
        if plan.added["games"].height and sum(batch.name == name for batch, _ in imports(store)) > saved:
            found.append(
                "A file of this name was imported before, and a game whose words were corrected since counts as new. "
                "To replace the earlier games, undo that import."
            )
    elif saved and plan.added["players"].height and (twins := namesakes(store)):
        listed = ", ".join(group[0].name for group in twins[:10])
        found.append(
            f"Several players now share a name: {listed}. If they are one person, link them on the Housekeeping page."
        )
    return found


def read_upload(store: Store, content: bytes, playtest: str | None = None) -> Incoming:
    with TemporaryDirectory(prefix="meld-") as folder:
        path = Path(folder) / "upload"
        with storage_errors(path):
            path.write_bytes(content)
        return read_file(store, path, playtest)


def read_file(store: Store, path: Path, playtest: str | None = None) -> Incoming:
    """What the file holds, checked. Typed-up games go into the playtest of that name."""
    try:
        if not path.is_file():
            raise MeldError(f"There is no file {path}. Check its name.")
        if path.samefile(store.path):  # Even a look at its first bytes would drop DuckDB's lock on it.
            raise MeldError("It is this database itself. Choose another laptop's database, or an export.")
        size = path.stat().st_size
        limits.check_size("The file", size, limits.COPY_BYTES)
        with path.open("rb") as file:
            start = file.read(20)
        if start[8:12] == b"DUCK" and start.endswith(b"\0\0\0"):
            found: Incoming | _Typed = copies.read_database(path)
        elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            found = _read_zip(path, size)
        else:
            found = _read_text(path, size, start)
    except OSError as error:
        raise MeldError(f"It cannot be read: {error.strerror}.") from error
    if isinstance(found, Incoming):
        checks.check(found)
        return found
    games, said = found
    incoming = recorded(games, _playtest(store, playtest), word_filter(store))
    incoming.remarks += said + ["The file has a header but no games."] * (not games)
    return incoming


_Typed = tuple[list[typed_up.TypedGame], list[str]]


def _read_text(path: Path, size: int, start: bytes) -> _Typed:
    if start.startswith(_OLD_EXCEL):
        raise MeldError(
            "It is an old or password-protected Excel file. Save it as .xlsx without a password, or as CSV."
        )
    if not size:
        raise MeldError("The file is empty. Start from the template on the Data page.")
    limits.check_size("The file", size, limits.TYPED_BYTES)
    text, encoding = sheets.decoded(path.read_bytes())
    said = ['The file is not UTF-8, so it was read as Windows-1252. If accents look wrong, save it as "CSV UTF-8".']
    return typed_up.read_games(sheets.csv_rows(text, typed_up.is_header)), said * (encoding == "cp1252")


def _read_zip(path: Path, size: int) -> Incoming | _Typed:
    try:
        archive = ZipFile(path)
    except Exception as error:  # A damaged directory raises far more than BadZipFile.
        raise MeldError("The file is damaged or was cut short. Copy or save it again.") from error
    with archive:
        if "mimetype" in archive.namelist() or "Index/Document.iwa" in archive.namelist():
            raise MeldError("It is an OpenDocument or Numbers file. Save it as .xlsx or as CSV.")
        if "[Content_Types].xml" not in archive.namelist():
            return copies.read_zip(archive, size)
        unzipped = sum(member.file_size for member in archive.infolist())
    limits.check_unzipped(size, unzipped, limits.COPY_UNZIPPED_BYTES)
    with sheets.workbook(path) as book:
        if {"games", "events", "about"} <= book.keys():
            return copies.read_workbook(book)
        limits.check_size("The file", size, limits.TYPED_BYTES)
        limits.check_unzipped(size, unzipped, limits.TYPED_UNZIPPED_BYTES)
        return _read_sheets(book)


def _read_sheets(book: Mapping[str, Iterator[sheets.Row]]) -> _Typed:
    """Each sheet with a header counts as a file of its own."""
    games, skipped = [], []
    for title, rows in book.items():
        try:
            games += typed_up.read_games(rows)
        except typed_up.NoHeader:
            skipped.append(title)
            if len(skipped) == len(book):
                raise
        except MeldError as error:
            raise MeldError(f'Sheet "{title}": {error}') from error
    return games, [f'The sheet "{title}" has no header of games, and was left out.' for title in skipped]


def _playtest(store: Store, name: str | None) -> Playtest:
    if name is None or name == TYPED_UP_PLAYTEST:
        return Playtest(id="typed-up", name=TYPED_UP_PLAYTEST)
    name = roster.checked_name(name, "A playtest's name", roster.MAX_TITLE)
    known = (playtest for playtest in roster.playtests(store) if normalise(playtest.name) == normalise(name))
    return next(known, None) or Playtest(name=name)
