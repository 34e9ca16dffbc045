"""The AI partner (C-4, T-3). It is given a player's prompt and nothing more."""

from collections.abc import Iterator

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.events import Event
from meld_engine.registry import rules_of
from meld_engine.state import State
from meld_engine.views import Prompt, prompt_for
from meld_lab.play.supply import WordSupply, with_used_forms

_RANK_WEIGHTS = (8, 3, 2, 1, 1)
"""How often it plays the first, second, ... of the words that come to mind."""
_MEDIAN_MS, _LOG_SD = 6000, 0.45  # Log-normal answer times, assumed to be like a person's.
_CANDIDATES = 30  # Enough that one is accepted.


def play_ai_seats(state: State, supply: WordSupply) -> tuple[State, list[Event]]:
    """Answer for every AI seat that has a prompt: the new state, and the events that lead to it."""
    events: list[Event] = []
    for seat in state.setup.ai:
        prompt = prompt_for(state, seat)
        for command in _tries(state, with_used_forms(state, prompt), supply) if prompt else ():
            state, made = play(state, command, supply)
            events += made
            if state.result or prompt_for(state, seat) is None:
                break
    return state, events


def _tries(state: State, prompt: Prompt, supply: WordSupply) -> Iterator[c.Command]:
    """Its word, and those that it falls back on if that is refused."""
    chance = supply.chance
    words = supply.suggestions(
        prompt.references, prompt.used.union(prompt.blocked), _CANDIDATES, supply.theme_in_play(state)
    )
    first = chance.choices(range(len(_RANK_WEIGHTS)), _RANK_WEIGHTS)[0]
    ms = round(_MEDIAN_MS * chance.lognormvariate(0, _LOG_SD))
    if prompt.limit_ms:  # Like a person, it hurries under a short timer.
        ms = min(ms, round(prompt.limit_ms * chance.uniform(0.6, 0.98)))
    for word in words[first:] + words[:first] + supply.last_resorts(state, prompt)[:_CANDIDATES]:
        yield c.Submit(prompt.seat, word, ms)
    yield c.Miss(prompt.seat) if rules_of(state).may_miss(state) else c.End()  # A short list has run out.
