"""The data dictionary that travels with every export. Its text is in dictionary.toml."""

import tomllib
from functools import cache

import polars as pl

from meld_lab.paths import PACKAGE

_INTRODUCTION = """# Data dictionary

The tables that `meld export` and the Data page write. [Data](data.md) says how to open them. Every export of all
tables carries this page as the table `dictionary`, and its formats as the table `about`.

Times are ISO 8601 in UTC, to the millisecond. An empty cell means that a value does not apply or is not known.
"""


@cache
def _text() -> dict[str, dict[str, str]]:
    return tomllib.loads((PACKAGE / "exchange" / "dictionary.toml").read_text(encoding="utf-8"))


def described(table: str) -> str:
    """What a row of the table is."""
    return _text()["rows"][table]


def dictionary() -> pl.DataFrame:
    """A row for each exported column: table, column, type and meaning."""
    text = _text()
    rows = [
        (table, column, *(entry or text["shared"][column]).split(": ", 1))
        for table in text["rows"]
        for column, entry in text[table].items()
    ]
    return pl.DataFrame(rows, ["table", "column", "type", "meaning"], orient="row")


def as_markdown() -> str:
    lines = [_INTRODUCTION]
    for table in _text()["rows"]:
        lines += [f"## {table}\n", described(table) + "\n", "| column | type | meaning |", "|---|---|---|"]
        lines += [
            f"| `{column}` | {kind} | {meaning} |"
            for _, column, kind, meaning in dictionary().filter(table=table).rows()
        ]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(as_markdown(), end="")
