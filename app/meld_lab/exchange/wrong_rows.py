"""Says which rows are to blame when typed-up rows do not make whole games.

One slip spoils more than its own row: a misspelt name also leaves a gap where the right one belongs. So the row that is
named is the one whose game_id, round or player, once corrected, brings its games closest to whole.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from meld_engine.errors import MeldError

NO_WORD = "-"
MOST_SHOWN = 200
# The search for corrections is quadratic in a game's rows. Past these, gaps and spare rows are only described.
_MOST_SEARCHED_ROWS = 150
_MOST_TRIALS = 20_000
_MOST_OTHER_GAMES = 5
_ADD_WORD = f"Give each player a word in each Round, or {NO_WORD} if there was none."


class Faults(MeldError):
    """Everything that is wrong with a file, a line for each."""

    def __init__(self, faults: list[str]) -> None:
        self.faults = faults
        lines = faults[:MOST_SHOWN]
        if len(faults) > MOST_SHOWN:
            lines.append(f"And {len(faults) - MOST_SHOWN:,} more.")
        if len(faults) > 1:
            lines.insert(0, f"It has {len(faults):,} mistakes:")
        super().__init__("\n".join(lines))


class TypedWord(NamedTuple):
    text: str
    word: str | None
    """As compared. None if the player gave no word."""
    ms: int | None


class Entry(NamedTuple):
    """A row. `game` and `player` are as compared, and `label` and `name` as typed. A row for a Round has no player."""

    row: int
    game: str
    round: int
    player: str
    label: str
    name: str
    answers: tuple[TypedWord, ...]
    """Empty if the row has been found wrong already. Then its round may be 0, and its player empty."""


class _Shape(NamedTuple):
    """The whole game that some rows come closest to."""

    distance: int
    """The rows that it lacks, plus those that it has no place for."""
    players: list[str]
    rounds: int


def all_match(answers: Iterable[TypedWord]) -> bool:
    words = {answer.word for answer in answers}
    return len(words) == 1 and None not in words


def wrong_rows(
    entries: list[Entry], games: dict[str, list[Entry]], unsound: list[str], by_word: bool
) -> dict[int, str]:
    """A message for each row to blame in the `unsound` games. `entries` are in the file's order."""
    search = _Search(entries, games, unsound, by_word)
    faults: dict[int, str] = {}
    for game in unsound:
        while correction := search.best_correction(game):
            faults.setdefault(correction[0].row, _correction_text(*correction, games))
            search.apply(*correction)
    for game in unsound:
        for row, text in _described(games[game], by_word):
            faults.setdefault(row, text)
    return faults


def _shape(entries: list[Entry], by_word: bool) -> _Shape:
    commonest = Counter(entry.player for entry in entries if entry.player or not by_word).most_common(3)
    best = _Shape(len(entries), [], 0)
    for size in (2, 3) if by_word else (1,):
        players, placed = [player for player, _ in commonest[:size]], 0
        for number, rows in sorted(_by_round(entries, players).items()):
            placed += len(rows)
            if (distance := number * size - placed + len(entries) - placed) <= best.distance:
                best = _Shape(distance, players, number)
            if len(rows) == size and _is_match(rows.values()):
                break
    return best


def _by_round(entries: list[Entry], players: list[str]) -> dict[int, dict[str, Entry]]:
    """The first row for each of these players in each Round."""
    rounds: dict[int, dict[str, Entry]] = {}
    for entry in entries:
        if entry.round and entry.player in players:
            rounds.setdefault(entry.round, {}).setdefault(entry.player, entry)
    return rounds


def _is_match(rows: Iterable[Entry]) -> bool:
    return all_match(answer for entry in rows for answer in entry.answers or [TypedWord("", None, None)])


