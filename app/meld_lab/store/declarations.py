"""What a class in tables.py can say about its table and its columns. schema.py derives the rest.

A column's marks go in its annotation, as in `text: Annotated[str, FreeText("note")]`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shared:
    """The table is exported, merged from other laptops, and taken back with the import that brought its rows.

    An export holds the rows that are about its games, else about their playtests, else about its players, else all.
    """

    since: int = 1
    """The format that added it. Older exports lack it."""
    view: str | None = None
    """The file in sql/views that picks the rows to export, if the rule above does not."""
    only_if_used: bool = False
    """A row is exported only with the rows that refer to it."""
    needed_if: str = "false"
    """SQL: when a row outlives its import, besides being referred to."""


@dataclass(frozen=True)
class RefersTo:
    """The column holds the `id` of a row of that table. A row about a game is deleted with the game."""

    table: str
    erased_too: bool = False
    """The row is deleted when this player is erased."""


GAME = RefersTo("games")
PLAYTEST = RefersTo("playtests")
PLAYER = RefersTo("players")
AUTHOR = RefersTo("players", erased_too=True)


@dataclass(frozen=True)
class FreeText:
    """People write what they like here, so erasure and masking look for names in it."""

    called: str
    """As in "Change this note", in the review before an erasure."""
    label: bool = False
    """It is a label or a file name, such as priya_2.csv, and no sentence."""
    prose: bool = False
    """It may hold a nickname, so a pseudonymised export leaves it out: the row, if that cannot do without it."""
    theme_at: str = ""
    """The column is JSON, and the text is the Theme at this path."""
    only_where: str = "true"
    """SQL for the rows that can hold the text."""


THEME_IN_SETTINGS = FreeText("Theme", theme_at="$.theme")


@dataclass(frozen=True)
class ExportedAs:
    """The column's name in an export. Without this, `id` in the table `notes` is `note_id`."""

    name: str


@dataclass(frozen=True)
class Since:
    """The format that added the column. It is empty in rows from older exports."""

    format: int


@dataclass(frozen=True)
class Local:
    """The column means something only in this database, and is neither exported nor merged."""

    on_import: bool | None = None
