"""Plays one game through the engine. It knows steps and prompts, not modes: whatever is registered can be played."""

import random
from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.events import Event, WordRefused
from meld_engine.registry import rules_of
from meld_engine.state import State
from meld_engine.steps import next_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.views import prompt_for
from meld_lab.play.supply import WordSupply, with_used_forms
from meld_lab.simulation.player import Participant, ideas
from meld_lab.simulation.what_if.log import shipped_filter
from meld_lab.words.meaning import NEAR, compare
from meld_lab.words.table import word_table

PATIENCE_ROUNDS = 50
"""A game without scores is ended as unfinished when one phase (a Classic game, a Final) has had this many Rounds."""
MOST_ROUNDS = 500
"""Any game is, when one lane has had this many."""
_MOST_TRIES = 20
_LONE_AIMS = {"replace": 1.0, "bonus": 0.5}

Facilitator = Callable[[State], c.Command | None]
"""Asked before every step; a command that it returns is played first."""


class PlayedGame(NamedTuple):
    state: State
    events: list[Event]


class _Supply(WordSupply):
    def __init__(self, chance: random.Random, day: date, start: c.Start) -> None:
        super().__init__(chance, shipped_filter(), start.lists, start.settings)
        self.day = day

    def today(self) -> str:
        return self.day.isoformat()

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        """The head of the list that players choose from, which saves scoring the whole table."""
        free = [word for word in ideas(tuple(references), self.theme(theme)).words if word not in used]
        return free[:count] if len(free) >= count else super().bridges(references, used, count, theme)


def play_game(
    start: c.Start,
    players: Sequence[Participant],
    chance: random.Random,
    day: date,
    facilitator: Facilitator | None = None,
) -> PlayedGame:
    """The game that `players`, in seat order, play from `start`. It follows from its arguments alone."""
    supply = _Supply(chance, day, start)
    state, log = play(None, start, supply)
    theme, rules = supply.theme_in_play(state), rules_of(state)

    def do(command: c.Command) -> None:
        nonlocal state
        state, events = play(state, command, supply)
        log.extend(events)

    def take_turn(seat: int, lone_aim: float) -> None:
        spent = 0
        while prompt := prompt_for(state, seat):
            word, ms = players[seat].answer(with_used_forms(state, prompt), theme, lone_aim, chance)
            word = word or next(iter(supply.last_resorts(state, prompt)), None)
            spent += ms
            if word is None or prompt.moves >= _MOST_TRIES:
                do(c.Miss(seat) if rules.may_miss(state) else c.End())
            else:
                do(c.Submit(seat, word, spent))
            if not isinstance(log[-1], WordRefused):
                return

    while step := next_step(state):
        lane = state.lanes[step.lane]
        if facilitator and (command := facilitator(state)):
            do(command)
        elif step.kind == "answer":
            lone_aim = 0 if lane.phase.kind == SUDDEN_DEATH else _LONE_AIMS.get(state.choice("odd_one_out"), 0)  # OO-7
            for seat in step.seats:
                take_turn(seat, lone_aim)
        elif step.kind == "reveal":
            do(c.Reveal(step.lane))
        elif step.kind == "card":
            seat = step.seats[0]
            do(c.PlayCard(seat, players[seat].card(state.cards.hands[seat], state.cards.table, chance)))
        elif step.kind == "ruling":
            do(c.Rule(_mean_the_same(*state.history[-1].round.words.values())))
        elif lane.revealed >= MOST_ROUNDS or (not rules.scored and lane.phase.rounds >= PATIENCE_ROUNDS):
            do(c.End())
        else:
            try:
                do(c.Open(step.lane))
            except IllegalMove:
                raise
            except MeldError:  # Every Seed has been used.
                do(c.End())
    return PlayedGame(state, log)


@lru_cache(maxsize=1 << 14)
def _mean_the_same(first: str, second: str) -> bool:
    """The simulated table accepts another form, another spelling, or a synonym that is close in meaning."""
    table = word_table()
    if first in table.rows and second in table.rows:  # Most pairs are far apart, which is quick to see.
        vectors = table.vectors
        if vectors[table.rows[first]] @ vectors[table.rows[second]] < NEAR:
            return False
    return compare([first], [second])[0][0] is not None
