"""How much a file may hold. Past these, it is refused before it is read any further."""

from meld_engine.errors import MeldError

MB = 1_000_000
TYPED_BYTES = 20 * MB
TYPED_UNZIPPED_BYTES = 200 * MB
TYPED_ROWS = 200_000
TYPED_TEXT = 200
ANSWER_MS = 86_400_000
SHEET_ROWS = 2**20
COLUMNS = 2**14
"""These two are the most that an Excel sheet has, and count empty rows and columns too."""
READ_COLUMNS = 200
"""Of a workbook's sheet."""
COPY_BYTES = 2_000 * MB
COPY_UNZIPPED_BYTES = 4_000 * MB
COPY_ROWS = 25_000_000
COPY_TEXT = 32_000
UNZIPPED_TIMES = 200
"""How many times its own size a zip may unpack to, once it unpacks to more than TYPED_BYTES."""


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise MeldError(
            f"{what} is {size / MB:,.1f} MB, and the limit is {limit // MB:,} MB. Split it into smaller files."
        )


def check_unzipped(packed: int, unzipped: int, limit: int) -> None:
    check_size("Unzipped, the file", unzipped, min(limit, max(TYPED_BYTES, packed * UNZIPPED_TIMES)))


def check_columns(row: int, columns: int) -> None:
    if columns > COLUMNS:
        raise MeldError(f"Row {row} has {columns:,} columns, and the limit is {COLUMNS:,}. Delete the unused ones.")


def check_rows(what: str, rows: int, limit: int) -> None:
    if rows > limit:
        raise MeldError(f"{what} has more rows than the limit of {limit:,}. Split it into smaller files.")
