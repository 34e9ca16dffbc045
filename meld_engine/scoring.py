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


def word_points(size: int, largest: int, odd_one_out: str, group_score: str, lone_points: str) -> int:
    """For a word that `size` players played, in a Round whose largest group has `largest`: A-7, OO-3 to OO-5."""
    if size > 1:
        return 0 if odd_one_out == "replace" else {"flat": 1, "pairs": comb(size, 2)}.get(group_score, size - 1)
    if size == 0 or largest < 2 or odd_one_out == "off":
        return 0
    return largest - 1 if lone_points == "group" else 1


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
