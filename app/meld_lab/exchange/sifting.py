"""Goes through the rows that are new here: some were deleted here, are masked copies, or have a name that is taken."""

import json
import re
from collections.abc import Callable

import polars as pl

from meld_engine.settings import MAX_TEXT
from meld_engine.wording import count, listed
from meld_lab.store.free_text import may_be_masked
from meld_lab.store.renewal import Tables
from meld_lab.store.schema import BESIDE_GAMES, SHARED, references_to
from meld_lab.words.own import KINDS, theme_key

Withdrawn = Callable[..., bool]
"""As from `withdrawals.checker`."""


def without_withdrawn_links(players: pl.DataFrame, withdrawn: Withdrawn) -> pl.DataFrame:
    links = players.select("id", "same_as").drop_nulls().rows()
    undone = [key for key, other in links if withdrawn("link", *sorted([key, other]))]
    return players.with_columns(pl.when(~pl.col("id").is_in(undone)).then("same_as"))


def drop_withdrawn(added: dict[str, pl.DataFrame], exclusions: dict[str, str], withdrawn: Withdrawn) -> list[str]:
    """Returns a remark on what it has taken out of the two. A row stays if another new row needs it."""
    lifted = [game_id for game_id in exclusions if withdrawn("exclusion", game_id)]
    for game_id in lifted:
        del exclusions[game_id]
    dropped = {"exclusion": len(lifted)}
    for name in sorted(BESIDE_GAMES, key=lambda name: name == "word_lists"):  # Presets name lists in their settings.
        rows = added[name]
        gone = pl.Series([withdrawn(name, *key) for key in rows.select(SHARED[name].key).rows()], dtype=pl.Boolean)
        if gone.any():
            gone &= ~_needed(name, added)
            added[name], dropped[SHARED[name].noun] = rows.filter(~gone), int(gone.sum())
    dropped["word list or marked word"] = dropped.pop("word list", 0)
    things = [count(number, noun) for noun, number in dropped.items() if number]
    return [f"Left out, since you deleted or took them back here: {listed(things)}."] if things else []


def _needed(name: str, added: Tables) -> pl.Series:
    rows = added[name]
    if name == "word_lists":
        used = {theme_key(str(value)) for text in added["presets"]["settings"] for value in json.loads(text).values()}
        needed = [
            key in used or (kind == "theme" and theme_key(title) in used)
            for key, kind, title in rows["id", "kind", "name"].rows()
        ]
        return pl.Series(needed, dtype=pl.Boolean)
    used = {key for table, column in references_to(name) if table in added for key in added[table][column].drop_nulls()}
    return rows[SHARED[name].key[0]].is_in(used)


def without_masked_copies(presets: pl.DataFrame, here: pl.DataFrame) -> pl.DataFrame:
    """A preset's title is its key, so a copy with a name masked on one side would pass for another preset."""

    def described(rows: pl.DataFrame) -> list[tuple[str, object]]:
        fields = rows.select("mode", "name", "settings").rows()
        return [(title, (mode, json.loads(settings) | {"theme": None})) for mode, title, settings in fields]

    ours = described(here)
    copies = [
        any(
            rules == our_rules and (may_be_masked(title, other) or may_be_masked(other, title))
            for other, our_rules in ours
        )
        for title, rules in described(presets)
    ]
    return presets.filter(~pl.Series(copies, dtype=pl.Boolean))


def with_distinct_names(lists: pl.DataFrame, here: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """The new word lists, numbered where a name is taken, and remarks on that. A Theme is known by its name alone."""
    taken, names, remarks = {(kind, theme_key(name)) for kind, name in here.select("kind", "name").rows()}, [], []
    for kind, name in lists.select("kind", "name").rows():
        new, number = name, 1
        while kind in KINDS and kind != "theme" and (kind, theme_key(new)) in taken:
            number += 1
            new = f"{unnumbered(name)[: MAX_TEXT - 6]} ({number})"
        if new != name:
            remarks.append(f"There is a list called “{name}” here already, so the file's becomes “{new}”.")
        elif kind == "theme" and (kind, theme_key(name)) in taken:
            remarks.append(f"Both laptops have a list for the Theme “{name}”. It now has the words of both.")
        taken.add((kind, theme_key(new)))
        names.append(new)
    return lists.with_columns(name=pl.Series(names, dtype=pl.String)), remarks


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)
