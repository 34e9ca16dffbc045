"""Themes (TH-1 to TH-5): the Seeds of a built-in or typed category, and the lenient check of what fits it."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from meld_engine.errors import MeldError
from meld_lab.words.arrays import Flags, Floats, Rows, best, unit
from meld_lab.words.lists import read_sections
from meld_lab.words.lookup import content_words, guess_rows, parts, rows_of
from meld_lab.words.own import typed_list
from meld_lab.words.seeds import BUILT_IN_THEMES
from meld_lab.words.table import word_table

# Words that frame a typed Theme without saying what it is about: "things you find in a kitchen".
_FRAMING = frozenset(
    """thing things stuff item items object objects word words kind kinds type types sort sorts name names
    anything everything something related associated found find see do has have make makes might would
    all some any it me we go""".split()  # noqa: SIM905
)
MAX_NAME = 200
"""Each word of a Theme costs an array as long as the word table."""
_CORE = 60
_LINK_WEIGHT = 0.03
_FREQUENCY_WEIGHT = 0.03  # Common words have more senses, so more ways to fit.
# The affinity below which a word is a misfit. Less is known of a typed Theme, so its words get more benefit of doubt.
_BUILT_IN_LIMIT, _TYPED_LIMIT = 0.038, -0.003
_NAME_FITS = 0.95  # A list's name describes it if this share of the name's own core words fit the list.
_FEWEST_SEEDS, _MOST_SEEDS = 60, 150
_SEED_STRENGTH = 0.5  # Beyond the fewest, a typed Theme's Seed scores at least this share of what its tenth does.


@dataclass(frozen=True, eq=False)
class Theme:
    """A Theme that is not `understood` accepts every word, and has no Seeds but those of its own list."""

    name: str
    understood: bool
    seeds: tuple[str, ...] = field(repr=False)  # Best first.
    affinity: Floats = field(repr=False)  # For each row of the word table, its similarity to the Theme.
    accepted: Flags = field(repr=False)  # For each row, whether it fits.
    core: Rows = field(repr=False)  # The playable rows that belong most, best first. All of them fit.
    words: tuple[str, ...] = field(default=(), repr=False)  # Its own list. A typed topic has none.

    def fits(self, word: str) -> bool:
        """False only for a clear misfit (TH-4). A word that the table lacks always fits."""
        rows = rows_of(word)
        return not rows or any(self.accepted[row] for row in rows)

    def narrowed_to(self, words: list[str]) -> "Theme":
        """The same Theme, accepting only these words."""
        accepted = np.zeros_like(self.accepted)
        accepted[_rows(tuple(words))] = True
        return replace(self, accepted=accepted, core=self.core[accepted[self.core]])


@lru_cache(maxsize=64)
def theme(name: str, own: tuple[str, ...] = (), kept: tuple[str, ...] = ()) -> Theme:
    """The Theme of the designer's `own` list, if any; else a built-in one, or a typed list, word or phrase.

    It accepts the `kept` words too, which are not Seeds.
    """
    if len(name) > MAX_NAME:
        raise MeldError(f"A Theme can have at most {MAX_NAME} characters, and this has {len(name):,}. Shorten it.")
    own = own or typed_list(name)[0]
    found = _of_list(name, own) if own else _of_topic(name)
    base, accepted = word_table().base, found.accepted.copy()
    accepted[[row for word in own + kept for row in rows_of(word)]] = True
    accepted[base[accepted]] = True  # If one form of a word fits, all do.
    return replace(found, accepted=accepted | accepted[base], words=found.words + kept if found.words else ())


def _not_understood(name: str, words: tuple[str, ...] = ()) -> Theme:
    size = len(word_table().words)
    return Theme(name, False, words, np.zeros(size, np.float32), np.ones(size, np.bool_), np.zeros(0, np.intp), words)


def _of_topic(name: str) -> Theme:
    table = word_table()
    subject = _subject(name)
    if not subject:
        return _not_understood(name)

    lists = _built_in_lists(subject)
    linked = _linked(subject)
    direction = unit(table.vectors[subject].sum(0))
    belonging = _belonging(subject, direction, linked)
    core = _rows(lists["seeds"]) if lists else best(belonging[: table.playable], _CORE)
    core = core[core < table.playable]
    affinity = table.vectors @ unit(direction + unit(table.vectors[core].sum(0)))
    seeds = lists["seeds"] if lists else _typed_seeds(subject, belonging + affinity)

    accepted = _close_enough(affinity, _BUILT_IN_LIMIT if lists else _TYPED_LIMIT) | linked.any(0)
    listed = seeds + lists.get("fits", ()) if lists else ()
    accepted[np.concatenate([subject, core, _rows(seeds + listed)])] = True
    return Theme(name, True, seeds, affinity, accepted, core, listed)


def _of_list(name: str, words: tuple[str, ...]) -> Theme:
    """Its words are its Seeds and give its direction. Its name may be any title, so it only adds words that fit."""
    table, known = word_table(), _rows(words)
    if 2 * len(known) < len(words):
        return _not_understood(name, words)
    direction = unit(table.vectors[known].sum(0))
    core = best(table.vectors[: table.playable] @ direction, _CORE)
    affinity = table.vectors @ unit(direction + unit(table.vectors[core].sum(0)))
    accepted = _close_enough(affinity, _TYPED_LIMIT)
    accepted[core] = True
    if not typed_list(name)[0] and (topic := _of_topic(name)).understood and accepted[topic.core].mean() > _NAME_FITS:
        accepted |= topic.accepted
    playable = known[known < table.playable]
    return Theme(
        name, True, words, affinity, accepted, np.concatenate([playable, core[~np.isin(core, playable)]]), words
    )


def _close_enough(affinity: Floats, limit: float) -> Flags:
    return affinity + _FREQUENCY_WEIGHT * (word_table().frequency - 4) >= limit


def _rows(words: tuple[str, ...]) -> Rows:
    """The rows of listed words. One added to a list since the table was built may have none, and fits anyway."""
    rows = word_table().rows
    return np.array([rows[word] for word in words if word in rows], np.intp)


def _subject(name: str) -> list[int]:
    """The rows of the words that say what the Theme is about."""
    rows = word_table().rows
    words = [word for word in content_words(parts(name)) if word not in _FRAMING]
    return [rows[word] for word in words] if all(word in rows for word in words) else list(guess_rows(" ".join(words)))


def _built_in_lists(subject: list[int]) -> dict[str, tuple[str, ...]]:
    """The lists of the built-in Theme with this subject, if there is one: "Ocean" is "the ocean"."""
    base = word_table().base
    for name in BUILT_IN_THEMES:
        if np.array_equal(base[subject], base[_subject(name)]):
            return read_sections(f"themes/{name.replace(' ', '_')}.txt")
    return {}


def _linked(subject: list[int]) -> Floats:
    """For each subject word, every word's links from it and to it, added up."""
    table = word_table()
    linked = np.zeros((len(subject), len(table.words)), np.float32)
    for strengths, row in zip(linked, subject, strict=True):
        for direction in (table.links, table.links_to):
            strongest = np.zeros_like(strengths)
            for rows, values in map(direction, {row, int(table.base[row])}):
                strongest[rows] = np.maximum(strongest[rows], values)
            strengths += strongest
    return linked


def _belonging(subject: list[int], direction: Floats, linked: Floats) -> Floats:
    """How surely each word is part of the Theme. Of several subject words, it should suit them all."""
    table = word_table()
    weakest = (table.vectors @ table.vectors[subject].T).min(1)
    belonging: Floats = (table.vectors @ direction + weakest) / 2 + _LINK_WEIGHT * linked.mean(0)
    return belonging


def _typed_seeds(subject: list[int], belonging: Floats) -> tuple[str, ...]:
    table = word_table()
    scores = np.where(table.seedlike, belonging + 0.05 * table.popularity, -1)
    scores[table.base[subject]] = -1
    rows = best(scores[: table.playable], _MOST_SEEDS)
    strong = np.count_nonzero(scores[rows] >= _SEED_STRENGTH * scores[rows[9]])
    return tuple(table.words[row] for row in rows[: max(_FEWEST_SEEDS, int(strong))])
