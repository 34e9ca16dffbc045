"""Rows of text from CSV files and workbooks, however they were saved."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from meld_engine.errors import MeldError
from meld_lab.exchange import limits

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet shows it, and its cells."""

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[ ,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]")
_LINE_END = re.compile(r"\r\n?|\n")
_TOP_CHARACTERS = 50_000
_MOST_COLUMNS = 200
_SAVE_AGAIN = 'Save it again as "CSV UTF-8" or as .xlsx.'


def decoded(content: bytes) -> tuple[str, str]:
    """A text file's text, and the encoding that it turned out to have."""
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None) or _unmarked_encoding(content)
    text = content.decode(encoding, errors="replace").replace("\ufeff", "").rstrip("\x1a")
    if odd := _CONTROL.search(text):
        line = len(_LINE_END.findall(text, 0, odd.start())) + 1
        raise MeldError(
            f"Row {line} holds something that is not text: the file is damaged, mixes encodings, "
            f"or is not a CSV file. {_SAVE_AGAIN}"
        )
    return text, encoding


def _unmarked_encoding(content: bytes) -> str:
    top = content[:2000]
    if top.count(0) > len(top) / 4:
        return "utf-16-le" if top[1::2].count(0) > top[::2].count(0) else "utf-16-be"
    # Windows-1252 text next to never holds a valid UTF-8 sequence, so a file that has one is UTF-8, if damaged.
    return "utf-8" if content.isascii() or not content.decode(errors="ignore").isascii() else "cp1252"


def csv_rows(text: str, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    """The rows, split by the delimiter that a `sep=` line names or under which the file has a header."""
    if stated := _SEP_LINE.match(text):
        return _split(text[stated.end() :], stated[1], first=2)
    top = _LINE_END.split(text[:_TOP_CHARACTERS])

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in top]
        return any(map(is_header, rows)), sum(map(len, rows))

    return _split(text, max(_DELIMITERS, key=fit), first=1)


def _split(text: str, delimiter: str, first: int) -> Iterator[Row]:
    number = first
    try:
        # Spaces after a closing quote are harmless, but the strict reader, which catches a lost quote, refuses them.
        tidied = re.sub(f'" +(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
        for cells in csv.reader(
            io.StringIO(tidied, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            yield number, cells
            number += 1
    except (csv.Error, ValueError) as error:
        cause = "a quotation mark that is never closed, or text after a closing one"
        cause = "a cell that is far too long, or " + cause if "field limit" in str(error) else cause
        raise MeldError(f"Row {number} has {cause}. Correct it, or save the file again from a spreadsheet.") from error


@contextmanager
def workbook(path: Path) -> Iterator[dict[str, Iterator[Row]]]:
    """The rows of each visible sheet of an .xlsx file. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # For good, since catch_warnings is not safe among threads.
    with path.open("rb") as file:
        with _damage_explained():
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = {sheet.title: _sheet_rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
        yield sheets


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    with _damage_explained():
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows: Iterable[tuple[object, ...]] = sheet.iter_rows(values_only=True)
        for number, values in enumerate(rows, 1):
            limits.check_rows(f'The sheet "{sheet.title}"', number, 2**20)
            yield number, [_as_text(value) for value in values[:_MOST_COLUMNS]]


def _as_text(value: object) -> str:
    if isinstance(value, str):  # Excel's escape for characters that XML cannot hold.
        return re.sub("_x(00[0-9A-F]{2}|FFF[EF])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except MeldError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise MeldError(f"The workbook is damaged and cannot be read. {_SAVE_AGAIN}") from error