class _Search:
    """Greedy search for the corrections of one cell each that make games whole."""

    def __init__(self, entries: list[Entry], games: dict[str, list[Entry]], unsound: list[str], by_word: bool) -> None:
        self.entries, self.games, self.unsound, self.by_word = entries, games, unsound, by_word
        self.places = {entry.row: place for place, entry in enumerate(entries)}
        self.uses = Counter(entry.player for entry in entries)
        self.trials = 0

    def best_correction(self, game: str) -> tuple[Entry, Entry] | None:
        """A row as it is and as it should be. Of equally good ones, the one that fits best among its neighbours."""
        own = self.games[game]
        if self.trials > _MOST_TRIALS or len(own) > _MOST_SEARCHED_ROWS or not self._distance(own):
            return None
        ranked = []
        for old, new in self._candidates(game):
            touched = [self.games[key] for key in {old.game, new.game}]
            if max(map(len, touched)) > _MOST_SEARCHED_ROWS:
                continue
            self.trials += 1
            after = sum(self._distance(self._corrected(key, old, new)) for key in {old.game, new.game})
            change, disorder = after - sum(map(self._distance, touched)), self._breaks(new) - self._breaks(old)
            if change < 0 and (disorder <= 0 or change < -1):
                ranked.append(((change, bool(old.answers), disorder, self.uses[old.player], -old.row), old, new))
        return min(ranked, key=lambda each: each[0])[1:] if ranked else None

    def apply(self, old: Entry, new: Entry) -> None:
        for key in {old.game, new.game}:
            self.games[key] = self._corrected(key, old, new)
        self.entries[self.places[old.row]] = new

    def _candidates(self, game: str) -> Iterator[tuple[Entry, Entry]]:
        own = self.games[game]
        filled = {(entry.round, entry.player) for entry in own}
        names = {entry.player: entry.name for entry in own if entry.player}
        others = (self.games[key][0] for key in self.unsound if key != game and self.games[key])
        spoilt = list(islice(others, _MOST_OTHER_GAMES))
        for entry in own:
            for player, name in names.items():
                if (entry.round, player) not in filled:
                    yield entry, entry._replace(player=player, name=name)
            free = (number for number in range(1, len(own) + 2) if (number, entry.player) not in filled)
            for number in islice(free, 3):
                yield entry, entry._replace(round=number)
            neighbours = [other for other in self._around(entry) if other.game != game]
            for other in neighbours + spoilt:
                yield entry, entry._replace(game=other.game, label=other.label)
            for other in neighbours:
                yield other, other._replace(game=game, label=entry.label)

    def _corrected(self, game: str, old: Entry, new: Entry) -> list[Entry]:
        rest = [entry for entry in self.games[game] if entry.row != old.row]
        return sorted([*rest, new]) if new.game == game else rest

    def _distance(self, entries: list[Entry]) -> int:
        return _shape(entries, self.by_word).distance

    def _around(self, entry: Entry) -> list[Entry]:
        """The row, between those above and below it."""
        place = self.places[entry.row]
        return [*self.entries[max(place - 1, 0) : place], entry, *self.entries[place + 1 : place + 2]]

    def _breaks(self, entry: Entry) -> int:
        """How many of its two neighbours the row does not continue or lead to."""
        pairs = pairwise(self._around(entry))
        return sum(above.game != below.game or below.round - above.round not in (0, 1) for above, below in pairs)


def _correction_text(old: Entry, new: Entry, games: dict[str, list[Entry]]) -> str:
    whose = f" for {new.name}" if new.name else ""
    if old.game != new.game:
        return (
            f'Row {old.row}: game_id is "{old.label}", but the row fits game "{new.label}", '
            f"which has no Round {new.round}{whose}. Correct the game_id."
        )
    if old.player != new.player:
        return (
            f'Row {old.row}: player is "{old.name}", but game "{old.label}" has no row for {new.name} '
            f"in Round {old.round}. Correct the name."
        )
    for twin in games[old.game]:
        if twin.row != old.row and (twin.round, twin.player) == (old.round, old.player):
            return f"{_twice(twin, old)} Correct the round in row {old.row}, which may be {new.round}, or delete one."
    return (
        f'Row {old.row}: round is {old.round}, but game "{old.label}" has no Round {new.round}{whose}. '
        "Correct the number, or add what is missing."
    )


def _twice(one: Entry, other: Entry) -> str:
    first, second = sorted((one.row, other.row))
    whose = f" for {other.name}" if other.name else ""
    return f'Rows {first} and {second} both give Round {other.round} of game "{other.label}"{whose}.'


def _described(entries: list[Entry], by_word: bool) -> Iterator[tuple[int, str]]:
    """The spare rows and gaps that no correction explains."""
    if not any(entry.answers for entry in entries):
        return
    shape = _shape(entries, by_word)
    players = shape.players or [entries[0].player]
    rounds = _by_round(entries, players)
    names = {entry.player: entry.name for entry in entries if entry.player}
    widths = Counter(len(entry.answers) for entry in entries if entry.answers)
    usual_width = max(widths, key=lambda width: (widths[width], width))
    ended = shape.rounds in rounds and _is_match(rounds[shape.rounds].values())
    gaps_explained = any(not entry.answers and (not entry.round or entry.player not in players) for entry in entries)
    for entry in entries:
        where, present = f'Row {entry.row}: game "{entry.label}"', rounds.get(entry.round, {})
        if not entry.answers:
            continue
        if entry.player not in players and len(names) <= 3:
            text = f"{where} has {entry.name} in Round {entry.round}, but not in every Round. {_ADD_WORD}"
        elif by_word and (entry.player not in players or len(names) == 1):
            text = (
                f"{where} has the players {', '.join(islice(names.values(), 10))}. "
                "Typed-up games are Classic games of two or three. Check the names' spelling and the game_id."
            )
        elif present[entry.player] is not entry:
            text = f"{_twice(present[entry.player], entry)} Delete one, or correct its game_id or round."
        elif ended and entry.round > shape.rounds:
            text = (
                f"{where} goes on to Round {entry.round}, though it ended with the match in Round {shape.rounds}. "
                "If this is another game, give it its own game_id and number its Rounds from 1."
            )
        elif len(entry.answers) != usual_width:
            has = "no word3" if usual_width == 3 else "a word3"
            text = f"{where} has {has} in Round {entry.round}, unlike in other Rounds. {_ADD_WORD}"
        elif gaps_explained or entry is not next(iter(present.values())):
            continue
        elif entry.round > 1 and entry.round - 1 not in rounds:
            text = f"{where} has Round {entry.round} but no Round {entry.round - 1}. Add it, or correct the numbers."
        elif absent := [names[player] for player in players if player not in present]:
            text = f"{where} has no row for {absent[0]} in Round {entry.round}, unlike in other Rounds. {_ADD_WORD}"
        else:
            continue
        yield entry.row, text
