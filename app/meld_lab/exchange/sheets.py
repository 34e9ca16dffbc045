"""Rows of text from CSV files and workbooks."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from meld_engine.errors import MeldError
from meld_lab.exchange import limits

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet shows it, and its cells."""
Merges = dict[tuple[int, int], int]
"""For the row number and column index at which merged cells begin, the number of their last row."""

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_SAVE_AGAIN = 'Save it again as "CSV UTF-8" or as .xlsx.'


class Sheet(NamedTuple):
    rows: Iterator[Row]
    merges: Callable[[], Merges] = dict


def csv_sheet(text: str, separator: str) -> Sheet:
    return Sheet(_csv_rows(text.rstrip("\x1a"), separator))  # Some Windows programs end a file with Ctrl+Z.


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    # Spaces after a closing quote are harmless, but the strict reader, which catches a lost quote, refuses them.
    tidied = re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    damaged, number = _NOT_TEXT.search(text), 1

    def lines() -> Iterator[str]:
        for line in io.StringIO(tidied, newline=""):
            limits.check_columns(number, line.count(separator) + 1)
            if damaged and _NOT_TEXT.search(line):
                raise MeldError(
                    f"Row {number} holds something that is not text, such as a control character. Remove it. "
                    f"If there is none to see, the file is damaged or is not a CSV file. {_SAVE_AGAIN}"
                )
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            limits.check_rows("The file", number, limits.SHEET_ROWS)
            yield number, cells
            number += 1
    except csv.Error as error:
        cause = "a quotation mark that is never closed, or text after a closing one"
        cause = "a cell that is far too long, or " + cause if "field limit" in str(error) else cause
        raise MeldError(f"Row {number} has {cause}. Correct it, or save the file again from a spreadsheet.") from error


@contextmanager
def workbook(path: Path) -> Iterator[dict[str, Sheet]]:
    """Each visible sheet of an .xlsx file. A formula gives the value that was saved with it."""
    warnings.filterwarnings("ignore", module="openpyxl")  # For good, since catch_warnings is not safe among threads.
    with path.open("rb") as file:
        with _workbook_errors():
            reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
            reader.read()
            members = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            sheets = {
                sheet.title: Sheet(_sheet_rows(sheet), partial(_merges, reader.archive, members[sheet.title]))
                for sheet in reader.wb.worksheets
                if sheet.sheet_state == "visible"
            }
        yield sheets


def _merges(archive: ZipFile, member: str) -> Merges:
    """openpyxl lists merged cells only if it holds the whole sheet in memory."""
    with _workbook_errors():
        return {
            (int(first), column_index_from_string(column.decode()) - 1): int(last)
            for column, first, last in _MERGED.findall(archive.read(member))
        }


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    with _workbook_errors():
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows: Iterable[tuple[object, ...]] = sheet.iter_rows(values_only=True)
        for number, values in enumerate(rows, 1):
            limits.check_rows(f'The sheet "{sheet.title}"', number, limits.SHEET_ROWS)
            limits.check_columns(number, len(values))
            yield number, ["" if value is None else _as_text(value) for value in values[: limits.READ_COLUMNS]]


def _as_text(value: object) -> str:
    if isinstance(value, str):  # Excel's escape for characters that XML cannot hold.
        return re.sub("_x(00[0-9A-F]{2}|FFF[EF])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        yield
    except MeldError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise MeldError(f"The workbook is damaged and cannot be read. {_SAVE_AGAIN}") from error
