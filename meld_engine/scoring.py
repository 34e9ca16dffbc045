"""Match groups, group scores, First-to-Type and placings (A-6 to A-8)."""

from collections.abc import Mapping, Sequence
from math import comb

from meld_engine.events import Seats


def match_groups(words: Mapping[int, str]) -> tuple[Seats, ...]:
    """A-6: the seats on each word that two or more played, largest group first."""
    by_word: dict[str, list[int]] = {}
    for seat, word in words.items():
        by_word.setdefault(word, []).append(seat)
    return tuple(sorted((tuple(seats) for seats in by_word.values() if len(seats) > 1), key=len, reverse=True))


def group_points(groups: Sequence[Seats], group_score: str = "others") -> dict[int, int]:
    """A-7, or its house rules: 1 each, or a point for each pair in the group."""
    return {
        seat: {"flat": 1, "pairs": comb(len(group), 2)}.get(group_score, len(group) - 1)
        for group in groups
        for seat in group
    }


def first_to_type(times: Mapping[int, int], spots: int) -> tuple[Seats, int | None]:
    """A-8: the earliest `spots` of `times`, and the last one's lead over the next.

    The lead is None if nobody is left out, and 0 for a tie, which calls for a replay.
    """
    order = sorted(times, key=times.__getitem__)
    lead = times[order[spots]] - times[order[spots - 1]] if 0 < spots < len(order) else None
    return tuple(order[:spots]), lead


def places_by(merits: Sequence[float]) -> list[int]:
    """Places for higher-is-better merits. Equals share a place, and the next places are skipped."""
    return [1 + sum(other > merit for other in merits) for merit in merits]
