"""What one cell of a sheet says. An error's message goes on from the number of the cell's row."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.settings import Setting, Value
from meld_engine.words import normalise, read_word
from meld_lab.exchange import limits
from meld_lab.store.names import name_key
from meld_lab.store.roster import checked_name

NO_WORD = "-"
CLASSIC = "classic"
"""As a mode: Classic Pair or Triangles, by the number of players."""
SUDDEN_DEATH = 1_000_000
"""Added to the number of a Round that is marked as sudden death."""
YEARS = range(1970, 3000)
# What stands in place of a value: punctuation, N/A, "(none)", an error such as #VALUE!, or a code such as -99.
_PLACEHOLDER = re.compile(
    r"[-‐-―−－?？¿!.…_*/\\~+'()\[\] ]+|#[¡¿]?[A-Z][A-ZÀ-Þ0-9/._]*[!?]?|Err:\d+|[-−]9+(?:[.,]0+)?"
    r"|(?i:#?n[/.\\]a\.?|<na>|\\n|no (?:word|answer)"
    r"|[(\[<](?:null|none|nothing|blank|empty|pass|miss|missed|no word)[)\]>])"
)
_CODE = re.compile(r"(?:[-−]\d+|99+)(?:[.,]0+)?")
"""In place of a word, other numbers are such codes too."""
_MISSING = ("", "na", "nan", "null", "none")
"""How programs write an empty cell. Players type these too."""
_DITTO = re.compile(r"""[-–— ]*(?:["“”„″〃=^↑←]+|''|’’|,,|//)[-–— ]*|(?i:do\.|same as .+|as above)""")
_SWITCH = dict.fromkeys(("true", "yes", "y", "on", "1", "x"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
_cached = lru_cache(maxsize=1 << 14)  # Most cells repeat an earlier one.


@_cached
def cleaned(cell: str, column: str) -> str:
    text = cell.replace("\u200b", "").strip()
    if len(text) > limits.TYPED_TEXT:
        raise MeldError(f": {column} has {len(text):,} characters, and the limit is {limits.TYPED_TEXT}. Shorten it.")
    if "\n" in text or "\r" in text:
        raise MeldError(f": {column} runs over several lines. Remove the line break, or a stray quotation mark.")
    if _DITTO.fullmatch(text):
        raise MeldError(f": {column} is a ditto mark ({text}), which could mean the cell above or beside. Type it out.")
    return unicodedata.normalize("NFC", " ".join(text.split()))


@_cached
def is_empty(text: str) -> bool:
    """For a cell that need not be filled."""
    return text.lower() in _MISSING or _PLACEHOLDER.fullmatch(text) is not None


@_cached
def squeezed(text: str) -> str:
    """Without case, spacing, punctuation, or a unit in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", text).lower())


@_cached
def label(text: str) -> str:
    if not normalise(text):
        raise MeldError(" has no game_id. Fill it in on every row, or delete the row.")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)  # Game 1.0 is game 1.


@_cached
def player(text: str) -> str:
    return name_key(checked_name(text, ": the player's name"))


@_cached
def word(text: str, column: str) -> str | None:
    """None for no word."""
    if not normalise(text):
        raise MeldError(f" has no {column}. Type the word, or {NO_WORD} if there was none, or delete the row.")
    return None if _PLACEHOLDER.fullmatch(text) or _CODE.fullmatch(text) else text


@_cached
def round_number(text: str) -> int:
    if not text:
        raise MeldError(" has no round. Fill it in on every row, or delete the row.")
    number, marked = re.subn(r"^(?:sd|sudden[ _]death) ?", "", text.lower())
    value = _number(re.sub(r"^(?:round|r) ?", "", number or "1"))
    if not value or not value.is_integer() or value > limits.TYPED_ROWS:
        raise MeldError(f': round is "{text}". Number the Rounds of each game 1, 2, 3 and so on.')
    return int(value) + SUDDEN_DEATH * marked


def round_name(number: int) -> str:
    return f"Round SD{number - SUDDEN_DEATH}" if number > SUDDEN_DEATH else f"Round {number}"


@_cached
def seconds(text: str) -> float:
    value = _number(re.sub(r" ?(?:s|secs?|seconds?)$", "", text.lower()))
    if value and value * 1000 > limits.ANSWER_MS:
        raise MeldError(f': seconds is "{text}", which is over a day. If these are milliseconds, divide them by 1000.')
    if value is None:
        raise MeldError(f': seconds is "{text}". Give a number of seconds such as 4.5, or leave it empty.')
    return value


@_cached
def milliseconds(text: str) -> float:
    """In seconds. These do run to thousands, so a comma or point before three digits could be either kind."""
    value = None if re.search(r"[.,]\d{3}$", text) else _number(re.sub(r" ?ms$", "", text.lower()))
    if value is None or value > limits.ANSWER_MS:
        raise MeldError(f': milliseconds is "{text}". Give a plain number such as 4500, or leave it empty.')
    return value / 1000


def order(text: str) -> float:
    if (value := _number(re.sub(r"(?:st|nd|rd|th)$", "", text.lower()))) is None:
        raise MeldError(f': order is "{text}". Number the words 1, 2, 3 as they came down, or leave it empty.')
    return value


def mark(text: str) -> int:
    if (value := _number(text)) not in (1, 2, 3, 4, 5):
        raise MeldError(f': a rating is "{text}". Give a whole number from 1 to 5, or leave it empty.')
    return int(value or 0)


def seed(text: str) -> str:
    if not (found := read_word(text)):
        raise MeldError(f': seed is "{text}". Give the one word that was drawn, or leave it empty.')
    return found


def switch(text: str) -> bool:
    if (value := _SWITCH.get(label(text).lower())) is None:
        raise MeldError(f': "{text}" is neither true nor false. Write one of those, or leave it empty.')
    return value


@_cached
def mode(text: str) -> str:
    names = {squeezed(each): name for name, rules in MODES.items() for each in (name, rules.title)}
    found = (names | {CLASSIC: CLASSIC, "racingduos": "duos"}).get(squeezed(text.replace("(", " ")))
    if found is None or (found in MODES and MODES[found].cards):
        titles = ", ".join(rules.title for rules in MODES.values() if not rules.cards)
        raise MeldError(f': mode is "{text}". A sheet can hold {titles}.')
    return found


def setting(about: Setting, text: str) -> Value:
    """A choice may be given by its value, or as set-up shows it."""
    choices = {squeezed(each): value for pair in about.choices.items() for value in pair[:1] for each in pair}
    given: object = choices.get(squeezed(text), text)
    if isinstance(about.default, bool):
        given = switch(text)
    elif about.limits and (number := _number(text)) is not None:
        given = int(number) if number.is_integer() else number
    try:
        return about.checked(given)
    except MeldError as error:
        raise MeldError(f": {error}") from error


@_cached
def day(text: str) -> date:
    """It is read with the day first and with the month first, and each time with another stand-in for what it lacks."""
    readings, year_first = set[date](), re.match(r"\d{4}", text) is not None
    with suppress(ValueError, OverflowError):
        for first, default in ((False, datetime(2000, 1, 1)), (not year_first, datetime(2004, 3, 3))):
            readings.add(
                parser.parse(text, default=default, ignoretz=True, dayfirst=first, yearfirst=year_first).date()
            )
    if (
        len(readings) == 1
        and (found := min(readings)).year in YEARS
        and not re.fullmatch(r"\d\d-\d\d-\d\d|\d{6}", text)
    ):
        return found
    if len(readings) == 2 and len({each.year for each in readings}) == 1:
        one, other = (f"{each.day} {each:%B}" for each in sorted(readings))
        raise MeldError(f': date is "{text}", which could be {one} or {other}. Write it as year-month-day.')
    raise MeldError(f': date is "{text}". Write it as year-month-day, such as 2026-03-14.')


def _number(text: str) -> float | None:
    """A comma is a decimal comma: nothing here runs to thousands."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", plain) else None
