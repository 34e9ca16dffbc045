"""Rows of text from CSV files and workbooks."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string, coordinate_to_tuple
from openpyxl.xml.functions import fromstring

from meld_engine.errors import MeldError
from meld_lab.exchange import limits

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet shows it, and its cells."""
Merges = dict[tuple[int, int], int]
"""For the row number and column index at which merged cells begin, the number of their last row."""

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_CELL = rb"""<c\s[^>]*?\br=["']([A-Z]{1,3}\d{1,7})["'][^>]*>\s*"""
_INLINE_RICH = re.compile(_CELL + rb"(<is>\s*<r>.*?</is>)", re.DOTALL)
_UNCALCULATED = re.compile(_CELL + rb"<f\b(?:[^>]*/>|[^>]*>[^<]*</f>)\s*(?:<v\s*/>|<v></v>)?\s*</c>")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_SAVE_AGAIN = 'Save it again as "CSV UTF-8" or as .xlsx.'


class Sheet(NamedTuple):
    rows: Iterator[Row]
    xml: Callable[[], bytes] = bytes
    """Of a workbook's sheet, for what openpyxl tells only if it holds the whole sheet in memory."""

    def merges(self) -> Merges:
        found = _MERGED.findall(self.xml())
        return {(int(first), column_index_from_string(column.decode()) - 1): int(last) for column, first, last in found}

    def uncalculated(self) -> list[str]:
        """The cells with a formula that was saved without its value. One that gave empty text is marked as text."""
        return [each[1].decode() for each in _UNCALCULATED.finditer(self.xml()) if b't="str"' not in each[0]]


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
    """Each visible sheet of an .xlsx file. A formula gives its saved value, and what is struck out is not there."""
    warnings.filterwarnings("ignore", module="openpyxl")  # For good, since catch_warnings is not safe among threads.
    with path.open("rb") as file:
        with _workbook_errors():
            reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False, rich_text=True)
            archive, members = reader.archive, reader.archive.namelist()
            if "xl/workbook.xml" in members and _STRICT in archive.read("xl/workbook.xml"):
                raise MeldError('It was saved as "Strict Open XML Spreadsheet". Save it as "Excel Workbook" or as CSV.')
            reader.read()
            struck = "xl/styles.xml" in members and b"strike" in archive.read("xl/styles.xml")
            xml = {
                sheet.name: cache(partial(_xml, archive, link.target)) for sheet, link in reader.parser.find_sheets()
            }
            sheets = {
                sheet.title: Sheet(_sheet_rows(sheet, xml[sheet.title], struck), xml[sheet.title])
                for sheet in reader.wb.worksheets
                if sheet.sheet_state == "visible"
            }
        yield sheets


def _xml(archive: ZipFile, member: str) -> bytes:
    """Nothing for a sheet that is too long to have been typed."""
    with _workbook_errors():
        return archive.read(member) if archive.getinfo(member).file_size <= limits.TYPED_UNZIPPED_BYTES else b""


def _sheet_rows(sheet: Any, xml: Callable[[], bytes], struck: bool) -> Iterator[Row]:
    """`struck` is whether any cell's font may be."""
    with _workbook_errors():
        inline = {
            coordinate_to_tuple(cell.decode()): CellRichText.from_tree(fromstring(text))
            for cell, text in (_INLINE_RICH.findall(xml()) if b"strike" in xml() else ())
        }
        sheet.reset_dimensions()  # Some programs state them wrongly.
        for number, row in enumerate(sheet.iter_rows(values_only=not (struck or inline)), 1):
            limits.check_rows(f'The sheet "{sheet.title}"', number, limits.SHEET_ROWS)
            limits.check_columns(number, len(row))
            values = row[: limits.READ_COLUMNS]
            if struck or inline:
                values = [
                    _unstruck(inline.get((number, column), cell.value), bool(cell.font and cell.font.strike))
                    for column, cell in enumerate(values, 1)
                ]
            yield number, ["" if value is None else _as_text(value) for value in values]


def _unstruck(value: object, cell_is_struck: bool = False) -> object:
    """A run of text without a font of its own has the cell's."""
    if not isinstance(value, CellRichText):
        return None if cell_is_struck else value
    return "".join(str(run) for run in value if not (run.font.strike if isinstance(run, TextBlock) else cell_is_struck))


def _as_text(value: object) -> str:
    value = _unstruck(value)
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
