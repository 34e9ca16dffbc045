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
_SAMPLE = 2000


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
    rows, remarks = (_workbook_rows(content), []) if content.startswith(b"PK\x03\x04") else _text_rows(content)
    rows = [cells for cells in rows if _entries(cells)]
    cells = [cell for row in rows for cell in row]
    for place, row in enumerate(rows[:-1]):
        if columns := [column for column, cell in enumerate(row) if normalise(cell) in _HEADINGS]:
            cells = [cell for below in rows[place + 1 :] for cell in below[columns[0] : columns[0] + 1]]
            remarks.append(f"Only what stands below the heading “{row[columns[0]].strip()}” was read.")
            break
        if all(map(read_word, _entries(row))):  # The words have begun, so a later “seed” is one of them.
            break
    if not (entries := _entries(cells)):
        raise MeldError("The file has no words. Put one on each line.")
    return WordFile(entries, remarks)


def as_csv(words: Iterable[str]) -> bytes:
    return csv_bytes(pl.DataFrame({"word": list(words)}, {"word": pl.String}))


def _entries(cells: Iterable[str]) -> list[str]:
    return [entry for cell in cells for entry in pasted.entries(cell)]


def _text_rows(content: bytes) -> tuple[list[list[str]], list[str]]:
    text, remark = text_files.decode(content)
    sample = text[:_SAMPLE].replace("\0", "")  # The sniffer would fail on these, and `csv_sheet` names their row.
    sheet = sheets.csv_sheet(text, text_files.separator(sample) or ",")
    return [cells for _, cells in sheet.rows], [remark] if remark else []


def _workbook_rows(content: bytes) -> list[list[str]]:
    """Of its first sheet that is not empty."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            limits.check_size("Unzipped, the file", sum(each.file_size for each in archive.infolist()), 5 * MOST_BYTES)
    except BadZipFile as error:
        raise MeldError("The file is damaged or was cut short. Copy or save it again.") from error
    with TemporaryDirectory(prefix="meld-") as folder:
        (path := Path(folder) / "words.xlsx").write_bytes(content)
        with sheets.workbook(path) as book:
            filled = ([cells for _, cells in sheet.rows if any(cells)] for sheet in book.values())
            return next(filter(None, filled), [])
