"""The figures for people that tools/simulator_fit.py fits the simulator to, and the set-ups that measure it."""

from meld_engine.commands import End
from meld_engine.views import Prompt
from meld_lab.simulation.driver import Facilitator

# docs/simulator.md gives the sources.
PEOPLE_IN_ROUND_1 = (0.115, 0.17)
PEOPLE_BY_ROUND_8, PEOPLE_BY_ROUND_20 = 0.67, 0.84
PEOPLE_IN_LATE_ROUNDS = (0.011, 0.038, 0.071)
"""The chance of a match in each of Rounds 11 to 20, between the ends of its 95% interval."""
PEOPLE_IN_A_ROOM = {2: 0.115, 3: 0.192, 4: 0.249, 6: 0.329, 10: 0.426}
"""Of so many people who answer one of the general Seeds, the share whose word is also someone else's."""


def bare_prompt(references: tuple[str, ...]) -> Prompt:
    """A prompt outside any game."""
    return Prompt(1, 0, references, None, (), frozenset(references), None, 0, 0, None, False)


def ending_after(rounds: int) -> Facilitator:
    return lambda state: End() if len(state.history) >= rounds else None
