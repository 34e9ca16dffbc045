"""Keeps a file from bringing back anyone who was erased here.

A player is known by their id or by a link. A name alone may be someone else's, so the user is asked.
"""

from dataclasses import dataclass, field, replace
from itertools import product

import polars as pl

from meld_engine.wording import listed
from meld_lab.exchange.choices import Unsettled
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.texts import TEXT_COLUMNS, texts_of, without_names
from meld_lab.store.database import Store
from meld_lab.store.erased_names import ErasedNames
from meld_lab.store.exchange import stored_players
from meld_lab.store.free_text import holds_stand_in, names_in, texts_in, with_erased
from meld_lab.store.ids import renewed_for
from meld_lab.store.names import erased_name, name_key
from meld_lab.store.renewal import replaced
from meld_lab.store.schema import AUTHORS

Named = tuple[str, str]
"""A name, and a player's id."""
_ASKED_APART = 3
"""The page offers every combination of answers for this many names, and for more only all or none."""


@dataclass
class Cleared:
    incoming: Incoming
    """Without the erased people's names and comments."""
    erases: dict[str, str] = field(default_factory=dict)
    """By id, the names of the players here whom the file links to someone erased."""
    new_names: list[Named] = field(default_factory=list)
    """What else the erased are called in the file."""


def without_erased(store: Store, incoming: Incoming) -> Cleared:
    """Raises Unsettled if the file has an erased name, and its `choices` do not say whether it is that person's."""
    persons = incoming.tables["players"].filter(kind="person").select("id", "name", "same_as").rows()
    with store.cursor() as cursor:
        known, names_here = ErasedNames(cursor), names_in(cursor)
    here = {player: (person, name) for player, person, name, _ in stored_players(store)}
    erased = known.ids | {key for key, name, _ in persons if name == erased_name(key) and key not in here}
    if not erased:
        return Cleared(incoming)
    links = [{key, other} for key, _, other in persons if other] + [{key, person} for key, (person, _) in here.items()]
    erased = _with_linked(erased, links)
    names = [(name, key) for key, name, _ in persons if not holds_stand_in(name)]
    names += incoming.former_names

    def erased_as(name: str) -> str | None:
        """An erasure before format 3 kept no hash, but the id of a player from a sheet followed from the name."""
        imported = renewed_for(name_key(name), store.secret)
        return known.called(name) or (imported if imported in known.ids else None)

    namesakes = {
        (name, key): old
        for name, key in names
        if key not in erased and (name, key) not in names_here and (old := erased_as(name))
    }
    mentions = _mentions(store, incoming, known, [*names, *names_here])
    identified = erased.intersection(key for _, key in names)
    same = _answers(
        incoming, {name for name, _ in namesakes} | {name for name, old in mentions if old not in identified}
    )
    namesakes = {(name, key): old for (name, key), old in namesakes.items() if name in same}
    mentions = {(name, old) for name, old in mentions if name in same or old in identified}
    erased = _with_linked(erased | {key for _, key in namesakes}, links)
    tables, returning = incoming.tables, [(name, key) for name, key in names if key in erased]
    if returning or mentions:
        tables = without_names(tables, with_erased([*names, *mentions], erased, doubtful=True))
    tables = _as_erased(tables, erased)
    for (_, key), old in namesakes.items():
        if incoming.by_name and old not in tables["players"]["id"]:
            tables = replaced(tables, {key: old, erased_name(key): erased_name(old)})
        elif old in here:
            same_as = pl.when(id=key).then(pl.coalesce("same_as", pl.lit(old))).otherwise("same_as")
            tables["players"] = tables["players"].with_columns(same_as=same_as)
    erases = {key: here[key][1] for key in sorted(erased - known.ids) if key in here}
    former = [each for each in incoming.former_names if each[1] not in erased]
    return Cleared(
        replace(incoming, tables=tables, former_names=former),
        erases,
        [each for each in returning if not known.called(each[0])],
    )


def _with_linked(players: set[str], links: list[set[str]]) -> set[str]:
    while (more := players.union(*(pair for pair in links if pair & players))) != players:
        players = more
    return players


def _mentions(store: Store, incoming: Incoming, known: ErasedNames, others: list[Named]) -> set[Named]:
    """Erased names in texts that are new here, where they are no other player's and no ordinary word."""
    if not known.hashed:
        return set()
    with store.cursor() as cursor:
        texts = {
            text for column in TEXT_COLUMNS for text in texts_of(incoming.tables, column) - texts_in(cursor, column)
        }
    found = set()
    for mention in known.mentioned(texts):
        hide = with_erased([*others, mention], [mention[1]])
        if any(hide(text, False) != text for text in texts if mention[0] in text):
            found.add(mention)
    return found


def _answers(incoming: Incoming, names: set[str]) -> set[str]:
    """Those of these names that the user has said are the erased people's."""
    said = {name_key(name): same for name, same in incoming.choices.erased}
    asked = sorted({name_key(name): name for name in sorted(names, reverse=True)}.values())
    if all(name_key(name) in said for name in asked):
        return {name for name in names if said[name_key(name)]}
    every = product((True, False), repeat=len(asked))
    answers = every if len(asked) <= _ASKED_APART else [(same,) * len(asked) for same in (True, False)]
    options: dict[object, str] = {
        answer: "; ".join(
            f"{name} is {'the erased person: store no name' if same else 'someone else'}" for name, same in answer
        )
        for answer in (tuple(zip(asked, each, strict=True)) for each in answers)
    }
    first = next(name for name in asked if name_key(name) not in said)
    raise Unsettled(
        "erased",
        f"The file names {listed(asked)}, and someone of {'each' if len(asked) > 1 else 'that'} name was erased here. "
        "Is it the same person?",
        options,
        f'For each name add --erased "{first}" if so, or --not-erased "{first}" if it is someone else.',
    )


def _as_erased(tables: dict[str, pl.DataFrame], erased: set[str]) -> dict[str, pl.DataFrame]:
    codes = pl.col("id").replace_strict({key: erased_name(key) for key in erased}, default=pl.col("name"))
    tables = tables | {"players": tables["players"].with_columns(name=codes)}
    for column in (column for column in AUTHORS if column.table in tables):
        tables[column.table] = tables[column.table].filter(~pl.col(column.name).is_in(erased).fill_null(False))
    return tables
