"""Reads games that were typed up by hand: a row a Round, or a row a word. Whatever is ambiguous is refused."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache, partial
from statistics import median_low
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, settings_of
from meld_engine.rules import Rules
from meld_engine.settings import Settings
from meld_engine.wording import count
from meld_engine.words import normalise
from meld_lab.exchange import cells, limits
from meld_lab.exchange.headings import MARKS, SEATS, Header
from meld_lab.exchange.sheets import Row, Sheet
from meld_lab.exchange.wrong_rows import Entry, WrongRow, in_rounds, listed

TEMPLATES = {
    "round": "game_id,round,word1,word2,word3\n"
    "1,1,sun,water,\n1,2,beach,rainbow,\n1,3,summer,summer,\n2,1,cat,milk,moon\n2,2,cow,cow,cow\n",
    "word": """game_id,date,mode,round,seed,player,team,word,seconds,order,ending,target,fun,fairness,pace
1,2026-03-14,Classic,1,river,Ana,,boat,3.5,,,,4,,
1,2026-03-14,Classic,1,river,Bo,,water,6,,,,5,,
1,2026-03-14,Classic,2,,Ana,,sail,4,,,,,,
1,2026-03-14,Classic,2,,Bo,,sail,8.2,,,,,,
2,2026-03-14,Elimination,1,orchard,Ana,,apple,,,,,,,
2,2026-03-14,Elimination,1,orchard,Bo,,tree,,,,,,,
2,2026-03-14,Elimination,1,orchard,Cy,,apple,,,,,,,
2,2026-03-14,Elimination,2,candle,Ana,,wax,,2,,,,,
2,2026-03-14,Elimination,2,candle,Cy,,wax,,1,,,,,
3,2026-03-14,Duos,1,harbour,Ana,Red,ship,3,,target,1,,,
3,2026-03-14,Duos,1,harbour,Bo,Red,sea,4,,target,1,,,
3,2026-03-14,Duos,2,,Ana,Red,wave,5,,target,1,,,
3,2026-03-14,Duos,2,,Bo,Red,wave,2,,target,1,,,
3,2026-03-14,Duos,1,harbour,Cy,Blue,port,6,,target,1,,,
3,2026-03-14,Duos,1,harbour,Dee,Blue,dock,7,,target,1,,,
""",
}
_READERS: dict[str, Callable[[str], object]] = {
    "seconds": cells.seconds,
    "milliseconds": cells.milliseconds,
    "order": cells.order,
    "team": lambda text: normalise(cells.label(text)),
    "ai": cells.switch,
    "mode": cells.mode,
    "date": cells.day,
    "seed": cells.seed,
    **dict.fromkeys(MARKS, cells.mark),
}
"""Of the columns that need not be filled. A setting is read once its game's mode is known."""
_NEVER_MERGED = ("seconds", "milliseconds", "order", *SEATS[2:])
_THIRD = " " * 3
_MOST_NAMES = 50
"""In one game. It is well above any mode's players, so that a misspelt name is still found."""
_SLOWEST_MEDIAN, _FASTEST_MEDIAN = 300, 0.01


class TypedRound(NamedTuple):
    turns: dict[int, Entry]
    """By seat."""
    seed: str | None


class TypedGame(NamedTuple):
    label: str
    rules: Rules
    settings: Settings
    day: date | None
    seats: list[Entry]
    """Each player's first entry, with their name as it is to be stored."""
    ai: tuple[int, ...]
    ratings: dict[int, dict[str, int]]
    lanes: list[list[TypedRound]]
    entries: Sequence[Entry]


