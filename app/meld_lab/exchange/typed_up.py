"""Reads games that were typed up by hand: a row a Round, or a row a word. Whatever is ambiguous is refused."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_engine.words import normalise, read_word
from meld_lab.exchange import limits
from meld_lab.exchange.headings import Header, find_header
from meld_lab.exchange.sheets import Merges, Row, Sheet
from meld_lab.exchange.wrong_rows import NO_WORD, Entry, Faults, TypedWord, all_match, wrong_rows
from meld_lab.store.names import name_key
from meld_lab.store.roster import checked_name

TEMPLATES = {
    "round": "game_id,round,word1,word2,word3\n"
    "1,1,sun,water,\n1,2,beach,rainbow,\n1,3,summer,summer,\n2,1,cat,milk,moon\n2,2,cow,cow,cow\n",
    "word": "game_id,round,player,word,seconds\n1,1,Ana,sun,3.5\n1,1,Bo,water,6\n1,2,Ana,beach,4\n1,2,Bo,beach,8.2\n",
}
# What people and spreadsheets write in place of a value: punctuation, N/A, "(none)", or an error such as #VALUE!.
_PLACEHOLDER = re.compile(
    r"[-‐-―−－?？¿!.…_*/\\~=+'\"()\[\] ]+|#[¡¿]?[A-Z][A-ZÀ-Þ0-9/._]*[!?]?|Err:\d+"
    r"|(?i:#?n[/.\\]a\.?|no (?:word|answer)|[(\[<](?:none|nothing|blank|empty|pass|miss|missed|no word)[)\]>])"
)
_UNTIMED = ("", "na", "nan", "null", "none")
_OPTIONAL = ("seconds", *(f"word{place}" for place in range(3, 11)))
_LONGEST_UNSTATED_MS = 600_000
"""In a column that is not called seconds, more than ten minutes for a word suggests another unit."""
_MOST_NAMED = 20
_cached = lru_cache(maxsize=1 << 14)  # Most cells repeat an earlier one.


class TypedGame(NamedTuple):
    label: str
    names: tuple[str, ...] | None
    """As typed. None if the file has no names."""
    rounds: tuple[tuple[TypedWord, ...], ...]


def read_games(sheet: Sheet) -> tuple[list[TypedGame], list[str]]:
    """The sheet's games, in the order of their labels, and remarks on how it was read. Raises Faults for wrong rows."""
    reader = _SheetReader(find_header(sheet.rows))
    try:
        for number, cells in reader.filled_rows(sheet.rows, sheet.merges()):
            reader.read(number, cells)
    except MeldError as error:  # The rest cannot be read, so no game is known to lack a row.
        raise Faults([*reader.faults.values(), str(error)]) from error
    return reader.games(), reader.remarks()


