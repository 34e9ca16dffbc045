"""The words that a person would most likely play next: the AI partner's instinct (C-4) and the simulator's."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from meld_engine.words import normalise
from meld_lab.words.arrays import Floats, Rows, best, unit
from meld_lab.words.lookup import guess_rows
from meld_lab.words.table import word_table
from meld_lab.words.themes import Theme

CANDIDATES = 40


class _Weights(NamedTuple):
    """What each signal adds to a word's log-odds. data/README.md says how they were fitted."""

    link: float  # The strongest of the references' links to it.
    similarity: float  # Its mean similarity to the references.
    popularity: float
    same_word: float  # Being another form of a reference: "lights" after "light".


# By the number of references that the table knows; the last is for two or more.
_WEIGHTS = (_Weights(0, 0, 1, 0), _Weights(0.55, 1.5, 0.15, -0.8), _Weights(0.27, 8.5, 0.4, -0.5))
_THEME_PULL = 4.0  # For its affinity to the Theme.


class _Reference(NamedTuple):
    vector: Floats
    targets: Rows
    strengths: Floats
    forms: Rows  # The playable forms of the word itself.


def suggest(
    references: Sequence[str], used: Collection[str] = (), top: int = 10, theme: Theme | None = None
) -> list[str]:
    """The `top` likeliest words after `references`, best first, leaving out used words and the Theme's misfits."""
    table = word_table()
    rows = np.arange(table.playable) if theme is None else np.flatnonzero(theme.accepted[: table.playable])
    taken = {normalise(word) for word in (*used, *references)}
    scores = _scores(_read(references), rows, theme)
    ranked = (table.words[row] for row in rows[best(scores, top + len(taken))].tolist())
    return [word for word in ranked if word not in taken][:top]


def candidates(references: tuple[str, ...], theme: Theme | None = None) -> tuple[tuple[str, ...], Floats]:
    """The likeliest words, best first, with log-odds. Scores as `suggest` does, but only the references' links."""
    table = word_table()
    known = _read(references)
    wanted = np.zeros(table.playable, np.bool_)
    for reference in known:
        wanted[reference.targets] = True
    if theme is not None and theme.understood:
        wanted &= theme.accepted[: table.playable]
        wanted[theme.core[: 2 * CANDIDATES]] = True
    if np.count_nonzero(wanted) < CANDIDATES + len(references):
        wanted[_popular()] |= True if theme is None else theme.accepted[_popular()]
    for word in references:
        if (row := table.rows.get(normalise(word), table.playable)) < table.playable:
            wanted[row] = False
    rows = wanted.nonzero()[0]
    scores = _scores(known, rows, theme)
    order = best(scores, CANDIDATES)
    words = table.words
    return tuple([words[row] for row in rows[order].tolist()]), scores[order]


def _scores(references: list[_Reference], rows: Rows, theme: Theme | None) -> Floats:
    table = word_table()
    weights = _WEIGHTS[min(len(references), 2)]
    scores = table.popularity.take(rows) * weights.popularity
    if theme is not None:
        scores += theme.affinity.take(rows) * _THEME_PULL
    if references:
        links = np.zeros(table.playable, np.float32)
        for reference in references:
            links[reference.targets] = np.maximum(links.take(reference.targets), reference.strengths)
        for reference in references:
            links[reference.forms] = weights.same_word / weights.link
        direction = sum((reference.vector for reference in references[1:]), references[0].vector)
        scores += links.take(rows) * weights.link
        scores += table.vectors.take(rows, axis=0) @ direction * (weights.similarity / len(references))
    return scores


def _read(references: Sequence[str]) -> list[_Reference]:
    return [reference for reference in map(_reference, dict.fromkeys(references)) if reference is not None]


@lru_cache(maxsize=1 << 14)
def _reference(text: str) -> _Reference | None:
    table = word_table()
    rows = guess_rows(text)
    if not rows:
        return None
    forms = np.flatnonzero(table.base[: table.playable] == table.base[rows[0]])
    if len(rows) == 1:
        return _Reference(table.vectors[rows[0]], *table.links(rows[0]), forms)
    merged = np.zeros(table.playable, np.float32)
    for targets, strengths in map(table.links, rows):
        merged[targets] += strengths / len(rows)
    targets = np.flatnonzero(merged)
    return _Reference(unit(table.vectors[list(rows)].sum(0)), targets, merged[targets], forms[:0])


@lru_cache(maxsize=1)
def _popular() -> Rows:
    """Words to fall back on when the references call too few to mind."""
    table = word_table()
    return best(table.popularity[: table.playable], 2 * CANDIDATES)
