"""Plays a game script: one whole game, written down as its players' tries."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

import msgspec

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.registry import mode_named, rules_of
from meld_engine.state import State
from meld_engine.steps import next_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.words import read_word
from meld_lab.play.supply import WordSupply

T = TypeVar("T")
Entry = dict[str, list[tuple[str, Annotated[float, msgspec.Meta(ge=0, le=1e12)]]]]


class Script(msgspec.Struct):
    mode: str
    players: list[str]
    seeds: list[str]
    rounds: list[Entry] = []
    sudden_death: list[Entry] = []
    settings: dict[str, object] = {}


class ScriptedSupply(WordSupply):
    """Seeds in the order given, and lots in the order of the seats."""

    def __init__(self, seeds: Sequence[str]) -> None:
        super().__init__()
        self._seeds = [(seed, False) for seed in seeds]

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        return self._seeds

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return list(items)


def referee_line(line: str | bytes) -> dict[str, object]:
    """The result of the script on one line of JSON, or its `error`."""
    name = None
    try:
        fields = msgspec.json.decode(line, type=dict[str, object])
        name = fields.get("id")
        script = msgspec.convert({key: value for key, value in fields.items() if value is not None}, Script)
        return {"id": name, **_summary(play_script(script))}
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return {"id": name, "error": f"The line is not a game script: {error}"}
    except MeldError as error:
        return {"id": name, "error": str(error)}


def play_script(script: Script) -> State:
    if mode_named(script.mode).family == "medium":
        raise MeldError("A script cannot hold Medium's cards. Use one of the Meld modes.")
    for seed in script.seeds:
        if read_word(seed) is None:
            raise MeldError(f"The Seed {seed!r} is not a valid word.")
    supply = ScriptedSupply(script.seeds)
    state, _ = play(None, c.Start(script.mode, tuple(script.players), script.settings), supply)
    entries = {False: _by_lane(state, script.rounds), True: _by_lane(state, script.sudden_death)}
    while step := next_step(state):
        state, _ = play(state, c.Open(step.lane), supply)
        queue = entries[state.lanes[step.lane].phase.kind == SUDDEN_DEATH][step.lane]
        if queue:
            state = _answer(state, step.lane, queue.popleft(), supply)
        current = state.lanes[step.lane].round
        state, _ = play(state, c.End() if current and current.waiting else c.Reveal(step.lane), supply)
    return state


def _by_lane(state: State, entries: list[Entry]) -> list[deque[Entry]]:
    players = state.setup.players
    queues = [deque[Entry]() for _ in state.lanes]
    for entry in entries:
        for name in entry.keys() - set(players):
            raise MeldError(f"An entry names {name!r}, who is not among the players.")
        lanes = {state.lane_of(players.index(name)) for name in entry} if len(queues) > 1 else {0}
        if len(lanes) > 1:
            raise MeldError("In Duos an entry must name the players of exactly one team.")
        for lane in lanes:
            queues[lane].append(entry)
    return queues


def _answer(state: State, lane: int, entry: Entry, supply: ScriptedSupply) -> State:
    def waiting() -> Sequence[int]:
        current = state.lanes[lane].round
        return current.waiting if current else ()

    for seat in waiting():
        for text, seconds in entry.get(state.setup.players[seat], []):
            if seat in waiting():
                state, _ = play(state, c.Submit(seat, text, round(seconds * 1000)), supply)
        if seat in waiting() and rules_of(state).may_miss(state):
            state, _ = play(state, c.Miss(seat), supply)
    return state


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
