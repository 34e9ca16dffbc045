"""Importing a file of any kind. What it is follows from its content, never from its name."""

import re
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import msgspec

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab import text_files
from meld_lab.exchange import checks, copies, headings, limits, scripted, sheets
from meld_lab.exchange.changes import ImportPlan, plan_import
from meld_lab.exchange.choices import Choices, Unsettled
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.merge import merge
from meld_lab.exchange.new_games import SCRIPTED_PLAYTEST, NewGames
from meld_lab.exchange.sheet_import import read_sheets
from meld_lab.exchange.wrong_rows import listed
from meld_lab.store.connection import storage_errors
from meld_lab.store.database import Store
from meld_lab.store.files import scratch_folder
from meld_lab.store.housekeeping import namesakes
from meld_lab.store.masking import hide_refused

_NO_CHOICES = Choices()
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def import_file(store: Store, path: str, preview: bool = False, **choices: Any) -> dict[str, Any]:
    """What `meld import` does: the summary, the conflicts and the remarks of importing a file. `choices` are JSON."""
    name = Path(path).name.encode(errors="replace").decode()
    try:
        incoming = read_file(store, Path(path), msgspec.convert(choices, Choices))
        plan = plan_import(store, incoming) if preview else merge(store, incoming, name)
    except MeldError as error:
        raise MeldError(f"Nothing was imported from {name}. {error}") from error
    return {
        "summary": plan.summary(),
        "conflicts": [hide_refused(store, each) for each in plan.conflicts],
        "remarks": [hide_refused(store, each) for each in remarks(store, incoming, plan, not preview)],
    }


def remarks(store: Store, incoming: Incoming, plan: ImportPlan, saved: bool) -> list[str]:
    """What is worth a look, though it does not stand in the import's way."""
    found = [*incoming.remarks, *plan.remarks]
    if incoming.by_name:
        if flagged := incoming.tables["events"]["payload"].str.contains('"flag":"', literal=True).sum():
            found.append(f"Kept and flagged as invalid, filtered or repeated: {count(int(flagged), 'word')}.")
        labels = dict(plan.tables["games"].select("id", "label").rows())
        if corrections := [f'game "{labels[key] or key}" ({changes})' for key, changes in plan.corrected.items()]:
            found.append(f"Corrected, keeping notes and ratings: {listed(corrections)}.")
        if plan.elsewhere:
            found.append(
                f"New, though much like a game here: {listed([f'game {label}' for label in plan.elsewhere])}. "
                "To correct a game, give its date and its playtest as they are here."
            )
    elif saved and plan.added["players"].height and (twins := namesakes(store)):
        names = ", ".join(group[0].name for group in twins[:10])
        found.append(f"Several players now share a name: {names}. If they are one person, link them on the Data page.")
    return found


def read_upload(store: Store, content: bytes, choices: Choices = _NO_CHOICES) -> Incoming:
    with scratch_folder(store.path) as folder:
        path = Path(folder) / "upload"
        with storage_errors(path):
            path.write_bytes(content)
        return read_file(store, path, choices)


def read_file(store: Store, path: Path, choices: Choices) -> Incoming:
    """What the file holds, checked."""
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
            incoming = _read_zip(store, path, size, choices)
        elif start.startswith(_OLD_EXCEL):
            raise MeldError(
                "It is an old or password-protected Excel file. Save it as .xlsx without a password, or as CSV."
            )
        else:
            limits.check_size("The file", size, limits.TYPED_BYTES)
            incoming = _read_text(store, path.read_bytes(), choices)
    except OSError as error:
        raise MeldError(f"It cannot be read: {error.strerror}.") from error
    if not incoming.by_name:
        checks.check(incoming)
    incoming.choices = choices
    return incoming


def _read_text(store: Store, content: bytes, choices: Choices) -> Incoming:
    text, remark, rather = text_files.decode(content, choices.encoding)
    if rather:
        raise _which_encoding(content, rather)
    if not text.strip():
        raise MeldError("The file is empty. Start from the template on the Data page.")
    try:
        if scripted.holds_scripts(text):
            games = NewGames(store, choices, SCRIPTED_PLAYTEST)
            scripted.add_scripts(text, games)
            incoming = games.incoming()
        else:
            known = headings.spellings(choices.columns)
            separator = text_files.separator(text, lambda cell: headings.meaning_of(cell, known) != headings.IGNORED)
            incoming = read_sheets(store, {"": sheets.csv_sheet(text, separator)}, choices)
    except MeldError as error:
        if remark:  # The encoding may be the cause.
            error.args = (f"{error}\n{remark}",)
        raise
    if remark:
        incoming.remarks.insert(0, remark)
    return incoming


def _which_encoding(content: bytes, likeliest: str) -> Unsettled:
    cells = dict.fromkeys(cell.strip()[:30] for cell in re.split(rb'[,;\t\r\n"]', content) if not cell.isascii())
    sample, titles = b", ".join(list(cells)[:4]), text_files.CODE_PAGES
    readings = {name: f"{titles[name]}: {sample.decode(name, 'replace')}" for name in (likeliest, *titles)}
    readings = {name: text for name, text in readings.items() if "\ufffd" not in text or name == likeliest}
    flags = "; ".join(f"--encoding {name} for {reading}" for name, reading in list(readings.items())[:4])
    question = "The file is not UTF-8, and its letters can be read in several ways. Which is right?"
    return Unsettled("encoding", question, dict(readings.items()), f"Add {flags}.")


def _read_zip(store: Store, path: Path, size: int, choices: Choices) -> Incoming:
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
        return read_sheets(store, book, choices)
