"""Importing a file of any kind. What it is follows from its content, never from its name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab import text_files
from meld_lab.exchange import checks, copies, headings, limits, scripted, sheets, typed_up
from meld_lab.exchange.changes import ImportPlan, plan_import
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.merge import merge
from meld_lab.exchange.new_games import SCRIPTED_PLAYTEST, TYPED_UP_PLAYTEST, NewGames
from meld_lab.exchange.recorded import add_typed_up
from meld_lab.exchange.wrong_rows import Faults
from meld_lab.store.connection import storage_errors
from meld_lab.store.database import Store
from meld_lab.store.files import scratch_folder
from meld_lab.store.housekeeping import namesakes
from meld_lab.store.imports import imports

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def import_file(store: Store, path: str, playtest: str | None = None, preview: bool = False) -> dict[str, Any]:
    """What `meld import` does: the summary, the conflicts and the remarks of importing a file."""
    name = Path(path).name.encode(errors="replace").decode()
    with errors_naming(name):
        incoming = read_file(store, Path(path), playtest)
        plan = plan_import(store, incoming) if preview else merge(store, incoming, name)
    return {
        "summary": plan.summary(),
        "conflicts": plan.conflicts,
        "remarks": remarks(store, incoming, plan, name, not preview),
    }


@contextmanager
def errors_naming(name: str) -> Iterator[None]:
    """Says which file an error is about, and that the database is as it was."""
    try:
        yield
    except MeldError as error:
        raise MeldError(f"Nothing was imported from {name}. {error}") from error


def remarks(store: Store, incoming: Incoming, plan: ImportPlan, name: str, saved: bool) -> list[str]:
    """What is worth a look, though it does not stand in the import's way."""
    found = list(incoming.remarks)
    if incoming.by_name:
        if flagged := incoming.tables["events"]["payload"].str.contains('"flag":"', literal=True).sum():
            found.append(f"Kept and flagged as invalid, filtered or repeated: {count(int(flagged), 'word')}.")
        if plan.added["games"].height and sum(batch.name == name for batch, _ in imports(store)) > saved:
            found.append(
                "A file of this name was imported before, and a game whose words were corrected since counts as new. "
                "To replace the earlier games, undo that import."
            )
    elif saved and plan.added["players"].height and (twins := namesakes(store)):
        listed = ", ".join(group[0].name for group in twins[:10])
        found.append(f"Several players now share a name: {listed}. If they are one person, link them on the Data page.")
    return found


def read_upload(store: Store, content: bytes, playtest: str | None = None) -> Incoming:
    with scratch_folder(store.path) as folder:
        path = Path(folder) / "upload"
        with storage_errors(path):
            path.write_bytes(content)
        return read_file(store, path, playtest)


def read_file(store: Store, path: Path, playtest: str | None = None) -> Incoming:
    """What the file holds, checked. Typed-up games, and scripts that name none, go into that playtest."""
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
            incoming = copies.read_database(path, store.secret)
        elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            incoming = _read_zip(store, path, size, playtest)
        elif start.startswith(_OLD_EXCEL):
            raise MeldError(
                "It is an old or password-protected Excel file. Save it as .xlsx without a password, or as CSV."
            )
        else:
            limits.check_size("The file", size, limits.TYPED_BYTES)
            incoming = _read_text(store, path.read_bytes(), playtest)
    except OSError as error:
        raise MeldError(f"It cannot be read: {error.strerror}.") from error
    if not incoming.by_name:
        checks.check(incoming)
    return incoming


def _read_text(store: Store, content: bytes, playtest: str | None) -> Incoming:
    text, remark = text_files.decode(content)
    if not text.strip():
        raise MeldError("The file is empty. Start from the template on the Data page.")
    try:
        if scripted.holds_scripts(text):
            games = NewGames(store, playtest, SCRIPTED_PLAYTEST)
            scripted.add_scripts(text, games)
            incoming = games.incoming()
        else:
            incoming = _read_sheets(store, {"": sheets.csv_sheet(text, headings.separator(text))}, playtest)
    except MeldError as error:
        if remark:  # The encoding may be the cause.
            raise MeldError(f"{error}\n{remark}") from error
        raise
    if remark:
        incoming.remarks.insert(0, remark)
    return incoming


def _read_zip(store: Store, path: Path, size: int, playtest: str | None) -> Incoming:
    try:
        archive = ZipFile(path)
    except Exception as error:  # A damaged directory raises far more than BadZipFile.
        raise MeldError("The file is damaged or was cut short. Copy or save it again.") from error
    with archive:
        if "mimetype" in archive.namelist() or "Index/Document.iwa" in archive.namelist():
            raise MeldError("It is an OpenDocument or Numbers file. Save it as .xlsx or as CSV.")
        if "[Content_Types].xml" not in archive.namelist():
            return copies.read_zip(archive, size, store.secret)
        unzipped = sum(member.file_size for member in archive.infolist())
    limits.check_unzipped(size, unzipped, limits.COPY_UNZIPPED_BYTES)
    with sheets.workbook(path) as book:
        if {"games", "events", "about"} <= book.keys():
            return copies.read_workbook(book, store.secret)
        limits.check_size("The file", size, limits.TYPED_BYTES)
        limits.check_unzipped(size, unzipped, limits.TYPED_UNZIPPED_BYTES)
        return _read_sheets(store, book, playtest)


def _read_sheets(store: Store, book: Mapping[str, sheets.Sheet], playtest: str | None) -> Incoming:
    """Each sheet with a header counts as a file of its own. A CSV file is one sheet with no title."""
    games, skipped = NewGames(store, playtest, TYPED_UP_PLAYTEST), 0
    faults: list[str] = []
    for title, sheet in book.items():
        where = f'Sheet "{title}": ' if title else ""
        try:
            typed, said = typed_up.read_games(sheet)
        except headings.NoHeader:
            if (skipped := skipped + 1) == len(book):
                raise
            games.remarks.append(f'The sheet "{title}" has no header of games, and was left out.')
        except MeldError as error:
            faults += [where + fault for fault in (error.faults if isinstance(error, Faults) else [str(error)])]
        else:
            add_typed_up(typed, games)
            games.remarks += [where + remark if len(book) > 1 else remark for remark in said]
    if faults:
        raise Faults(faults)
    incoming = games.incoming()
    if incoming.tables["games"].is_empty():
        incoming.remarks.append("The file has a header but no games.")
    return incoming
