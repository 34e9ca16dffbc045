"""Plays a game script: one whole game, written down as its players' tries."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.events import Event
from meld_engine.registry import checked_settings, mode_named, rules_of
from meld_engine.state import State
from meld_engine.steps import next_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.words import read_word
from meld_lab.play.supply import WordSupply
from meld_lab.words.filter import WordFilter

MAX_LINE = 5_000_000
MOST_ROUNDS = 10_000
MOST_TRIES = 1_000
"""Of one player in one Round."""
TWO_SEATS = "A player cannot take two seats. Give every player a different name."
_LONGEST_ERROR = 400

T = TypeVar("T")
ScriptEntry = dict[str, list[tuple[str, Annotated[float, msgspec.Meta(ge=0, le=1e12)]]]]


class Script(msgspec.Struct):
    mode: str
    players: list[str]
    seeds: list[str]
    rounds: list[ScriptEntry] = []
    sudden_death: list[ScriptEntry] = []
    settings: dict[str, object] = {}


class Refereed(NamedTuple):
    state: State
    events: list[Event]
    unused_entries: int


class ScriptedSupply(WordSupply):
    """Seeds in the order given, and lots in the order of the seats."""

    def __init__(self, seeds: Iterable[str], word_filter: WordFilter | None = None, day: str | None = None) -> None:
        super().__init__(word_filter=word_filter)
        self.offered = seeds
        self._day = day

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        return ((seed, False) for seed in self.offered)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return list(items)

    def today(self) -> str:
        return self._day or super().today()


def referee_line(line: str) -> dict[str, object]:
    """The result of the script on one line of JSON, or its `error`."""
    name = None
    try:
        fields = read_fields(line)
        name = fields.get("id")
        return {"id": name, **_summary(play_script(read_script(fields)).state)}
    except MeldError as error:
        return {"id": name, "error": shortened(error)}


def read_fields(line: str) -> dict[str, Any]:
    """The line's JSON object, without the fields that are null."""
    if len(line) > MAX_LINE:
        raise MeldError(f"The line is longer than the limit of {MAX_LINE:,} characters. Put one game on each line.")
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        at = re.search(r" \(byte (\d+)\)", str(error))
        near = line.encode()[max(int(at[1]) - 15, 0) : int(at[1]) + 15].decode(errors="ignore") if at else ""
        cause = str(error).replace(at[0], f" near {near!r}") if at else error
        raise MeldError(f"The line is not a game script: {cause}. Write each game as one JSON object.") from error
    return {key: value for key, value in fields.items() if value is not None}


def read_script(fields: dict[str, Any]) -> Script:
    """Within the limits, and with each entry's names spelt as in `players`, however their accents are composed."""
    script = converted(fields, Script)
    _check(script)
    players = set(script.players)
    spelt = {unicodedata.normalize("NFC", name): name for name in script.players}
    for entry in script.rounds + script.sudden_death:
        for name in [name for name in entry if name not in players]:
            player = spelt.get(unicodedata.normalize("NFC", name))
            if player is None or player in entry:
                raise MeldError(f"An entry names {name!r}, who is not among the players.")
            entry[player] = entry.pop(name)
    return script


def converted(fields: dict[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(fields, kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise MeldError(f"The line is not a game script: {error}.") from error


def shortened(error: MeldError) -> str:
    """The message, without the middle of a long value that it quotes."""
    text, half = str(error), _LONGEST_ERROR // 2
    return text if len(text) <= _LONGEST_ERROR else f"{text[:half]}…{text[-half:]}"


def play_script(
    script: Script, player_ids: Sequence[str] = (), word_filter: WordFilter | None = None, day: str | None = None
) -> Refereed:
    """The events hold `player_ids`, by default the names. `day` is the date for a mode whose Seed depends on it."""
    supply = ScriptedSupply(script.seeds, word_filter, day)
    state, events = play(
        None, c.Start(script.mode, tuple(player_ids or script.players), script.settings, "scripted"), supply
    )

    def do(command: c.Command) -> None:
        nonlocal state
        state, new = play(state, command, supply)
        events.extend(new)

    def waiting(lane: int) -> Sequence[int]:
        current = state.lanes[lane].round
        return current.waiting if current else ()

    ordinary, sudden_death = (_by_lane(state, script.players, each) for each in (script.rounds, script.sudden_death))
    fresh = [deque(script.seeds) for _ in state.lanes]  # Else each Round would search all the used Seeds again.
    while step := next_step(state):
        lane = step.lane
        while fresh[lane] and rules_of(state).read(state, fresh[lane][0]) in state.lanes[lane].used:
            fresh[lane].popleft()
        supply.offered = fresh[lane]
        do(c.Open(lane))
        supply.offered = script.seeds
        if entries := (sudden_death if state.lanes[lane].phase.kind == SUDDEN_DEATH else ordinary)[lane]:
            entry = entries.popleft()
            for seat in waiting(lane):
                for text, seconds in entry.get(script.players[seat], []):
                    if seat in waiting(lane):
                        do(c.Submit(seat, text, round(seconds * 1000)))
                if seat in waiting(lane) and rules_of(state).may_miss(state):
                    do(c.Miss(seat))
        do(c.End() if waiting(lane) else c.Reveal(lane))
    return Refereed(state, events, sum(map(len, ordinary + sudden_death)))


def _check(script: Script) -> None:
    if mode_named(script.mode).cards:
        raise MeldError("A script cannot hold Medium's cards. Use one of the Meld modes.")
    if checked_settings(script.mode, len(script.players), script.settings).get("seed_list"):
        raise MeldError("A script gives its own Seeds, in `seeds`. Take the setting seed_list out.")
    if len(set(script.players)) < len(script.players):
        raise MeldError(TWO_SEATS)
    entries = script.rounds + script.sudden_death
    if len(entries) > MOST_ROUNDS:
        raise MeldError(f"The script has {len(entries):,} Rounds, and the limit is {MOST_ROUNDS:,}.")
    if (tries := max((len(own) for entry in entries for own in entry.values()), default=0)) > MOST_TRIES:
        raise MeldError(f"A player has {tries:,} tries in one Round, and the limit is {MOST_TRIES:,}.")
    for seed in script.seeds:
        if read_word(seed) is None:
            raise MeldError(f"The Seed {seed!r} is not a valid word.")


def _by_lane(state: State, players: list[str], entries: list[ScriptEntry]) -> list[deque[ScriptEntry]]:
    queues = [deque[ScriptEntry]() for _ in state.lanes]
    for entry in entries:
        lanes = {state.lane_of(players.index(name)) for name in entry} if len(queues) > 1 else {0}
        if len(lanes) > 1:
            raise MeldError("In Duos an entry must name the players of exactly one team.")
        for lane in lanes:
            queues[lane].append(entry)
    return queues


def _summary(state: State) -> dict[str, object]:
    assert state.result
    names, sides = state.setup.players, state.setup.sides

    def by_player(by_side: Sequence[int]) -> dict[str, int]:
        return {names[seat]: value for seats, value in zip(sides, by_side, strict=False) for seat in seats}

    rounds = {seat: [played.round for played in state.history if seat in played.round.turns] for seat in state.seats}
    return {
        "outcome": state.result.outcome,
        "places": by_player(state.result.places),
        "scores": by_player(state.result.scores),
        "saw": {names[seat]: [list(each.opened.references[seat]) for each in own] for seat, own in rounds.items()},
        "played": {names[seat]: [each.turns[seat].word for each in own] for seat, own in rounds.items()},
    }
