"""Tells whether two imported games are one, whatever their ids: those are random, and differ between laptops.

A game is looked up by `Record.key`, and is the game found if its players, date and words agree.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from enum import IntEnum, auto
from typing import NamedTuple

import polars as pl

from meld_engine import events as e
from meld_engine.words import normalise
from meld_lab.exchange.cells import NO_WORD
from meld_lab.exchange.choices import Choices, Unsettled
from meld_lab.exchange.incoming import spans
from meld_lab.exchange.wrong_rows import listed
from meld_lab.store import codec, formats
from meld_lab.store.free_text import holds_stand_in
from meld_lab.store.names import name_key

RECORDED = ("game_started", "round_opened", "word_accepted", "turn_missed", "game_ended")
"""The events that a Record is made of."""
Turn = e.WordAccepted | e.TurnMissed
Aliases = frozenset[str]
"""A player's ids and names, which may include these two:"""
_HIDDEN, _NOBODY = "<Hidden>", "<Nobody>"
"""Someone who is erased or has a pseudonym, and so could be anyone; and a seat that is nobody in particular."""
_SEAT_LABEL = re.compile(r"(?:(?:player|p|seat)[ _#-]?)?(?:0?(?P<number>[1-9][0-9]?)|(?P<letter>[a-z]))")


class Relation(IntEnum):
    """Of a file's game to one that is here, from the closest on."""

    CONTAINED = auto()
    LONGER = auto()
    """It adds Rounds, or times, Seeds or AI seats."""
    CORRECTED = auto()
    DOUBTFUL = auto()
    """It would be a correction, if its seats had names."""
    ELSEWHERE = auto()
    """It would be the same game, but for its date or playtest."""
    DIFFERENT = auto()


class Record(NamedTuple):
    """What an imported game is known by."""

    id: str
    label: str
    """As compared. It is _HIDDEN if a name has been taken out of it."""
    playtest: str
    days: frozenset[date]
    """That of its play, and the evening that it may have been moved to. Empty if unknown."""
    start: e.GameStarted
    people: tuple[Aliases, ...]
    turns: tuple[list[Turn], ...]
    """By seat."""
    opened: dict[int, e.RoundOpened]
    places: dict[int, int]
    """By seat."""
    opening: frozenset[str]
    words: frozenset[str]
    """Those of its first Round, and all its plain ones."""

    def key(self, label: str | None) -> object:
        """Under this label; None for any. A label outlasts a correction, and the opening words a masked name."""
        return (label, self.opening) if label in (None, "", _HIDDEN) else label


class Match(NamedTuple):
    id: str
    """Of the game here."""
    players: tuple[str, ...]
    """Its players, in the order of the file's seats."""
    relation: Relation
    changes: str = ""
    """What a correction changes, in words."""


class Index:
    def __init__(self, games: Iterable[Record] = ()) -> None:
        self._games: dict[str, Record] = {}
        self._by_key: dict[object, dict[str, Record]] = {}
        for game in games:
            self.add(game)

    def add(self, game: Record) -> None:
        self._games[game.id] = game
        for key in map(game.key, (game.label, None)):
            self._by_key.setdefault(key, {})[game.id] = game

    def remove(self, game_id: str) -> Record:
        game = self._games.pop(game_id)
        for key in map(game.key, (game.label, None)):
            del self._by_key[key][game_id]
        return game

    def find(self, game: Record) -> Match | None:
        """The game that this is closest to, unless it is different from them all."""
        best, labels = None, [None] if game.label == _HIDDEN else [game.label, _HIDDEN]
        for other in (other for label in labels for other in self._by_key.get(game.key(label), {}).values()):
            # Far quicker than comparing them, for a file whose games all have one label.
            alike = 3 * len(game.words & other.words) >= min(len(game.words), len(other.words))
            if alike and (seats := _seating(game.people, other.people)):
                if (match := _match(game, other, seats)).relation <= Relation.LONGER:
                    return match
                if match.relation < (best.relation if best else Relation.DIFFERENT):
                    best = match
        return best


def settled(match: Match | None, game: Record, choices: Choices) -> Match | None:
    """The match, if the two are one game. Raises Unsettled if only the user can tell."""
    if match and match.relation == Relation.DOUBTFUL:
        if choices.replace is None:
            raise Unsettled(
                "replace",
                f'Game "{game.label}" has mostly the words of an earlier game of that name ({match.changes}), and its '
                "seats have no names to tell by. Are such games corrections?",
                {True: "Yes, replace the earlier games", False: "No, they are other games"},
                "If so, add --replace; if not, --as-new.",
            )
        return match._replace(relation=Relation.CORRECTED) if choices.replace else None
    return match if match and match.relation <= Relation.CORRECTED else None


def record(
    game_id: str,
    label: str | None,
    playtest: str | None,
    days: Iterable[date | None],
    events: Iterable[e.Event],
    aliases: Mapping[str, Aliases],
) -> Record:
    start, *others = events
    assert isinstance(start, e.GameStarted)
    turns, opened, places = tuple[list[Turn], ...]([] for _ in start.players), {}, {}
    for event in others:
        if isinstance(event, Turn):
            turns[event.seat].append(event)
        elif isinstance(event, e.RoundOpened):
            opened[event.round] = event
        elif isinstance(event, e.GameEnded):
            places = {seat: place for side, place in zip(start.sides, event.places, strict=False) for seat in side}
    people = tuple(aliases.get(player, frozenset([_HIDDEN])) for player in start.players)
    label = _HIDDEN if label and holds_stand_in(label) else normalise(label or "")
    opening = frozenset(_word(own[0]) for own in turns if own)
    words = frozenset(word for own in turns for word in map(_word, own) if word.isalpha())
    when = name_key(playtest or ""), frozenset(filter(None, days))
    return Record(game_id, label, *when, start, people, turns, opened, places, opening, words)