class _SheetReader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.by_word = "word" in header.columns
        self.other_time = header.other_time
        self.entries: list[Entry] = []
        self.faults: dict[int, str] = {}
        self.unheaded = {place for place, heading in enumerate(header.cells) if not heading.strip()}
        self.ignored = set(range(len(header.cells))) - self.unheaded - set(header.columns.values())

    def filled_rows(self, rows: Iterator[Row], merges: Merges) -> Iterator[Row]:
        """The rows that hold anything. A merged cell counts in each of its rows, in the columns that must be filled."""
        needed = [place for name, place in self.header.columns.items() if merges and name not in _OPTIONAL]
        merged: dict[int, tuple[int, str]] = {}
        for number, cells in rows:
            blank = not "".join(cells).strip()
            for place in needed:
                cells += [""] * (place + 1 - len(cells))
                if (number, place) in merges:
                    merged[place] = merges[number, place], cells[place]
                elif place in merged and number <= merged[place][0]:
                    cells[place] = cells[place] or merged[place][1]
            if not blank and cells[: len(self.header.cells)] != self.header.cells:
                limits.check_rows("The file", len(self.entries) + 1, limits.TYPED_ROWS)
                yield number, cells

    def read(self, number: int, cells: list[str]) -> None:
        width = len(self.header.cells)
        if self.unheaded:
            self.ignored |= {place for place, cell in enumerate(cells) if place in self.unheaded and cell.strip()}
        try:
            if "".join(cells[width:]).strip():
                raise MeldError(
                    " has more cells than the header has columns. "
                    "Put quotes around text or numbers that hold the separator, or give the extra column a heading."
                )
            self.entries.append(self._entry(number, cells))
        except MeldError as error:  # Its message goes on from the row's number.
            self.faults[number] = f"Row {number}{error}"
            self.entries.append(self._wrong_entry(number, cells))

    def _entry(self, number: int, cells: list[str]) -> Entry:
        cell = {name: _cell(cells, place, name) for name, place in self.header.columns.items()}
        label, round_number = _label(cell["game_id"]), _round(cell["round"])
        if self.by_word:
            player = _player(cell["player"])
            answer = TypedWord(cell["word"], _word(cell["word"], "word"), self._time(cell, cells))
            return Entry(number, normalise(label), round_number, player, label, cell["player"], (answer,))
        if len(cell) > 4 and any(cell.get(name) for name in _OPTIONAL[2:]):
            raise MeldError(" has more than three words. Typed-up games are Classic games of two or three.")
        seats = ("word1", "word2", "word3") if cell.get("word3") else ("word1", "word2")
        answers = tuple([_untimed(cell[seat], seat) for seat in seats])
        return Entry(number, normalise(label), round_number, "", label, "", answers)

    def _wrong_entry(self, number: int, cells: list[str]) -> Entry:
        """As much as can be told of where a wrong row belongs, so that no other row is blamed for its absence."""
        columns, label = self.header.columns, self.entries[-1].label if self.entries else ""
        round_number, player, name = 0, "", ""
        with suppress(MeldError):
            label = _label(_cell(cells, columns["game_id"]))
        with suppress(MeldError):
            round_number = _round(_cell(cells, columns["round"]))
        with suppress(MeldError):
            player = _player(name := _cell(cells, columns["player"])) if self.by_word else ""
        return Entry(number, normalise(label), round_number, player, label, name, ())

    def _time(self, cell: dict[str, str], cells: list[str]) -> int | None:
        if not self.other_time:
            return _ms(cell.get("seconds", ""), 1000)
        place, unit = self.other_time
        with suppress(MeldError):
            if ((ms := _ms(_cell(cells, place), unit)) or 0) <= _LONGEST_UNSTATED_MS:
                return ms
        self.other_time = None  # It holds something else after all, and is ignored.
        self.entries[:] = [
            entry._replace(answers=tuple(answer._replace(ms=None) for answer in entry.answers))
            for entry in self.entries
        ]
        return None

    def games(self) -> list[TypedGame]:
        by_game: dict[str, list[Entry]] = {}
        for entry in self.entries:
            by_game.setdefault(entry.game, []).append(entry)
        games = {key: self._game(entries) for key, entries in by_game.items()}
        if unsound := [key for key, game in games.items() if game is None]:
            faults = wrong_rows(self.entries, by_game, unsound, self.by_word) | self.faults
            raise Faults([faults[row] for row in sorted(faults)])
        return [game for key in sorted(games, key=natural_order) if (game := games[key])]

    def _game(self, entries: list[Entry]) -> TypedGame | None:
        """None unless each of two or three players has one word in each Round from the first until any match."""
        ordered = sorted(entries, key=lambda entry: (entry.round, natural_order(entry.player)))
        seats = list(dict.fromkeys(entry.player for entry in ordered))
        rounds: list[tuple[TypedWord, ...]] = []
        for number, group in groupby(ordered, lambda entry: entry.round):
            rows = list(group)
            answers = tuple(answer for entry in rows for answer in entry.answers)
            if number != len(rounds) + 1 or [entry.player for entry in rows if entry.answers] != seats:
                return None
            if len(answers) not in (2, 3) or (rounds and (len(answers) != len(rounds[0]) or all_match(rounds[-1]))):
                return None
            rounds.append(answers)
        if len(ordered) != len(rounds) * len(seats):
            return None
        names = tuple(_spelling({entry.name for entry in ordered[seat :: len(seats)]}) for seat in range(len(seats)))
        label = _spelling({entry.label for entry in entries})
        return TypedGame(label, names if self.by_word else None, tuple(rounds))

    def remarks(self) -> list[str]:
        found, headings = [], [" ".join(cell[:60].split()) for cell in self.header.cells]
        if self.other_time:
            place, unit = self.other_time
            self.ignored.discard(place)
            read_as = "seconds" if unit == 1000 else "milliseconds"
            found.append(f'The column "{headings[place]}" was read as each word\'s time in {read_as}.')
        if ignored := [
            f'"{headings[place]}"' if headings[place] else f"{_column_letter(place)} (no heading)"
            for place in sorted(self.ignored)
        ]:
            found.append(f"Ignored {count(len(ignored), 'column')}: {listed(ignored, limits.READ_COLUMNS)}.")
            if "seconds" not in self.header.columns and not self.other_time:
                found[-1] += " Times are read from a column called seconds, in a file with a row for each word."
        blanks = [
            each.text for entry in self.entries for each in entry.answers if not each.word and each.text != NO_WORD
        ]
        if blanks:
            spelt = listed([f'"{text}"' for text in dict.fromkeys(blanks)])
            found.append(f"Read as no word: {spelt}, in {count(len(blanks), 'cell')}.")
        return found


