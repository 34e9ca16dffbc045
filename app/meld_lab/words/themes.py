"""Themes (TH-1 to TH-5): the Seeds of a built-in or typed category, and the lenient check of what fits it."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from meld_lab.words.arrays import Flags, Floats, Rows, best, unit
from meld_lab.words.lists import read_sections
from meld_lab.words.lookup import guess_rows, parts, rows_of
from meld_lab.words.table import word_table

BUILT_IN_THEMES = ("food", "weather", "fear", "animals", "the ocean", "space", "childhood", "travel")
_SEEDS = 150
_THRESHOLD = 0.15


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    understood: bool
    seeds: tuple[str, ...] = field(repr=False)
    affinity: Floats = field(repr=False)
    accepted: Flags = field(repr=False)
    core: Rows = field(repr=False)

    def fits(self, word: str) -> bool:
        rows = rows_of(word)
        return not rows or any(self.accepted[row] for row in rows)


@lru_cache(maxsize=64)
def theme(name: str) -> Theme:
    table = word_table()
    rows = list(guess_rows(name))
    if not rows:
        size = len(table.words)
        return Theme(name, False, (), np.zeros(size, np.float32), np.ones(size, np.bool_), np.zeros(0, np.intp))
    affinity = table.vectors @ unit(table.vectors[rows].sum(0))
    accepted = affinity > 0.05
    core = best(np.where(table.seedlike, affinity, -1)[: table.playable], _SEEDS)
    seeds = tuple(table.words[row] for row in core)
    if name in BUILT_IN_THEMES:
        seeds = read_sections(f"themes/{'_'.join(parts(name))}.txt")["seeds"]
        accepted[[table.rows[word] for word in seeds]] = True
    return Theme(name, True, seeds, affinity, accepted, core)
