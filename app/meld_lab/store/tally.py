"""Adds up a measure's observations by mode and by any splits: the one query behind Explore and most charts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import polars as pl

from meld_lab.store.connection import sql
from meld_lab.store.reader import Reader

TURN, ROUND, SEAT, GAME = ("round_id", "seat"), ("round_id",), ("seat",), ()
"""What an observation can be about, as the keys that it has beside `game_key`."""
_KEYS = {"game": GAME, "seat": SEAT, "round": ROUND, "turn": TURN}
# Two people of one name are numbered. Unnamed seats go by their label, as they do in the log.
_SEATS = """
    SELECT game_key, seat, hash(person_id) AS person, player || CASE
        WHEN kind = 'person' AND count(DISTINCT person_id) OVER (PARTITION BY player, kind) > 1
        THEN ' (' || dense_rank() OVER (PARTITION BY player, kind ORDER BY person_id) || ')' ELSE ''
    END AS player
    FROM picked_seats
"""


@dataclass(frozen=True)
class Observations:
    """Rows that can be counted. The rest is SQL over `source`, and the game's `venue`, `timer` and `is_over`."""

    source: str
    """A table, a view, or a file in sql/ such as `measures/pairs`. Each row has a `game_key`."""
    keys: tuple[str, ...]
    sums: Mapping[str, str]
    within: Mapping[str, str] = field(default_factory=dict)
    """Further columns to group by."""
    where: str = "true"
    in_final: str = "false"
    """Whether a row is of the Final, which is compared apart from its game's mode."""
    weight: str = "weight"
    """How much a row counts in a steady share: by default, as its game does in sql/views/compared_games.sql."""


class Grouping(NamedTuple):
    """A column to split by. Rows in which it is null are left out."""

    column: str
    value: str
    """SQL over a row of `picked` or, at any level but the game's, a row of `turns` with its `player`."""
    level: Literal["game", "seat", "round", "turn"] = "game"
    view: str = ""
    """One with a row a game, which `value` reads too."""


def tally(
    reader: Reader, rows: Observations, splits: Sequence[Grouping] = (), by_game: bool = False, by_person: bool = False
) -> pl.DataFrame:
    """The sums for each `mode`, split, `within`, `group_id` and `weight`; and each `game_key` or `person`, if asked.

    An observation that spans several values of a split, as a game does its players, counts once under each.
    """
    parts = {f"part_{place}": split for place, split in enumerate(splits)}
    of_game = {alias: split for alias, split in parts.items() if split.level == "game"}
    finer = {alias: split for alias, split in parts.items() if split.level != "game"}
    needed = {key for split in finer.values() for key in _KEYS[split.level]}
    if not needed <= set(rows.keys):  # The log says who played a Round, and which Rounds a seat played.
        needed |= set(rows.keys)
    keys = ", ".join(["game_key", *(key for key in rows.keys if key in needed)])
    source = f"({sql(rows.source)})" if "/" in rows.source else rows.source
    columns = [
        f"heading || CASE WHEN {rows.in_final} THEN ':final' ELSE '' END AS mode",
        *(f'{alias} AS "{split.column}"' for alias, split in parts.items()),
        *(f'{value} AS "{name}"' for name, value in rows.within.items()),
        *("group_id", f"({rows.weight})::DOUBLE AS weight", *["game_key"] * by_game, *["person"] * by_person),
        *(f'sum(({value})::INTEGER)::BIGINT AS "{name}"' for name, value in rows.sums.items()),
    ]
    # Split by a setting, that setting no longer sets a variant apart from its mode.
    query = f"""
        WITH headed AS MATERIALIZED (
            SELECT
                game_key, picked.venue, round_seconds AS timer, outcome != 'running' AS is_over,
                unit AS group_id, weight,
                array_to_string([picked.mode] || [one.label FOR one IN changes IF one.setting NOT IN $split], '+')
                    AS heading
                {_selected(of_game)}
            FROM picked
            JOIN compared_games USING (game_key)
            {"".join(f"LEFT JOIN {view} USING (game_key) " for view in {each.view for each in splits} if view)}
        ),
        seats AS ({_SEATS})
        SELECT {", ".join(columns)}
        FROM {source} AS observed
        JOIN headed USING (game_key)
        {"JOIN (SELECT game_key, seat, person FROM seats) USING (game_key, seat)" if by_person else ""}
        {f"JOIN (SELECT DISTINCT {keys}{_selected(finer)} FROM {_labelled(needed)}) USING ({keys})" if finer else ""}
        WHERE ({rows.where}){"".join(f" AND {alias} NOTNULL" for alias in parts)}
        GROUP BY ALL
    """
    given = {"by_seat": "seat" in needed} if "$by_seat" in query else {}
    return reader.query(query, split=["", *(split.column for split in splits)], **given)


def _selected(parts: Mapping[str, Grouping]) -> str:
    return "".join(f", {split.value} AS {alias}" for alias, split in parts.items())


def _labelled(keys: set[str]) -> str:
    """The coarsest rows that have these keys."""
    if keys == set(ROUND):
        return "fact_rounds WHERE status = 'revealed'"
    return "seats" if keys == set(SEAT) else "turns JOIN seats USING (game_key, seat)"


def starter(measure: str, columns: Sequence[str]) -> str:
    """A measure's query from sql/starters.sql, split by these columns of the log; or, if it has none, the log."""
    found = re.search(rf"^-- {re.escape(measure)}\n(.*?);$", sql("starters"), re.MULTILINE | re.DOTALL)
    if found is None:
        return "SELECT * FROM log"
    return found[1].replace("/* splits */ ", "".join(f"{column}, " for column in columns))
