"""Tells which of a file's games and players are here already, under whatever ids.

Ids are random, so two laptops give one sheet different ones. An imported game is looked up by `Record.keys`, and is
the game found if its players and their words agree. Whoever has the same seat in the same game is the same player.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import polars as pl

from meld_engine import events as e
from meld_engine.words import normalise
from meld_lab.exchange.incoming import spans
from meld_lab.store import codec, formats
from meld_lab.store.free_text import holds_stand_in
from meld_lab.store.names import name_key

RECORDED = ("game_started", "round_opened", "word_accepted", "turn_missed")
"""The events that a Record is made of."""
Turn = e.WordAccepted | e.TurnMissed
Aliases = frozenset[str]
"""A person's ids and names, which may include these two:"""
_HIDDEN, _NOBODY = "<Hidden>", "<Nobody>"
"""Someone who is erased or has a pseudonym, and so could be anyone; and a seat that is nobody in particular."""
_SEAT_LABEL = re.compile(r"(?:(?:player|p|seat)[ _#-]?)?(?:0?(?P<number>[1-9][0-9]?)|(?P<letter>[a-z]))")


class Relation(Enum):
    """Of a file's game to the copy here."""

    CONTAINED = auto()
    LONGER = auto()
    DIFFERENT = auto()


class Record(NamedTuple):
    """What an imported game is known by."""

    id: str
    label: str
    """As compared. It is _HIDDEN if a name has been taken out of it."""
    start: e.GameStarted
    seed: str | None
    people: tuple[Aliases, ...]
    turns: tuple[list[Turn], ...]
    """By seat."""

    @property
    def keys(self) -> tuple[object, ...]:
        """Its label, which outlasts a correction; and its opening words, which outlast a masked name."""
        opening = frozenset(_word(turns[0]) for turns in self.turns if turns)
        return (opening,) if self.label in ("", _HIDDEN) else (self.label, opening)


class Match(NamedTuple):
    id: str
    """Of the game here."""
    players: tuple[str, ...]
    """Its players, in the order of the file's seats."""
    relation: Relation


class Index:
    def __init__(self, games: Iterable[Record] = ()) -> None:
        self._games: dict[str, Record] = {}
        self._by_key: dict[object, dict[str, Record]] = {}
        for game in games:
            self.add(game)

    def add(self, game: Record) -> None:
        self._games[game.id] = game
        for key in game.keys:
            self._by_key.setdefault(key, {})[game.id] = game

    def remove(self, game_id: str) -> None:
        for key in self._games.pop(game_id).keys:
            del self._by_key[key][game_id]

    def find(self, game: Record) -> Match | None:
        """The game that this is a copy of."""
        for other in (other for key in game.keys for other in self._by_key.get(key, {}).values()):
            same_label = game.label == other.label or _HIDDEN in (game.label, other.label)
            seats = _seating(game.people, other.people) if same_label else None
            if seats and (match := _match(game, other, seats)).relation != Relation.DIFFERENT:
                return match
        return None


def record(game_id: str, label: str | None, events: Iterable[e.Event], aliases: Mapping[str, Aliases]) -> Record:
    start, *others = events
    assert isinstance(start, e.GameStarted)
    turns = tuple[list[Turn], ...]([] for _ in start.players)
    for event in others:
        if isinstance(event, Turn):
            turns[event.seat].append(event)
    # A proposal may take its Seed from the date, and a script without one is played on the day of its import.
    seed = None if start.proposal else next((each.seed for each in others if isinstance(each, e.RoundOpened)), None)
    people = tuple(aliases.get(player, frozenset([_HIDDEN])) for player in start.players)
    label = _HIDDEN if label and holds_stand_in(label) else normalise(label or "")
    return Record(game_id, label, start, seed, people, turns)


