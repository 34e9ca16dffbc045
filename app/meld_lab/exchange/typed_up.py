"""Reads games that were typed up by hand: a row a Round, or a row a word. Whatever is ambiguous is refused."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_engine.words import normalise, read_word
from meld_lab.exchange import limits
from meld_lab.exchange.sheets import Row
from meld_lab.store.roster import checked_name

TEMPLATES = {
    "round": "game_id,round,word1,word2,word3\n"
    "1,1,sun,water,\n1,2,beach,rainbow,\n1,3,summer,summer,\n2,1,cat,milk,moon\n2,2,cow,cow,cow\n",
    "word": "game_id,round,player,word,seconds\n1,1,Ana,sun,3.5\n1,1,Bo,water,6\n1,2,Ana,beach,4\n1,2,Bo,beach,8.2\n",
}
NO_WORD = "-"
LAYOUTS = "game_id, round, word1, word2 (and word3), or game_id, round, player, word (and seconds)"
_HEADINGS = {
    spelling: column
    for column, spellings in {
        "game_id": ("gameid", "game", "gameno", "gamenumber"),
        "round": ("round", "roundno", "roundnumber"),
        "player": ("player", "playername"),
        "word": ("word",),
        "seconds": ("seconds", "secs"),
        **{f"word{place}": (f"word{place}",) for place in range(1, 11)},
    }.items()
    for spelling in spellings
}
_NEEDED = ({"game_id", "round", "word1", "word2"}, {"game_id", "round", "player", "word"})
_EXPORTED = ({"gameid", "roundid"}, {"gameid", "eventcount"}, {"gameid", "payload"}, {"gameid", "side", "place"})
_HEADER_WITHIN = 100
_UNTIMED = ("", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none")
_LONGEST_SECONDS = 86_400


class Answer(NamedTuple):
    text: str | None
    """None if the player gave no word."""
    ms: int | None
    row: int

    @property
    def word(self) -> str | None:
        """As compared. Text that is no valid word is still compared, as it is spelt."""
        return self.text and (read_word(self.text) or normalise(self.text))


@dataclass(frozen=True)
class TypedGame:
    label: str
    names: tuple[str, ...] | None
    """None if the file has no names."""
    rounds: tuple[tuple[Answer, ...], ...]


class NoHeader(MeldError):
    pass


def all_match(answers: Iterable[Answer]) -> bool:
    words = {answer.word for answer in answers}
    return len(words) == 1 and None not in words


def is_header(cells: list[str]) -> bool:
    found = {_HEADINGS.get(_squeezed(cell)) for cell in cells}
    return any(needed <= found for needed in _NEEDED)


def read_games(rows: Iterator[Row]) -> list[TypedGame]:
    """The games of one sheet, in the order of their labels."""
    header, columns = _header(rows)
    by_word = "word1" not in columns
    games: dict[str, dict[int, dict[str, Answer]]] = {}
    spellings: dict[tuple[str, str], str] = {}
    for count, (number, cells) in enumerate((row for row in rows if "".join(row[1]).strip()), 1):
        limits.check_rows("The file", count, limits.TYPED_ROWS)
        if cells == header:
            continue
        if "".join(cells[len(header) :]).strip():
            raise MeldError(
                f"Row {number} has more cells than the header has columns. "
                "Put quotes around text or numbers that hold the delimiter, or give the extra column a heading."
            )
        cell = {name: _cell(cells, place, name, number) for name, place in columns.items()}
        label = re.sub(r"^(\d+)[.,]0+$", r"\1", _filled(cell, "game_id", number))  # Game 1.0 is game 1.
        game = _spelt(spellings, "", label)
        answers = games.setdefault(game, {}).setdefault(_round(_filled(cell, "round", number), number), {})
        if by_word:
            player = _spelt(spellings, game, checked_name(cell["player"], f"Row {number}: the player's name"))
            given = {player: _answer(_filled(cell, "word", number), _ms(cell.get("seconds", ""), number), number)}
        else:
            given = _words_of_round(cell, number)
        if twice := next((answers[seat] for seat in given if seat in answers), None):
            whose = f" for {cell['player']}" if by_word else ""
            raise MeldError(
                f'Rows {twice.row} and {number} both give Round {cell["round"]} of game "{label}"{whose}. '
                "Delete one, or correct its game_id or round."
            )
        answers.update(given)
    return [_game(game, games[game], spellings, by_word) for game in sorted(games, key=_naturally)]


def _header(rows: Iterator[Row]) -> tuple[list[str], dict[str, int]]:
    """The header's cells and where each known column is. `rows` goes on below it."""
    nearest: tuple[int, int, set[str]] = (0, 0, set())
    for number, cells in rows:
        spelt = [_squeezed(cell) for cell in cells]
        if any(signs <= set(spelt) for signs in _EXPORTED):
            raise MeldError(
                "This is one table of an export, which cannot bring its games back. "
                "Import the file that `meld export all --out FILE.zip` or the Data page writes."
            )
        found = [_HEADINGS.get(heading) for heading in spelt]
        if is_header(cells):
            wanted = _wanted_columns({name for name in found if name}, number)
            if doubled := next((name for name in sorted(wanted) if found.count(name) > 1), None):
                raise MeldError(f"Row {number} has two columns for {doubled}. Rename or delete one.")
            return cells, {name: place for place, name in enumerate(found) if name and name in wanted}
        for needed in _NEEDED:
            if len(needed.intersection(found)) > nearest[0]:
                nearest = len(needed.intersection(found)), number, needed.difference(found)
        if number >= _HEADER_WITHIN:
            break
    if nearest[0] > 1:
        lacking = " or ".join(sorted(nearest[2]))
        raise MeldError(f"The header in row {nearest[1]} has no column {lacking}. The columns are {LAYOUTS}.")
    raise NoHeader(f"No header row was found. Above the games, put a row with the columns {LAYOUTS}.")


