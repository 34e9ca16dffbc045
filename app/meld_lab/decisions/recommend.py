"""Which value to recommend, and what that rests on."""

import math
from collections.abc import Mapping
from statistics import NormalDist, linear_regression

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Default
from meld_lab.decisions.evidence import Evidence

Ladder = Mapping[int, Evidence]
Choice = tuple[int, str]
_FURTHEST = 2
"""A value beyond the data is at most this multiple of the last one played."""


def observed(evidence: Evidence) -> bool:
    """Whether at least half of the games got there, so that the estimate is more than a projection."""
    return 2 * evidence.cut_short <= evidence.games


def better_value(card: Default, aim: Aim, judged: int, ladder: Ladder) -> Choice | None:
    """The value to move to from one whose estimate misses the aim; None if the setting's range has none."""
    side = aim.side(ladder[judged].estimate.value)
    step = -side if card.response == "proportional" else side
    onward = {
        value: ladder[value]
        for value in sorted(ladder, key=lambda value: step * value)
        if step * value > step * judged and observed(ladder[value]) and not ladder[value].estimate.provisional
    }
    inside = [value for value, evidence in onward.items() if not aim.side(evidence.estimate.value)]
    if proven := [value for value in inside if aim.settles(ladder[value].estimate) == 0]:
        return proven[0], f"{card.label(proven[0])} is the nearest value that clearly meets the aim."
    if inside:
        value = min(inside, key=lambda value: abs(ladder[value].estimate.value - _goal(aim)))
        return value, f"{card.label(value)} looks within the aim, but its interval does not yet prove it."
    if across := [value for value, evidence in onward.items() if aim.side(evidence.estimate.value) == -side]:
        return across[0], f"{card.label(across[0])} seems to overshoot the aim, and the games show no value between."
    return _beyond_the_data(card, aim, [judged, *onward][-1], step, ladder)


def leaner_value(card: Default, aim: Aim, judged: int, ladder: Ladder) -> Choice | None:
    """For a limit that meets its aim: the lowest that clearly would too, if that is at least a quarter less."""
    lowest = judged
    for value in sorted((value for value in ladder if value < judged), reverse=True):
        if aim.settles(ladder[value].estimate) != 0:
            break
        lowest = value
    if card.response != "tail" or lowest > 0.75 * judged:
        return None
    return lowest, f"{card.label(lowest)} would meet the aim too."


def _goal(aim: Aim) -> float:
    """A point safely within the aim."""
    if len(aim.edges) == 2:
        return sum(aim.edges) / 2
    return aim.edges[0] * (0.6 if aim.low is None else 1.4)


def _beyond_the_data(card: Default, aim: Aim, last: int, step: int, ladder: Ladder) -> Choice | None:
    low, high = card.limits
    if not low <= last + step <= high:
        return None
    estimate = ladder[last].estimate.value
    if card.response == "proportional":
        guess = last * _goal(aim) / estimate if estimate else math.inf
        grounds = "assumes that the measure grows in proportion"
    elif card.response == "tail" and step > 0 and (fitted := _tail_reaches(ladder, last, _goal(aim))):
        guess, grounds = fitted, "extends a log-normal curve fitted to the lower values"
    elif card.response == "tail":
        guess = last * _FURTHEST**step
        grounds = f"simply {'doubles' if step > 0 else 'halves'} {card.label(last)}, as the games show no trend"
    else:
        guess, grounds = last + step, "is the next step in the right direction"
    if guess > _FURTHEST * last:
        guess, grounds = _FURTHEST * last, f"{grounds} (to double at most)"
    options = [value for value in (*card.ladder, last + step) if step * value > step * last]
    if card.response == "tail":
        value = min((value for value in options if value >= guess), default=max(options))
        value = min(value, max(_FURTHEST * last, last + 1))
    else:
        value = min(options, key=lambda value: abs(value - guess))
    return value, f"Playtest {card.label(value)} before adopting it: it goes beyond the games, and {grounds}."


def _tail_reaches(ladder: Ladder, last: int, goal: float) -> float | None:
    """Where the share would fall to `goal`: a straight line through the last points, on probit and log scales."""
    probit = NormalDist().inv_cdf
    shares = {value: evidence.estimate.value for value, evidence in ladder.items() if value <= last}
    points = [(math.log(value), probit(share)) for value, share in shares.items() if 0 < share < 1][-4:]
    if len(points) < 2 or not 0 < goal < 1 or shares[last] >= 1:
        return None
    slope = linear_regression([x for x, _ in points], [y for _, y in points]).slope
    return last * math.exp(min((probit(goal) - probit(shares[last])) / slope, 5)) if slope < 0 else None