class SheetReader:
    def __init__(self, header: Header, sheet: Sheet) -> None:
        self.header, self.columns = header, header.columns
        self.entries: list[Entry] = []
        self._used: list[Entry] = []
        """Those of the games that have been given out, without their empty third seats."""
        self.faults: dict[int, str] = {}
        """By row."""
        self._spoilt: set[str] = set()
        """The games with a row that cannot be read, whose other rows must not be blamed for its absence."""
        self._words = ("word",) if "word" in self.columns else SEATS[:3]
        self._others = [name for name in self.columns if name not in ("game_id", "round", "player", "word", *SEATS)]
        self._ignored = {place for place, heading in enumerate(header.cells) if heading.strip()}
        unheaded = [place for place in range(len(header.cells)) if place not in self._ignored]
        self._ignored -= {*self.columns.values()}
        for number, row in self._filled_rows(sheet):
            self._ignored.update(place for place in unheaded if row[place].strip())
            try:
                self.entries += self._read(number, row)
            except MeldError as error:
                self.faults[number] = f"Row {number}{error}"
                above = self.entries[-1].game if self.entries else ""
                self._spoilt.add(re.sub(r"[.,]0+$", "", normalise(row[self.columns["game_id"]])) or above)

    def _filled_rows(self, sheet: Sheet) -> Iterator[Row]:
        """The rows that hold anything. A merged cell counts in each of its rows."""
        merges, headings = sheet.merges(), self.header.cells
        spread = [place for name, place in self.columns.items() if merges and name not in _NEVER_MERGED]
        merged: dict[int, tuple[int, str]] = {}
        filled = 0
        for number, row in sheet.rows:
            if not (blank := not "".join(row).strip()) or spread:
                row += [""] * (len(headings) - len(row))
            for place in spread:
                if (number, place) in merges:
                    merged[place] = merges[number, place], row[place]
                elif place in merged and number <= merged[place][0]:
                    row[place] = row[place] or merged[place][1]
            if not blank and row[: len(headings)] != headings:
                limits.check_rows("The file", filled := filled + 1, limits.TYPED_ROWS)
                yield number, row

    def _read(self, number: int, row: list[str]) -> list[Entry]:
        if "".join(row[len(self.header.cells) :]).strip():
            raise MeldError(
                " has more cells than the header has columns. "
                "Put quotes around text or numbers that hold the separator, or give the extra column a heading."
            )
        cell = {name: cells.cleaned(row[place], name) for name, place in self.columns.items()}
        label = cells.label(cell["game_id"])
        where = number, normalise(label), label, cells.round_number(cell["round"])
        more = {name: _READERS.get(name, str)(cell[name]) for name in self._others if not cells.is_empty(cell[name])}
        if "milliseconds" in more:
            more["seconds"] = more["milliseconds"]
        if "word" in cell:
            text = cell["word"]
            missing = text and text.lower() == cell.get("seconds", "").lower() and cells.is_empty(text)
            word = None if missing else cells.word(text, "word")
            return [Entry(*where, cells.player(cell["player"]), cell["player"], text, word, more)]
        if any(not cells.is_empty(cell.get(name, "")) for name in SEATS[3:]):
            raise MeldError(" has more than three words. Type larger games with a row a word, and a column mode.")
        return [  # These players have no names, so spaces keep them apart and in order.
            Entry(*where, " " * seat, name, cell[name], cells.word(cell[name], name), more)
            for seat, name in enumerate(self._words, 1)
            if seat < 3 or cell.get(name)
        ]

    def games(self) -> Iterator[list[Entry]]:
        """Each game's entries, in the order of their labels. A label may be used again on another date."""
        by_label: dict[str, list[Entry]] = {}
        for entry in self.entries:
            by_label.setdefault(entry.game, []).append(entry)
        for key in sorted(by_label.keys() - self._spoilt, key=_natural_order):
            by_day: dict[date | None, list[Entry]] = {}
            for entry in by_label[key]:
                by_day.setdefault(entry.more.get("date"), []).append(entry)
            begun = all(sum(each.round == 1 for each in own) > 1 for own in by_day.values())
            for own in (by_day[day] for day in sorted(by_day, key=str)) if begun and all(by_day) else [by_label[key]]:
                thirds = [each.word for each in own if each.player == _THIRD and each.word]
                third = any(not (cells.is_empty(word) or word.isdigit() or word.lower() == "nil") for word in thirds)
                self._used += (seated := [each for each in own if third or each.player != _THIRD])
                yield seated

    def remarks(self) -> list[str]:
        found, headings = [], [" ".join(cell[:60].split()) for cell in self.header.cells]
        names = [
            f'"{headings[place]}"' if headings[place] else f"{get_column_letter(place + 1)} (no heading)"
            for place in sorted(self._ignored)
        ]
        if names:
            found.append(f"Ignored {count(len(names), 'column')}: {listed(names, limits.READ_COLUMNS)}.")
        if self.entries and not any(entry.more.get("seconds") for entry in self.entries):
            if {"seconds", "milliseconds"} & self.columns.keys():
                found.append("The games are untimed: the column of times is empty.")
            elif names:
                found[-1] += " The games are untimed: times are read from a column seconds, beside a column word."
        if odd := {each.word: 0 for each in self._used if each.word in ("NA", "NULL", "NaN", "ditto", "Ditto")}:
            found.append(
                f"Read as words that were played: {', '.join(map(str, odd))}. For no word, write {cells.NO_WORD}."
            )
        if blanks := [each.text for each in self._used if not each.word and each.text != cells.NO_WORD]:
            spelt = listed([f'"{text}"' for text in dict.fromkeys(blanks)])
            found.append(f"Read as no word: {spelt}, in {count(len(blanks), 'cell')}.")
        if slow := [str(each.row) for each in self._used if (each.more.get("seconds") or 0) > _SLOWEST_MEDIAN]:
            found.append(
                f"Over {_SLOWEST_MEDIAN} seconds for one word, in row{'s' * (len(slow) > 1)} {listed(slow)}. "
                "If those are milliseconds or typing mistakes, undo this import and correct them."
            )
        return found