def listed(items: list[str], most: int = _MOST_NAMED) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def _column_letter(place: int) -> str:
    return get_column_letter(place + 1)


def _cell(cells: list[str], place: int, name: str = "") -> str:
    return _cleaned(cells[place], name) if place < len(cells) else ""


@_cached
def _cleaned(cell: str, name: str) -> str:
    text = cell.replace("\u200b", "").strip()
    if len(text) > limits.TYPED_TEXT:
        raise MeldError(f": {name} has {len(text):,} characters, and the limit is {limits.TYPED_TEXT}. Shorten it.")
    if "\n" in text or "\r" in text:
        raise MeldError(f": {name} runs over several lines. Remove the line break, or a stray quotation mark.")
    return unicodedata.normalize("NFC", " ".join(text.split()))


@_cached
def _label(text: str) -> str:
    if not normalise(text):
        raise MeldError(" has no game_id. Fill it in on every row, or delete the row.")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)  # Game 1.0 is game 1.


@_cached
def _player(text: str) -> str:
    return name_key(checked_name(text, ": the player's name"))


@_cached
def _word(text: str, name: str) -> str | None:
    """As compared, or None for no word. Other text that is no valid word is still compared, as it is spelt."""
    if not normalise(text):
        raise MeldError(f" has no {name}. Type the word, or {NO_WORD} if there was none, or delete the row.")
    return None if _PLACEHOLDER.fullmatch(text) else read_word(text) or normalise(text)


@_cached
def _untimed(text: str, name: str) -> TypedWord:
    return TypedWord(text, _word(text, name), None)


@_cached
def _round(text: str) -> int:
    if not text:
        raise MeldError(" has no round. Fill it in on every row, or delete the row.")
    value = _number(re.sub(r"^(?:round|r) ?", "", text.lower()))
    if not value or not value.is_integer() or value > limits.TYPED_ROWS:
        raise MeldError(f': round is "{text}". Number the Rounds of each game 1, 2, 3 and so on.')
    return int(value)


@_cached
def _ms(text: str, unit: int) -> int | None:
    if text.lower() in _UNTIMED or _PLACEHOLDER.fullmatch(text):
        return None
    # Milliseconds do run to thousands, so there a comma or point before three digits is not taken for a decimal one.
    unclear = unit == 1 and re.search(r"[.,]\d{3}$", text)
    value = _number(re.sub(r" ?ms$" if unit == 1 else r" ?(?:s|secs?|seconds?)$", "", text.lower()))
    if value is None or unclear or value * unit > limits.ANSWER_MS:
        raise MeldError(f': seconds is "{text}". Give a number of seconds such as 4.5, or leave it empty.')
    return round(value * unit)


def _number(text: str) -> float | None:
    """A comma is a decimal comma: neither Rounds nor seconds run to thousands."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", plain) else None


def _spelling(spellings: set[str]) -> str:
    """One that does not depend on the order of the rows, and is not all capitals if that can be helped."""
    return min(spellings, key=lambda one: (one.isupper(), one))


@_cached
def natural_order(text: str) -> tuple[list[str | int], str]:
    """Sorts game 2 before game 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", text))], text
