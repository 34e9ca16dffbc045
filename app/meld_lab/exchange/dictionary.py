"""The data dictionary that travels with every export. Its text is in store/tables.py and dictionary.toml."""

import tomllib
from functools import cache

import polars as pl

from meld_lab.paths import PACKAGE
from meld_lab.store.exported_rows import every_setting
from meld_lab.store.schema import SHARED

_FIRST = ("log", "games", "rounds", "submissions", "results", "events", "seats", "points")
TABLES = tuple(dict.fromkeys((*_FIRST, *SHARED)))
_SETTINGS = "each setting"
_INTRODUCTION = """# Data dictionary

The tables that `meld export` and the Data page write. [Data](data.md) says how to open them. Every export of all
tables carries this page as the table `dictionary`, and its formats as the table `about`.

Times are ISO 8601 in UTC, to the millisecond. An empty cell means that a value does not apply or is not known.
"""
_TYPES: dict[object, str] = {
    pl.String: "text",
    pl.Int32: "integer",
    pl.Float64: "number",
    pl.Boolean: "boolean",
    pl.Date: "date",
    pl.Datetime: "time",
}


@cache
def _text() -> dict[str, dict[str, str]]:
    return tomllib.loads((PACKAGE / "exchange" / "dictionary.toml").read_text(encoding="utf-8"))


def described(table: str) -> str:
    """What a row of the table is."""
    return SHARED[table].meaning if table in SHARED else _text()["rows"][table]


def dictionary() -> pl.DataFrame:
    """A row for each exported column: table, column, type and meaning."""
    rows = [(table, column, *entry.split(": ", 1)) for table in TABLES for column, entry in entries(table).items()]
    return pl.DataFrame(rows, ["table", "column", "type", "meaning"], orient="row")


def entries(table: str) -> dict[str, str]:
    """The columns that are exported, each with its type and meaning."""
    listed = _listed(table)
    for name, setting in every_setting().items() if listed.pop(_SETTINGS, None) else ():
        kind = "integer" if setting.limits else "boolean" if isinstance(setting.default, bool) else "text"
        listed.setdefault(name, f"{kind}: The setting {setting.label}. {setting.help}")
    return listed


def _listed(table: str) -> dict[str, str]:
    shared, declared = _text()["shared"], {}
    for column in SHARED[table].exported if table in SHARED else ():
        meaning = column.meaning or shared.get(column.exported_as, "").partition(": ")[2]
        declared[column.exported_as] = f"{_TYPES[column.dtype.base_type()]}: {meaning}"
        if column.name == "player_id":
            declared["player"] = shared["player"]
    listed = _text().get(table, declared)
    return {column: entry or declared.get(column) or shared[column] for column, entry in listed.items()}


def as_markdown() -> str:
    """A column that an earlier table has, with the same meaning, is only named."""
    lines, seen = [_INTRODUCTION], dict[str, str]()
    for table in TABLES:
        listed = {each if each == _SETTINGS else f"`{each}`": entry for each, entry in _listed(table).items()}
        known = [column for column, entry in listed.items() if seen.get(column) == entry and "Likewise" not in entry]
        lines += [
            f"## {table}\n",
            described(table) + f" As last described above: {', '.join(known)}." * bool(known) + "\n",
        ]
        lines += ["| column | type | meaning |", "|---|---|---|"]
        lines += [
            f"| {column} | {entry.replace(': ', ' | ', 1)} |" for column, entry in listed.items() if column not in known
        ]
        lines.append("")
        seen |= listed
    return "\n".join(lines)
