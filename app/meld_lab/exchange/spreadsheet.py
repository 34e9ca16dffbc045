"""CSV that a spreadsheet opens with its accents intact and without running any cell as a formula.

Text that could be taken for a formula gets an apostrophe in front. So does such text that already starts with
apostrophes, which is what lets `unguarded` give every text back exactly.
"""

import polars as pl
import polars.selectors as cs

BOM = "\ufeff"
"""Without it, Excel reads a file in the machine's legacy code page."""
TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%.3fZ"
_FORMULA = "'*(?:[\t\r\n]| *[-=+@＝＋－＠])"


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """The frame as a CSV file. Times without a zone are taken to be UTC."""
    return (BOM + csv_text(frame)).encode()


def csv_text(frame: pl.DataFrame) -> str:
    """The same without the byte order mark, for standard output."""
    flat = frame.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join(" + "),
        (cs.categorical() | cs.enum()).cast(pl.String),
        cs.datetime().dt.convert_time_zone("UTC"),
        cs.float().fill_nan(None),
    ).with_columns(_guarded(cs.string()))
    flat.columns = pl.select(_guarded(pl.lit(pl.Series(flat.columns, dtype=pl.String)))).to_series().to_list()
    return flat.write_csv(datetime_format=TIME_FORMAT)


def _guarded(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^({_FORMULA})", "'$1")


def unguarded(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^'({_FORMULA})", "$1")


def guarded_sql(column: str) -> str:
    """The guard as a DuckDB expression. Text that starts with a letter or a digit never reaches the slow pattern."""
    pattern = "^" + _FORMULA.replace("'", "''")
    return f"""CASE
        WHEN {column} >= 'A' AND {column} < '＋' OR {column} >= '0' AND {column} < ':' THEN {column}
        WHEN regexp_matches({column}, '{pattern}') THEN '''' || {column}
        ELSE {column} END"""
