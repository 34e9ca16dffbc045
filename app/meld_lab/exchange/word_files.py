"""A list of words as people paste or save it, and as it is exported."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.words import normalise, read_word
from meld_lab import pasted, text_files
from meld_lab.exchange import limits, sheets
from meld_lab.exchange.spreadsheet import csv_bytes

MOST_BYTES = limits.MB
_HEADINGS = {"word", "words", "seed", "seeds", "card", "cards"}


class WordFile(NamedTuple):
    entries: list[str]
    remarks: list[str]


def typed(text: str, phrases: bool = False) -> list[str]:
    """The entries, not yet checked. Spaces part them only where nothing else does, and never if they are `phrases`."""
    limits.check_size("The text", len(text), MOST_BYTES)
    entries = _entries([text])
    return entries[0].split() if len(entries) == 1 and not phrases else entries


def read_file(content: bytes) -> WordFile:
    """Text, CSV or .xlsx. Under a heading such as “word”, only that column is read; otherwise every cell is."""
    limits.check_size("The file", len(content), MOST_BYTES)
    parts, remarks = (_workbook_rows(content), []) if content.startswith(b"PK\x03\x04") else _text_rows(content)
    entries = [entry for rows in parts for entry in _listed([cells for cells in rows if _entries(cells)], remarks)]
    if not entries:
        raise MeldError("The file has no words. Put one on each line.")
    if len(parts) > 1:
        remarks.append(f"The words of all {len(parts)} sheets were read.")
    return WordFile(entries, list(dict.fromkeys(remarks)))


def _listed(rows: list[list[str]], remarks: list[str]) -> list[str]:
    for place, row in enumerate(rows[:-1]):
        if columns := [column for column, cell in enumerate(row) if _is_heading(cell)]:
            remarks.append(f"Only what stands below the heading “{row[columns[0]].strip()}” was read.")
            return _entries(cell for below in rows[place + 1 :] for cell in below[columns[0] : columns[0] + 1])
        if all(map(read_word, _entries(row))):  # The words have begun, so a later “seed” is one of them.
            break
    return _entries(cell for row in rows for cell in row)


def _is_heading(cell: str) -> bool:
    return normalise(cell) in _HEADINGS


def as_csv(words: Iterable[str]) -> bytes:
    return csv_bytes(pl.DataFrame({"word": list(words)}, {"word": pl.String}))


def _entries(cells: Iterable[str]) -> list[str]:
    return [entry for cell in cells for entry in pasted.entries(cell)]


def _text_rows(content: bytes) -> tuple[list[list[list[str]]], list[str]]:
    text, remark, in_doubt = text_files.decode(content)
    if in_doubt:
        raise MeldError("The file is not UTF-8, so its accents would be garbled. Save it as UTF-8, or paste the words.")
    sheet = sheets.csv_sheet(text, text_files.separator(text, _is_heading))
    return [[cells for _, cells in sheet.rows]], [remark] if remark else []


def _workbook_rows(content: bytes) -> list[list[list[str]]]:
    """Of each sheet that is not empty."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            limits.check_size("Unzipped, the file", sum(each.file_size for each in archive.infolist()), 5 * MOST_BYTES)
    except BadZipFile as error:
        raise MeldError("The file is damaged or was cut short. Copy or save it again.") from error
    with TemporaryDirectory(prefix="meld-") as folder:
        (path := Path(folder) / "words.xlsx").write_bytes(content)
        with sheets.workbook(path) as book:
            filled = ([cells for _, cells in sheet.rows if any(cells)] for sheet in book.values())
            return list(filter(None, filled))
