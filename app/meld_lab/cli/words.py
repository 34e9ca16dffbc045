"""`meld words`: the word check and the AI partner's suggestions, one case a line."""

import sys
from collections.abc import Iterator
from io import BufferedIOBase
from typing import TYPE_CHECKING, cast

import click

from meld_engine.errors import MeldError
from meld_engine.words import read_word
from meld_lab.cli.input_lines import input_lines

if TYPE_CHECKING:
    from meld_lab.words.themes import Theme

MAX_LINE = 100_000
MOST_REFERENCES = 100
_theme_option = click.option("--theme", "theme_name", metavar="THEME", help="A built-in Theme, or any that you type.")


@click.group("words")
def command() -> None:
    """Check words, or see what the AI partner would play."""


@command.command()
@_theme_option
def check(theme_name: str | None) -> None:
    """Read a word a line; print ok, invalid, filtered or off_theme for each."""
    from meld_lab.words.filter import WordFilter

    theme, word_filter = _theme(theme_name), WordFilter()
    for _, line in _cases():
        word = read_word(line)
        if word is None:
            click.echo("invalid")
        elif word_filter.blocks(word):
            click.echo("filtered")
        else:
            click.echo("ok" if theme is None or theme.fits(word) else "off_theme")


@command.command()
@click.option("--top", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many words a line.")
@_theme_option
def suggest(top: int, theme_name: str | None) -> None:
    """Read lines of "reference words | used words"; print the likeliest next words for each, best first."""
    from meld_lab.words.suggest import suggest as likeliest

    theme = _theme(theme_name)
    for number, line in _cases():
        references, _, used = line.partition("|")
        if len(references.split()) > MOST_REFERENCES:
            raise MeldError(f"Line {number} has over {MOST_REFERENCES} reference words. Put used words after a |.")
        click.echo(" ".join(likeliest(references.split(), used.split(), top, theme)))


@command.command()
@click.argument("theme_name", metavar="THEME")
def seeds(theme_name: str) -> None:
    """Print a Theme's Seeds, best first."""
    from meld_lab.words.themes import theme

    chosen = theme(theme_name)
    if not chosen.understood:
        raise MeldError(f'The Theme "{theme_name}" is not understood. Try a common word or phrase, such as "music".')
    click.echo("\n".join(chosen.seeds))


def _cases() -> Iterator[tuple[int, str]]:
    for number, line in enumerate(input_lines(cast(BufferedIOBase, sys.stdin.buffer)), 1):
        if len(line) > MAX_LINE:
            raise MeldError(f"Line {number} is longer than the limit of {MAX_LINE:,} characters. Give one case a line.")
        yield number, line


def _theme(name: str | None) -> "Theme | None":
    if name is None:
        return None
    from meld_lab.words.themes import theme  # NumPy and the table load only when they are needed.

    chosen = theme(name)
    if not chosen.understood:
        click.echo(f'The Theme "{name}" is not understood, so every word fits it.', err=True)
    return chosen