def _wanted_columns(found: set[str], number: int) -> set[str]:
    if all(needed <= found for needed in _NEEDED):
        raise MeldError(f"Row {number} has both word1 and word, so a row could be a Round or a word. Delete one set.")
    return found - {"player", "word", "seconds"} if _NEEDED[0] <= found else found & {*_NEEDED[1], "seconds"}


def _squeezed(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", heading[:100]).lower())


def _cell(cells: list[str], place: int, name: str, number: int) -> str:
    text = cells[place].replace("\u200b", "").strip() if place < len(cells) else ""
    if len(text) > limits.TYPED_TEXT:
        raise MeldError(
            f"Row {number}: {name} has {len(text):,} characters, and the limit is {limits.TYPED_TEXT}. Shorten it."
        )
    if "\n" in text or "\r" in text:
        raise MeldError(
            f"Row {number}: {name} runs over several lines. Remove the line break, or a stray quotation mark."
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _filled(cell: dict[str, str], name: str, number: int) -> str:
    if not cell[name]:
        fix = f"Type the word, or {NO_WORD} if there was none" if "word" in name else "Fill it in on every row"
        raise MeldError(f"Row {number} has no {name}. {fix}, or delete the row.")
    return cell[name]


def _spelt(spellings: dict[tuple[str, str], str], within: str, text: str) -> str:
    """The text as compared. Of its spellings, the one that is kept does not depend on the order of the rows."""
    key = normalise(text)
    spellings[within, key] = min(text, spellings.get((within, key), text), key=lambda one: (one.isupper(), one))
    return key


def _round(text: str, number: int) -> int:
    value = _number(re.sub(r"^(?:round|r) ?", "", text.lower()))
    if not value or not value.is_integer() or value > limits.TYPED_ROWS:
        raise MeldError(f'Row {number}: round is "{text}". Number the Rounds of each game 1, 2, 3 and so on.')
    return int(value)


def _ms(text: str, number: int) -> int | None:
    if text.lower() in _UNTIMED:
        return None
    seconds = _number(re.sub(r" ?(?:s|secs?|seconds?)$", "", text.lower()))
    if seconds is None or seconds > _LONGEST_SECONDS:
        raise MeldError(f'Row {number}: seconds is "{text}". Give a number of seconds such as 4.5, or leave it empty.')
    return round(seconds * 1000)


def _number(text: str) -> float | None:
    """A comma is a decimal comma: neither Rounds nor seconds run to thousands."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    return float(plain) if re.fullmatch(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", plain) else None


def _answer(text: str, ms: int | None, number: int) -> Answer:
    return Answer(None if text in (NO_WORD, "–", "—") else text, ms, number)


def _words_of_round(cell: dict[str, str], number: int) -> dict[str, Answer]:
    if any(cell.get(f"word{place}") for place in range(4, 11)):
        raise MeldError(f"Row {number} has more than three words. Typed-up games are Classic games of two or three.")
    seats = ("word1", "word2", "word3") if cell.get("word3") else ("word1", "word2")
    return {seat: _answer(_filled(cell, seat, number), None, number) for seat in seats}


def _game(
    key: str, rounds: dict[int, dict[str, Answer]], spellings: dict[tuple[str, str], str], named: bool
) -> TypedGame:
    label = spellings["", key]
    seats = sorted({seat for answers in rounds.values() for seat in answers}, key=_naturally)
    names = [spellings[key, seat] for seat in seats] if named else seats
    played: list[tuple[Answer, ...]] = []
    for number, answers in sorted(rounds.items()):
        where = f'Row {min(answer.row for answer in answers.values())}: game "{label}"'
        if len(seats) not in (2, 3):
            raise MeldError(
                f"{where} has the players {', '.join(names[:10])}. Typed-up games are Classic games of two or three. "
                "Check the names' spelling and the game_id."
            )
        if number != len(played) + 1:
            raise MeldError(
                f"{where} has Round {number} but no Round {len(played) + 1}. Add it, or correct the numbers."
            )
        if absent := next((name for seat, name in zip(seats, names, strict=True) if seat not in answers), None):
            lacks = f"no row for {absent}" if named else "no word3"
            raise MeldError(
                f"{where} has {lacks} in Round {number}, unlike in other Rounds. "
                f"Add the word, or {NO_WORD} if there was none, or correct the spelling."
            )
        if played and all_match(played[-1]):
            raise MeldError(
                f"{where} goes on to Round {number}, though it ended with the match in Round {number - 1}. "
                "If this is another game, give it its own game_id and number its Rounds from 1."
            )
        played.append(tuple(answers[seat] for seat in seats))
    return TypedGame(label, tuple(names) if named else None, tuple(played))


def _naturally(text: str) -> tuple[list[str | int], str]:
    """Sorts game 2 before game 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", text))], text
