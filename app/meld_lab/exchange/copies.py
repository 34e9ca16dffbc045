"""Reads another laptop's copy of its games: an export in any of its forms, or its database."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

import polars as pl

from meld_engine.errors import MeldError
from meld_lab.exchange import limits
from meld_lab.exchange.incoming import COLUMNS, Incoming
from meld_lab.exchange.sheets import Sheet
from meld_lab.exchange.spreadsheet import unguarded
from meld_lab.store import formats
from meld_lab.store.exchange import as_format_3, other_database
from meld_lab.store.free_text import former_names_among
from meld_lab.store.renewal import renewed_tables
from meld_lab.store.schema import SHARED

EXPORT_AGAIN = "Export it again, and import it unedited."
_READ = ("about", *COLUMNS)


def read_zip(archive: ZipFile, size: int, secret: str) -> Incoming:
    """Members are found by name in any folder, since an export may have been unpacked and zipped again."""
    members: dict[str, ZipInfo] = {}
    for member in archive.infolist():
        file = PurePosixPath(member.filename.replace("\\", "/"))
        if (
            file.stem in _READ
            and file.suffix in (".csv", ".parquet")
            and members.setdefault(file.stem, member) != member
        ):
            raise MeldError(f"The zip holds the table {file.stem} twice. Import one export at a time.")
    limits.check_unzipped(size, sum(member.file_size for member in members.values()), limits.COPY_UNZIPPED_BYTES)
    _check_complete(members)
    _check_complete(members, _checked_format(_member(archive, members["about"])))
    return _from_export({name: _member(archive, member) for name, member in members.items()}, secret)


def read_workbook(sheets: Mapping[str, Sheet], secret: str) -> Incoming:
    _check_complete(sheets)
    frames = {}
    for name in (name for name in _READ if name in sheets):
        header, *rows = [cells for _, cells in sheets[name].rows if any(cells)] or [[]]
        columns = {
            heading: [cells[place] or None if place < len(cells) else None for cells in rows]
            for place, heading in enumerate(header)
        }
        frames[name] = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
    _check_complete(frames, _checked_format(frames["about"]))
    return _from_export(frames, secret)


def read_database(path: Path, secret: str) -> Incoming:
    with other_database(path, [*COLUMNS, "preferences"], secret) as found:
        former = former_names_among(found.pop("preferences").fetchall())
        for name, rows in found.items():
            limits.check_rows(f"The table {name}", len(rows), limits.COPY_ROWS)
        tables = {name: _stored(name, rows.pl(), exported=False) for name, rows in found.items()}
    return Incoming(tables, former_names=former)


def _check_complete(found: Mapping[str, object], database_format: int = 1) -> None:
    due = [name for name, table in SHARED.items() if table.shared and table.shared.since <= database_format]
    if lacking := [name for name in ("about", *due) if name not in found]:
        raise MeldError(
            f"It is not a whole export: it has no table {', '.join(lacking)}. Import the file that `meld export all` "
            "or the Data page writes. Typed-up games are imported as the CSV or .xlsx file itself, not zipped."
        )


def _checked_format(about: pl.DataFrame) -> int:
    try:
        database_format, event_format = (int(about[name].item()) for name in ("format_version", "event_version"))
    except (pl.exceptions.PolarsError, ValueError, TypeError) as error:
        raise MeldError(f"The table about does not give the export's format. {EXPORT_AGAIN}") from error
    if database_format > formats.FORMAT_VERSION or event_format > formats.EVENT_VERSION:
        raise MeldError("It was exported by a newer release. Upgrade this one.")
    return database_format


def _member(archive: ZipFile, member: ZipInfo) -> pl.DataFrame:
    try:
        content = archive.read(member)
        if member.filename.endswith(".csv"):
            limits.check_rows(member.filename, content.count(b"\n"), limits.COPY_ROWS)
            return pl.read_csv(content, infer_schema=False).with_columns(unguarded(pl.all()))
        limits.check_rows(member.filename, pl.scan_parquet(content).select(pl.len()).collect().item(), limits.COPY_ROWS)
        return pl.read_parquet(content)
    except MeldError:
        raise
    except (Exception, pl.exceptions.PanicException) as error:  # Each decompressor has errors of its own.
        raise MeldError(f"{member.filename} in the zip is damaged. {EXPORT_AGAIN}") from error


def _from_export(frames: dict[str, pl.DataFrame], secret: str) -> Incoming:
    stored = {name: _stored(name, frames[name], exported=True) for name in COLUMNS if name in frames}
    stated = _column("games", frames["games"], "event_count", pl.Int32(), required=True)
    counted = stored["games"].join(
        stored["events"].group_by(id="game_id").len(), on="id", how="left", maintain_order="left"
    )
    for game_id in counted.filter(pl.col("len").ne_missing(stated))["id"].head(1):
        raise MeldError(
            f"The table events does not hold the number of events stated for game {game_id}. {EXPORT_AGAIN}"
        )
    hidden = _column("about", frames["about"], "pseudonyms", pl.String(), required=True).item().lower() == "true"
    incoming = Incoming(renewed_tables(stored, secret), pseudonyms=hidden)
    if "evening" not in frames["games"].columns:
        incoming.tables |= as_format_3(incoming.tables)
    return incoming


def _stored(name: str, frame: pl.DataFrame, exported: bool) -> pl.DataFrame:
    """The frame with the stored table's columns and types."""
    declared, columns = SHARED[name].columns, []
    for column, kind in COLUMNS[name].items():
        about = declared.get(column)  # An event's game_id is not stored.
        given = about.exported_as if about and exported else column
        if about and about.since > 1 and given not in frame.columns:
            frame = frame.with_columns(pl.lit(None, kind).alias(given))
        elif (name, column) == ("word_lists", "name") and given in frame.columns:
            frame = frame.with_columns(pl.col(given).cast(pl.String).fill_null(""))  # A retired Seed has none.
        columns.append(_column(name, frame, given, kind, not about or about.required).alias(column))
    return pl.DataFrame(columns)


def _column(name: str, frame: pl.DataFrame, column: str, kind: pl.DataType, required: bool) -> pl.Series:
    if column not in frame.columns:
        raise MeldError(f"The table {name} has no column {column}. {EXPORT_AGAIN}")
    given = frame[column]
    try:
        if given.dtype == pl.String and kind == pl.Datetime:
            values = given.str.to_datetime("%Y-%m-%dT%H:%M:%S%.fZ", time_unit="us", strict=False)
        elif given.dtype == pl.String and kind == pl.Date:
            values = given.str.to_date("%Y-%m-%d", strict=False)
        elif given.dtype == pl.String and kind == pl.Boolean:
            values = given.str.to_lowercase().replace_strict({"true": True, "false": False}, default=None)
        else:
            values = given.cast(kind, strict=False)
    except pl.exceptions.PolarsError as error:
        raise MeldError(f"The column {column} of the table {name} is of the wrong type. {EXPORT_AGAIN}") from error
    faults = {"is empty": given.is_null() & required, "cannot be read": values.is_null() & given.is_not_null()}
    if kind == pl.String:
        faults[f"is longer than the limit of {limits.COPY_TEXT:,} characters"] = (
            values.str.len_chars() > limits.COPY_TEXT
        )
    elif kind.is_temporal():
        faults["is no plausible date"] = ~values.dt.year().is_between(1970, 9000)
    for fault, rows in faults.items():
        if rows.any():
            raise MeldError(f"Row {rows.arg_true()[0] + 2} of the table {name}: {column} {fault}. {EXPORT_AGAIN}")
    return values
