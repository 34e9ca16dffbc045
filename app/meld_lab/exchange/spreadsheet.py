"""CSV that a spreadsheet opens with its accents intact and without running any cell as a formula.

Text that could be taken for a formula gets an apostrophe in front. So does such text that already starts with
apostrophes, which is what lets `unguarded` give every text back exactly.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import IO

import polars as pl
import polars.selectors as cs

from meld_lab.futures import run_ahead

BOM = "\ufeff"
"""Without it, Excel reads a file in the machine's legacy code page."""
TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%.3fZ"
_FORMULA = "'*(?:[\t\r\n]| *[-=+@＝＋－＠])"


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """The frame as a CSV file. Times without a zone are taken to be UTC."""
    write_csv([frame], out := BytesIO())
    return out.getvalue()


def write_csv(parts: Iterable[pl.DataFrame], out: IO[bytes], bom: bool = True) -> None:
    """One table, a part at a time. Each is formatted while the next is being fetched."""
    out.write(BOM.encode() if bom else b"")
    with ThreadPoolExecutor(1) as pool:
        for text in run_ahead(pool, (partial(_as_csv, part, number == 0) for number, part in enumerate(parts)), 2):
            out.write(text)


def _as_csv(part: pl.DataFrame, header: bool) -> memoryview:
    """In a buffer, so that a full disk or a closed pipe is Python's own error."""
    _for_spreadsheets(part).write_csv(text := BytesIO(), include_header=header, datetime_format=TIME_FORMAT)
    return text.getbuffer()


def _for_spreadsheets(frame: pl.DataFrame) -> pl.DataFrame:
    flat = frame.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join(" + "),
        (cs.categorical() | cs.enum()).cast(pl.String),
        cs.datetime().dt.convert_time_zone("UTC"),
        cs.float().fill_nan(None),
    )
    # Searching a column is five times as fast as rewriting it, and few need rewriting.
    risky = [found.name for found in flat.select(cs.string().str.contains(f"^{_FORMULA}").any()) if found.item()]
    flat = flat.with_columns(_guarded(cs.by_name(risky)))
    flat.columns = [re.sub(f"^(?={_FORMULA})", "'", name) for name in flat.columns]
    return flat


def _guarded(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^({_FORMULA})", "'$1")


def unguarded(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^'({_FORMULA})", "$1")
