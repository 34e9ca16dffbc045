"""Reads ended games back from their logs, to be run again."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from meld_engine.events import Event
from meld_engine.evolve import replay
from meld_engine.registry import MODES
from meld_engine.state import State
from meld_engine.undo import in_effect
from meld_lab.store.codec import decode
from meld_lab.store.reader import Reader

SAMPLE = 300
"""Of more games than this, a sample is re-run. It depends on the games' ids alone, so it is the same every time."""


@dataclass(frozen=True)
class Recorded:
    game_id: str
    group_id: int | None
    log: list[Event]
    state: State
    reruns: dict[str, dict[str, object]] = field(default_factory=dict)
    """What came of running it again, by the changes made."""


def recorded_games(reader: Reader, modes: Iterable[str] = MODES, sample: int = SAMPLE) -> list[Recorded]:
    """The reader's ended games of these modes, or a sample of them."""
    chosen = reader.frame("what_if/games", modes=list(modes), sample=sample)
    rows = reader.frame("what_if/events", keys=str(chosen["game_key"].to_list())).iter_rows()
    logs = {key: tuple(row[1:] for row in events) for key, events in groupby(rows, itemgetter(0))}
    return [replace(_replayed(game_id, logs[key]), group_id=group) for key, game_id, group in chosen.iter_rows()]


@lru_cache(maxsize=2 * SAMPLE)
def _replayed(game_id: str, stored: tuple[tuple[str, int, str], ...]) -> Recorded:
    """Kept, since a change of filter mostly picks the same games again."""
    log = in_effect(decode(*event) for event in stored)
    return Recorded(game_id, None, log, replay(log))