def read_game(entries: Sequence[Entry]) -> TypedGame:
    """Raises WrongRow unless the rows could be a game. Whether its rules allow them shows when it is played."""
    mode, own = _agreed(entries, "mode") or cells.CLASSIC, dict[str, list[Entry]]()
    for entry in entries:
        own.setdefault(entry.player, []).append(entry)
    rules = MODES[("classic_pair" if len(own) < 3 else "triangles") if mode == cells.CLASSIC else mode]
    if len(own) > _MOST_NAMES:
        raise WrongRow(
            entries[0], f': game "{entries[0].label}" has {len(own):,} players. Give each game its own game_id.'
        )
    teams = {key: _team(rows, rules) for key, rows in own.items()}
    keys = sorted(own, key=lambda key: (_natural_order(teams[key]), _natural_order(key)))
    groups = [entries]
    if rules.secret_lanes:
        groups = [
            [each for each in entries if teams[each.player] == team] for team in dict.fromkeys(map(teams.get, keys))
        ]
    rounds = list(map(in_rounds, groups))
    seats = [own[key][0]._replace(name=_spelling({each.name for each in own[key]})) for key in keys]
    _check_seats(seats, rules, teams, mode)
    if not has_session_times(entries) and (
        unit := wrong_unit(
            [each.more["seconds"] for each in entries if each.more.get("seconds") and not each.more.get("ai")]
        )
    ):
        slowest = max(entries, key=lambda each: each.more.get("seconds", 0))
        raise WrongRow(slowest, f': the seconds of game "{slowest.label}" {unit}')
    lanes = [
        [
            TypedRound({keys.index(key): each for key, each in played.items()}, _agreed([*played.values()], "seed"))
            for played in lane
        ]
        for lane in rounds
    ]
    marks = {seat: {name: mark for name in MARKS if (mark := _agreed(own[key], name))} for seat, key in enumerate(keys)}
    ai = tuple(seat for seat, key in enumerate(keys) if _agreed(own[key], "ai"))
    label, day = _spelling({each.label for each in entries}), _agreed(entries, "date")
    return TypedGame(label, rules, _settings(entries, rules), day, seats, ai, marks, lanes, entries)


def has_session_times(entries: Sequence[Entry]) -> bool:
    """Whether each player has one long time in all of several Rounds, as a survey gives its duration."""
    times = [(each.player, each.more["seconds"]) for each in entries if "seconds" in each.more]
    return bool(times) and len(times) > len(set(times)) == len(dict(times)) and min(time for _, time in times) > 60


def wrong_unit(seconds: Sequence[float]) -> str | None:
    """What is wrong with a game's times, if nobody could have taken them."""
    if not seconds or _FASTEST_MEDIAN <= (usual := median_low(seconds)) <= _SLOWEST_MEDIAN:
        return None
    if usual > _SLOWEST_MEDIAN:
        return f"look like milliseconds, such as {usual:g}. Divide them by 1000."
    return f"look like fractions of a day, such as {usual:.2g}. Multiply them by 86400."


def _agreed(entries: Sequence[Entry], column: str, read: Callable[[Any], Any] | None = None) -> Any:
    """What these rows give in a column. One of them is enough."""
    first = value = None
    for entry in entries:
        if column in entry.more:
            try:
                given = read(entry.more[column]) if read else entry.more[column]
            except MeldError as error:
                raise WrongRow(entry, str(error)) from error
            if first is None:
                first, value = entry, given
            elif str(given).lower() != str(value).lower():
                raise WrongRow(
                    entry,
                    f": {column} is {given}, but {value} in row {first.row}. Make them agree, or leave one empty.",
                )
    return value


def _settings(entries: Sequence[Entry], rules: Rules) -> Settings:
    """Those of its mode: one sheet may hold several modes."""
    given = {name for entry in entries for name in entry.more}
    settings = {
        about.name: _agreed(entries, about.name, partial(cells.setting, about))
        for about in (settings_of(rules.name) if given - _READERS.keys() else ())
        if about.name in given
    }
    return {"ending": "target"} | settings if "target" in settings else settings


def _team(rows: Sequence[Entry], rules: Rules) -> str:
    if not rules.teams:
        return ""
    if not (team := _agreed(rows, "team")):
        raise WrongRow(rows[0], f": {rows[0].name} has no team. In {rules.title}, give each player's in a column team.")
    return str(team)


def _check_seats(seats: list[Entry], rules: Rules, teams: dict[str, str], mode: str) -> None:
    last, names = max(seats), listed([each.name for each in seats])
    if mode == cells.CLASSIC and len(seats) not in (2, 3):
        raise WrongRow(
            last,
            f': game "{last.label}" has the players {names}, and Classic is for two or three. '
            "Check the game_id and the names' spelling, or give the game's mode in a column mode.",
        )
    for each in seats if rules.teams else ():
        if (size := [*teams.values()].count(teams[each.player])) != 2:
            raise WrongRow(each, f": {each.name}'s team has {count(size, 'player')}. Give each team two.")


def _spelling(spellings: set[str]) -> str:
    """One that does not depend on the order of the rows, and is not all capitals if that can be helped."""
    return min(spellings, key=lambda one: (one.isupper(), one))


@lru_cache(maxsize=1 << 14)
def _natural_order(text: str) -> tuple[list[str | int], str]:
    """Sorts game 2 before game 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", text))], text
