"""Names the rows to blame when typed-up rows do not make whole games.

One slip spoils more than its own row: a mistyped name or game_id also leaves a gap where the row belongs. So with a
gap, the rows that could have filled it are named too.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from meld_engine.errors import MeldError
from meld_lab.exchange.cells import NO_WORD, SUDDEN_DEATH, round_name

MOST_SHOWN = 200
_MOST_NAMED = 20
_MOST_SUSPECTS = 3


class Faults(MeldError):
    """Everything that is wrong with a file, a line for each."""

    def __init__(self, faults: list[str], columns: Mapping[str, str] | None = None) -> None:
        self.faults, self.columns = faults, columns or {}
        """How a sheet's columns were understood, since that may be the cause."""
        lines = faults[:MOST_SHOWN]
        if len(faults) > MOST_SHOWN:
            lines.append(f"And {len(faults) - MOST_SHOWN:,} more.")
        if len(faults) > 1:
            lines.insert(0, f"It has {len(faults):,} mistakes:")
        super().__init__("\n".join(lines))


class Entry(NamedTuple):
    """A player's turn: a row, or one word of a Round's row. `game` and `player` are as compared."""

    row: int
    game: str
    label: str
    round: int
    player: str
    name: str
    text: str
    word: str | None
    """The text, or None if it stands for no word."""
    more: Mapping[str, Any]
    """What the row's other cells say, by column."""


class WrongRow(MeldError):
    """`lacking` is a Round of the entry's game that has no row: for that player, if one is given."""

    def __init__(self, entry: Entry, text: str, lacking: tuple[int, str | None] | None = None) -> None:
        super().__init__(f"Row {entry.row}{text}")
        self.entry, self.lacking = entry, lacking


def listed(items: Sequence[str], most: int = _MOST_NAMED) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def in_rounds(entries: Sequence[Entry]) -> list[dict[str, Entry]]:
    """A game's Rounds, or a racing team's, each by player. Raises WrongRow for a row given twice, or a gap."""
    rounds: dict[int, dict[str, Entry]] = {}
    for entry in entries:
        if (twin := rounds.setdefault(entry.round, {}).setdefault(entry.player, entry)) is not entry:
            whose = f" for {entry.name}" if entry.player.strip() else ""
            raise WrongRow(
                entry,
                f' gives {round_name(entry.round)} of game "{entry.label}"{whose}, and so does row {twin.row}. '
                "Delete one, or correct its game_id, round or player.",
            )
    for number in sorted(rounds, reverse=True):
        if number % SUDDEN_DEATH > 1 and number - 1 not in rounds:
            first = next(iter(rounds[number].values()))
            text = f': game "{first.label}" has {round_name(number)} but no {round_name(number - 1)}.'
            raise WrongRow(first, f"{text} Add it, or correct the game_id or round.", (number - 1, None))
    ordered = [rounds[number] for number in sorted(rounds)]
    for entry in entries:
        if entry.player not in ordered[0]:
            raise absent(entry, ordered[0], entries)
    return ordered


def absent(player: Entry, played: Mapping[str, Entry], entries: Sequence[Entry]) -> WrongRow:
    """The player of this entry has no row in a Round that they were in."""
    first, name = next(iter(played.values())), player.name
    text, named = f': game "{first.label}" has', sum(each.player == player.player for each in entries)
    advice = f"Correct the row, or give each player a word in each Round, or {NO_WORD} if there was none."
    if named == 1 and player.player.strip():
        text += f" {name} in {round_name(player.round)}, but not in {round_name(first.round)}. {advice}"
        return WrongRow(player, text, (first.round, player.player))
    text += f" no {'row for ' * bool(player.player.strip())}{name} in {round_name(first.round)}. {advice}"
    return WrongRow(first, text, (first.round, player.player))


def described(errors: Sequence[WrongRow], entries: Sequence[Entry]) -> dict[int, str]:
    """A message for each wrong row. `entries` are the whole sheet's, in its order."""
    by_round: dict[int, list[Entry]] = {}
    games: dict[int, set[str]] = {}
    for entry in entries:
        by_round.setdefault(entry.round, []).append(entry)
        games.setdefault(entry.row, set()).add(entry.game)
    turns = Counter((entry.game, entry.player) for entry in entries)

    def could_fill(entry: Entry, game: str, player: str | None) -> bool:
        """It has a name that is nowhere else in the game; or another game_id, between or beside the game's rows."""
        alone = turns[entry.game, entry.player] == 1
        if entry.game == game:
            return alone and player is not None
        beside = sum(game in games.get(entry.row + step, ()) for step in (-1, 1))
        return player in (None, entry.player) and beside + alone > 1

    faults: dict[int, str] = {}
    for place, error in enumerate(errors):
        text = str(error)
        if error.lacking and place < MOST_SHOWN:
            number, player = error.lacking
            found = (each.row for each in by_round.get(number, ()) if could_fill(each, error.entry.game, player))
            if rows := sorted(set(found) - {error.entry.row})[:_MOST_SUSPECTS]:
                text += f" The game_id or name may be mistyped in row {' or '.join(map(str, rows))}."
        faults.setdefault(error.entry.row, text)
    return faults
