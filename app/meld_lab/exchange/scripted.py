"""Referees game scripts, so that they can be stored as people's games."""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab import text_files
from meld_lab.exchange import limits
from meld_lab.exchange.cells import YEARS
from meld_lab.exchange.choices import Unsettled
from meld_lab.exchange.headings import MARKS
from meld_lab.exchange.new_games import NewGames
from meld_lab.exchange.typed_up import wrong_unit
from meld_lab.exchange.wrong_rows import MOST_SHOWN, Faults, listed
from meld_lab.play import referee
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.roster import checked_name

_OBJECT = re.compile(r"""^[ \t\[]*\{\s*["']""", re.MULTILINE)
_SEARCHED = 10_000


class _Details(msgspec.Struct):
    """What a script may add for an import."""

    id: str | int | float | None = None
    day: str = ""
    playtest: str = ""
    ai: list[str] = []
    ratings: dict[str, dict[str, Any] | None] = {}


_FIELDS = {*referee.Script.__struct_fields__, *_Details.__struct_fields__, "about", "expect"}


def holds_scripts(text: str) -> bool:
    """Whether one of the first lines opens a JSON object."""
    return _OBJECT.search(text, 0, _SEARCHED) is not None


def add_scripts(text: str, games: NewGames) -> None:
    """Raises Faults, which names each line that is no valid game."""
    if re.match(r"\s*(?:\[\s*\{|\{[ \t]*[\r\n]+\s*\")", text):
        raise MeldError(
            "It is a JSON array, or has a game spread over several lines. Write each game as one JSON object on a "
            "line of its own, with no brackets around the games and no commas between them."
        )
    lines = text_files.lines(text, limits.SHEET_ROWS + 1)
    limits.check_rows("The file", len(lines), limits.SHEET_ROWS)
    faults, unknown = [], Counter[str]()
    odd: dict[str, list[str]] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = referee.read_fields(line)
            json.loads(line, object_pairs_hook=_check_keys)
            unknown.update(f'"{clean_name(name[:40])}"' for name in fields if name not in _FIELDS)
            for remark in _add(fields, games):
                odd.setdefault(remark, []).append(str(number))
        except Unsettled:
            raise
        except MeldError as error:
            faults.append(f"Line {number}: {referee.shortened(error)}")
            if len(faults) == MOST_SHOWN - 1:
                faults.append("The lines after these were not checked.")
                break
    if faults:
        raise Faults(faults)
    if unknown:
        games.remarks.append(f"Ignored {count(len(unknown), 'field')}: {listed(list(unknown))}.")
    games.remarks += [f"{'Lines' if len(own) > 1 else 'Line'} {listed(own)}: {remark}" for remark, own in odd.items()]


def _check_keys(pairs: list[tuple[str, object]]) -> None:
    """JSON would keep only the last of a key that is given twice."""
    if len(dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise MeldError(
            f"The key {key!r} is given twice in one object. Give each Round its own braces, and each key once."
        )


def _add(fields: dict[str, Any], games: NewGames) -> list[str]:
    """Returns what is worth a remark."""
    script, details = referee.read_script(fields), referee.converted(fields, _Details)
    label = None if details.id is None else clean_name(str(details.id)) or None
    if label and len(label) > limits.TYPED_TEXT:
        raise MeldError(f"The id has {len(label):,} characters, and the limit is {limits.TYPED_TEXT}. Shorten it.")
    keys = [name_key(checked_name(name, "A player's name")) for name in script.players]
    if len(set(keys)) < len(keys):
        raise MeldError(referee.TWO_SEATS)
    day = _day(details.day) if details.day.strip() else None
    if strangers := [name for name in (*details.ai, *details.ratings) if name_key(name) not in keys]:
        field = "`ai` names" if strangers[0] in details.ai else "The ratings name"
        raise MeldError(f"{field} {strangers[0]!r}, who is not among the players.")
    ai = tuple(sorted({keys.index(name_key(name)) for name in details.ai}))
    people = [name for seat, name in enumerate(script.players) if seat not in ai]
    times = [own[0][1] for entry in script.rounds for name in people if (own := entry.get(name)) and own[0][1]]
    if unit := wrong_unit(times):
        raise MeldError(f"The seconds {unit}")
    today = played.isoformat() if (played := day or games.choices.day) else None
    _, events, unused = referee.play_script(script, games.player_ids(script.players, ai), games.word_filter, today)
    events[0] = replace(cast(e.GameStarted, events[0]), ai=ai)
    if any((getattr(event, "ms", None) or 0) > limits.ANSWER_MS for event in events):
        raise MeldError("A try took more than a day. Give the seconds from its Round's opening, such as 4.5.")
    remarks = ["entries that were left over at the game's end were ignored."] if unused else []
    if isinstance(end := events[-1], e.GameEnded) and end.reason == "facilitator":
        events[-1] = replace(end, reason="record_ended", why="The script ends before the game does.")
        remarks.append("the script ends before the game does, so the game is unfinished.")
    ratings = {keys.index(name_key(name)): _marks(name, marks or {}) for name, marks in details.ratings.items()}
    again = games.add(label, events, details.playtest.strip() or None, day, ratings)
    return [again] if again else remarks


def _day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text.strip())).year in YEARS:
            return day
    raise MeldError(f"The day is {text!r}. Write it as year-month-day, such as 2026-03-14.")


def _marks(name: str, marks: dict[str, Any]) -> dict[str, int]:
    for mark, value in marks.items():
        if mark not in MARKS:
            raise MeldError(f"{name} has a rating for {mark!r}. The ratings are {', '.join(MARKS)}.")
        if isinstance(value, bool) or value not in (None, 1, 2, 3, 4, 5):
            raise MeldError(f"{name}'s rating for {mark} is {value!r}. Give a whole number from 1 to 5.")
    return {mark: int(value) for mark, value in marks.items() if value}
