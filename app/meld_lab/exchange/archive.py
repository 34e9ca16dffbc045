"""Every table in one file, with its data dictionary: zipped CSV, zipped Parquet, or an Excel workbook."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import polars as pl
import polars.selectors as cs
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from meld_engine.errors import MeldError
from meld_lab.exchange import limits
from meld_lab.exchange.dictionary import TABLES, dictionary
from meld_lab.exchange.export import Export
from meld_lab.exchange.spreadsheet import TIME_FORMAT, csv_bytes
from meld_lab.store import formats
from meld_lab.store.database import Store
from meld_lab.store.files import scratch_folder
from meld_lab.store.reader import Filters, Reader

FORMS = {"csv": "Zipped CSV", "parquet": "Zipped Parquet", "xlsx": "Excel workbook"}
SHEET_ROWS = limits.SHEET_ROWS - 1
"""Below the header."""


def write_archive(
    database: Path, reader: Reader, out: BinaryIO, form: str = "csv", pseudonyms: bool = False, with_text: bool = False
) -> None:
    """Write the games that the reader picks, in one of FORMS."""
    export = Export(reader, pseudonyms, with_text)
    about = {"format_version": formats.FORMAT_VERSION, "event_version": formats.EVENT_VERSION, "pseudonyms": pseudonyms}
    extras = {"dictionary": dictionary(), "about": pl.DataFrame(about)}
    if form == "xlsx":
        check_fits_workbook(reader)
        sheets: dict[str, Iterable[pl.DataFrame]] = {name: export.frames(name) for name in TABLES}
        _write_workbook(database, sheets | {name: [frame] for name, frame in extras.items()}, out)
    elif form == "parquet":
        with ZipFile(out, "w", ZIP_STORED) as archive:
            for name in (*TABLES, *extras):
                with archive.open(f"{name}.parquet", "w", force_zip64=True) as member:
                    _write_parquet(database, [extras[name]] if name in extras else export.frames(name), member)
    else:
        with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            for name in TABLES:
                with archive.open(f"{name}.csv", "w", force_zip64=True) as member:
                    export.write_csv(name, member)
            for name, frame in extras.items():
                archive.writestr(f"{name}.csv", csv_bytes(frame))


def archive_bytes(store: Store, filters: Filters, form: str, pseudonyms: bool, with_text: bool = False) -> bytes:
    with Reader.of(store, filters) as reader:
        write_archive(store.path, reader, out := BytesIO(), form, pseudonyms, with_text)
    return out.getvalue()


def table_bytes(store: Store, filters: Filters, name: str, pseudonyms: bool, with_text: bool = False) -> bytes:
    with Reader.of(store, filters) as reader:
        Export(reader, pseudonyms, with_text).write_csv(name, out := BytesIO())
    return out.getvalue()


def check_fits_workbook(reader: Reader) -> None:
    """No table is longer than `events`."""
    events = reader.frame("exchange/sizes")["picked_events"].item()
    if events > SHEET_ROWS:
        raise MeldError(
            f"These games have {events:,} events, and an Excel sheet holds {SHEET_ROWS:,} rows. "
            "Export fewer games, or choose CSV or Parquet."
        )


def _write_parquet(database: Path, parts: Iterable[pl.DataFrame], out: Any) -> None:
    with scratch_folder(database) as folder:
        files = []
        for number, part in enumerate(parts):
            files.append(Path(folder) / f"{number}.parquet")
            part.write_parquet(files[-1], compression="lz4")
        pl.scan_parquet(files, glob=False).sink_parquet(out)


def _write_workbook(database: Path, sheets: dict[str, Iterable[pl.DataFrame]], out: BinaryIO) -> None:
    """Text is always written as text, so it needs no guard. Excel has no time zones, so times are text too."""
    with scratch_folder(database) as folder:
        book = Workbook(out, {"constant_memory": True, "tmpdir": folder})
        bold = book.add_format({"bold": True})
        for name, parts in sheets.items():
            sheet, row = book.add_worksheet(name), 0
            for part in parts:
                if row == 0:
                    sheet.write_row(0, 0, part.columns, bold)
                    sheet.freeze_panes(1, 0)
                    sheet.set_column(0, part.width - 1, 16)
                cells = part.with_columns(cs.datetime().dt.to_string(TIME_FORMAT), cs.date().dt.to_string())
                by_type = {pl.String(): sheet.write_string, pl.Boolean(): sheet.write_boolean}
                writers = [by_type.get(kind, sheet.write_number) for kind in cells.dtypes]
                for values in cells.iter_rows():
                    row += 1
                    for column, value in enumerate(values):
                        if isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
                            # XlsxWriter would take this text for markup of its own, and not escape it.
                            sheet.write_rich_string(row, column, value[:1], bold, value[1:])
                        elif value is not None:
                            writers[column](row, column, value)
            sheet.autofilter(0, 0, row, part.width - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