def records(tables: Mapping[str, pl.DataFrame], aliases: Mapping[str, Aliases]) -> Iterator[Record]:
    """Of the imported games in these `games`, `playtests` and `events`."""
    playtests = dict(tables["playtests"].select("id", "name").rows())
    games = tables["games"].filter(source="imported").rows_by_key("id", named=True, unique=True)
    events = tables["events"].filter(pl.col("type").is_in(RECORDED), pl.col("game_id").is_in(list(games)))
    kinds, payloads = events["type"], events["payload"]
    for key, span in spans(events):
        log, game = zip(kinds[span].to_list(), payloads[span].to_list(), strict=True), games[key]
        decoded = [codec.decode(kind, formats.EVENT_VERSION, payload) for kind, payload in log]
        days = [game["evening"], game["evening"] and game["day"]]
        yield record(key, game["label"], playtests.get(game["playtest_id"]), days, decoded, aliases)


def aliases_of(players: Iterable[Sequence[str]]) -> dict[str, Aliases]:
    """By player id, given rows of player id, person id, a name that they have or had, and kind."""
    persons, found = {}, dict[str, set[str]]()
    for player_id, person_id, name, kind in players:
        persons[player_id] = person_id
        aliases, key = found.setdefault(person_id, set()), name_key(name)
        if kind != "unnamed":
            aliases.update([player_id, _HIDDEN if holds_stand_in(name) else key])
        if kind == "unnamed" or is_seat_label(key, 3):  # Format 1 took a seat's label beside a name for a person.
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
    return _match(theirs._replace(days=ours.days), ours, seats)


def _match(theirs: Record, ours: Record, seats: Sequence[int]) -> Match:
    by_seat = [(turns, ours.turns[seat]) for turns, seat in zip(theirs.turns, seats, strict=True)]
    pairs = [pair for own in by_seat for pair in zip(*own, strict=False)]
    reworded = [pair for pair in pairs if not _same_word(*pair)]
    # What each copy says beside the words, where it says anything.
    details: list[tuple[object, object]] = [(one.ms, other.ms) for one, other in pairs]
    details += [(value, ours.start.settings.get(name, value)) for name, value in theirs.start.settings.items()]
    details += [(theirs.start.mode, ours.start.mode), (len(theirs.start.ai) or None, len(ours.start.ai) or None)]
    if theirs.days or not theirs.start.proposal:  # Without a date, a Seed may follow from the day of the import.
        details += [(theirs.opened[one.round].seed, ours.opened[other.round].seed) for one, other in pairs]
    if all(len(one) == len(other) for one, other in by_seat):
        details += [(theirs.places.get(seat), ours.places.get(other)) for seat, other in enumerate(seats)]
    differing = [pair for pair in details if pair[0] != pair[1]]
    shorter = any(len(one) < len(other) for one, other in by_seat)
    adds = any(len(one) > len(other) for one, other in by_seat) or (
        not shorter and any(b is None for _, b in differing)
    )
    if not reworded and all(None in pair for pair in differing):
        lacks = any(one is None for one, _ in differing)
        relation = Relation.CONTAINED if not adds else Relation.CORRECTED if lacks else Relation.LONGER
    elif not theirs.label or (2 * len(reworded) >= len(pairs) and not _mostly_shared(theirs, ours)):
        relation = Relation.DIFFERENT
    elif theirs.playtest != ours.playtest:
        relation = Relation.ELSEWHERE
    else:
        relation = Relation.DOUBTFUL if any(_NOBODY in each for each in theirs.people) else Relation.CORRECTED
    if relation < Relation.ELSEWHERE and theirs.days and ours.days and theirs.days.isdisjoint(ours.days):
        relation = Relation.ELSEWHERE
    changes = ""
    if relation in (Relation.CORRECTED, Relation.DOUBTFUL):
        said = [
            f"Round {theirs.opened[new.round].number}: {_word(old) or NO_WORD} → {_word(new) or NO_WORD}"
            for new, old in sorted(reworded, key=lambda pair: pair[0].round)
        ]
        said += ["fewer Rounds"] * shorter + ["other times, Seeds, settings or places"] * (not reworded)
        changes = listed([*dict.fromkeys(said)], 5)
    return Match(ours.id, tuple(ours.start.players[seat] for seat in seats), relation, changes)


def _mostly_shared(one: Record, other: Record) -> bool:
    """Whether most of the longer game's words are in both, in any Round: a correction may add one that was left out."""
    words = [Counter(_word(turn) for turns in game.turns for turn in turns) for game in (one, other)]
    return 2 * (words[0] & words[1]).total() > max(each.total() for each in words)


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


def _same_word(one: Turn, other: Turn) -> bool:
    """Another filter may have masked it, and format 1 took most marks for no word as invalid words."""
    words, flags = (_word(one), _word(other)), (getattr(one, "flag", None), getattr(other, "flag", None))
    masked = "filtered" in flags and len(words[0]) == len(words[1])
    return words[0] == words[1] or masked or (flags[1] == "invalid" and not words[0])