def records(games: pl.DataFrame, events: pl.DataFrame, aliases: Mapping[str, Aliases]) -> Iterator[Record]:
    labels = dict(games.select("id", "label").rows())
    events = events.filter(pl.col("type").is_in(RECORDED), pl.col("game_id").is_in(list(labels)))
    for game_id, span in spans(events):
        log = zip(events["type"][span].to_list(), events["payload"][span].to_list(), strict=True)
        decoded = [codec.decode(kind, formats.EVENT_VERSION, payload) for kind, payload in log]
        yield record(game_id, labels[game_id], decoded, aliases)


def aliases_of(players: Iterable[Sequence[str]]) -> dict[str, Aliases]:
    """By player id, given rows of player id, person id, a name that they have or had, and kind."""
    persons, found = {}, dict[str, set[str]]()
    for player_id, person_id, name, kind in players:
        persons[player_id] = person_id
        aliases, key = found.setdefault(person_id, set()), name_key(name)
        if kind == "person":
            aliases.update([player_id, _HIDDEN if holds_stand_in(name) else key])
        if kind != "person" or is_seat_label(key, 3):  # Format 1 took a seat's label beside a name for a person.
            aliases.add(_NOBODY)
    return {player_id: frozenset(found[person_id]) for player_id, person_id in persons.items()}


def is_seat_label(key: str, players: int) -> bool:
    """Such as 1, B, P3 or Player 2. One past the game's seats, such as P17 or J, is somebody's code or initial."""
    match = _SEAT_LABEL.fullmatch(key)
    if not match or (match["letter"] and len(key) == 2 and match["letter"] > "c"):  # Pi and Po are names.
        return False
    return int(match["number"] or ord(match["letter"]) - ord("a") + 1) <= max(3, players)


def compared(theirs: Record, ours: Record) -> Match:
    """Two games that have one id."""
    seats = _seating(theirs.people, ours.people) or range(len(theirs.people))
    if len(seats) != len(ours.people):
        return Match(ours.id, theirs.start.players, Relation.DIFFERENT)
    return _match(theirs, ours, seats)


def _match(theirs: Record, ours: Record, seats: Sequence[int]) -> Match:
    pairs = [(turns, ours.turns[seat]) for turns, seat in zip(theirs.turns, seats, strict=True)]
    settings = all(ours.start.settings.get(name, value) == value for name, value in theirs.start.settings.items())
    same_rules = settings and (theirs.start.mode, theirs.seed) == (ours.start.mode, ours.seed)
    if not (same_rules and all(all(map(_same_turn, *pair)) for pair in pairs)):
        relation = Relation.DIFFERENT
    else:
        relation = Relation.LONGER if any(len(one) > len(other) for one, other in pairs) else Relation.CONTAINED
    return Match(ours.id, tuple(ours.start.players[seat] for seat in seats), relation)


def _seating(theirs: tuple[Aliases, ...], ours: tuple[Aliases, ...]) -> list[int] | None:
    """For each of the file's seats, that player's seat here. None unless the players agree."""
    seats, free = {}, dict(enumerate(ours))
    for agree in (_same_person, _may_be_one):
        for seat, person in enumerate(theirs):
            if seat not in seats and (found := [key for key, other in free.items() if agree(person, other)]):
                seats[seat] = found[0]
                del free[found[0]]
    return [seats[seat] for seat in range(len(theirs))] if len(seats) == len(theirs) == len(ours) else None


def _same_person(one: Aliases, other: Aliases) -> bool:
    return bool(one & other - {_HIDDEN})


def _may_be_one(one: Aliases, other: Aliases) -> bool:
    return _HIDDEN in one | other and {_NOBODY} not in (one, other)


def _word(turn: Turn) -> str:
    return normalise(turn.text) if isinstance(turn, e.WordAccepted) else ""


def _same_turn(one: Turn, other: Turn) -> bool:
    """Another filter may have masked the word, and format 1 took most marks for no word as invalid words."""
    words, flags = (_word(one), _word(other)), (getattr(one, "flag", None), getattr(other, "flag", None))
    masked = "filtered" in flags and len(words[0]) == len(words[1])
    same_word = words[0] == words[1] or masked or ("invalid" in flags and "" in words)
    return same_word and (one.ms == other.ms or None in (one.ms, other.ms))
