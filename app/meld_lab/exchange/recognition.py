"""Gives a file's games and players the ids that they have here, if they are here."""

from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from meld_engine import events as e
from meld_lab.exchange import identity
from meld_lab.exchange.choices import Choices
from meld_lab.exchange.identity import Aliases, Match, Relation
from meld_lab.exchange.incoming import Incoming
from meld_lab.store import codec, formats, free_text
from meld_lab.store.database import Store
from meld_lab.store.exchange import events_of, stored_players
from meld_lab.store.ids import renewed_for
from meld_lab.store.names import name_key
from meld_lab.store.renewal import Tables, codes, replaced, with_response_ids

Seating = dict[str, tuple[str, ...]]
"""Each game's players."""


class Recognised(NamedTuple):
    tables: dict[str, pl.DataFrame]
    imported: dict[str, Match]
    """For each imported game that is here."""
    elsewhere: list[str]
    """The labels of new games that would be among those, but for their date or playtest."""


def recognise(store: Store, incoming: Incoming, stored: Tables) -> Recognised:
    tables, players, here = incoming.tables, stored_players(store), stored["games"]
    matches, elsewhere = _imported_games(store, incoming, stored, players)
    played = tables["games"].filter(pl.col("source") != "imported").join(here, on="id", how="semi")["id"].to_list()
    ours = seating(events_of(store, played, ["game_started"])) | {key: each.players for key, each in matches.items()}
    theirs = seating(tables["events"].filter(pl.col("game_id").is_in(list(ours))))
    # Two labs that shared a game in format 2 have each renewed its players' ids, so played games count too.
    seated = {
        (game_id, one): other
        for game_id in theirs
        for one, other in zip(theirs[game_id], ours[game_id], strict=False)
        if one != other
    }
    known = {row[0] for row in players}
    if incoming.by_name:
        same = _by_name(tables["players"], players, seated)
    else:
        free = known.difference(tables["players"]["id"])
        same = _one_to_one({one: other for (_, one), other in seated.items() if one not in known and other in free})
    games = {key: match.id for key, match in matches.items() if key != match.id}
    tables = _with_ids(tables, games, same, seated) if games or same or seated else tables
    return Recognised(tables, {match.id: match for match in matches.values()}, elsewhere)


def seating(events: pl.DataFrame) -> Seating:
    starts = events.filter(type="game_started").select("game_id", "payload").rows()
    return {game_id: _start(payload).players for game_id, payload in starts}


def _imported_games(
    store: Store, incoming: Incoming, stored: Tables, players: list[tuple[str, ...]]
) -> tuple[dict[str, Match], list[str]]:
    """The matches by the file's ids, and `Recognised.elsewhere`."""
    tables, here = incoming.tables, stored["games"].filter(source="imported")
    if here.is_empty() or "imported" not in tables["games"]["source"]:
        return {}, []
    our_aliases = _aliases_here(store, players)
    listed = tables["players"].select("id", pl.coalesce("same_as", "id"), "name", "kind").rows()
    listed += [(renewed_for(name_key(name), store.secret), person, name, kind) for _, person, name, kind in listed]
    theirs = list(identity.records(tables, identity.aliases_of(listed) | our_aliases))
    events = events_of(store, here["id"].to_list(), identity.RECORDED)
    ours = {game.id: game for game in identity.records({**stored, "events": events}, our_aliases)}
    matches = {game.id: identity.compared(game, ours.pop(game.id)) for game in theirs if game.id in ours}
    index, near, elsewhere = identity.Index(ours.values()), [], []
    for game in theirs:  # Copies first, so that no game here is taken for corrected while the file holds it unchanged.
        if game.id not in matches and (match := index.find(game)):
            if match.relation <= Relation.LONGER:
                matches[game.id] = match
                index.remove(match.id)
            else:
                near.append(game)
    choices = incoming.choices if incoming.by_name else Choices(replace=False)
    for game in near:
        if match := identity.settled(found := index.find(game), game, choices):
            matches[game.id] = match
            index.remove(match.id)
        elif found and found.relation == Relation.ELSEWHERE and incoming.by_name:
            elsewhere.append(game.label)
    return matches, elsewhere


def _aliases_here(store: Store, players: list[tuple[str, ...]]) -> dict[str, Aliases]:
    person = {row[0]: row[1] for row in players}
    with store.cursor() as cursor:
        former = [(key, person[key], name, "person") for name, key in free_text.names_in(cursor) if key in person]
    return identity.aliases_of([*players, *former])


def _by_name(named: pl.DataFrame, players: list[tuple[str, ...]], seated: dict[tuple[str, str], str]) -> dict[str, str]:
    """A name is the person here who has it now, as on a roster. Of several, it is the one in the file's other games."""
    namesakes: dict[tuple[str, str], dict[str, str]] = {}
    for player_id, person_id, name, kind in players:
        if kind != "unnamed":
            namesakes.setdefault((kind, name_key(name)), {}).setdefault(person_id, player_id)
    sat_as = {one: other for (_, one), other in seated.items()}
    same = {}
    for key, name, kind in named.select("id", "name", "kind").rows():
        found = list(namesakes.get((kind, name_key(name)), {}).values())
        if len(found) == 1 or sat_as.get(key) in found:
            same[key] = found[0] if len(found) == 1 else sat_as[key]
    return same


def _one_to_one(pairs: dict[str, str]) -> dict[str, str]:
    return {one: other for other, one in {other: one for one, other in pairs.items()}.items()}


def _with_ids(
    tables: Tables, games: dict[str, str], players: dict[str, str], seated: dict[tuple[str, str], str]
) -> dict[str, pl.DataFrame]:
    """`seated` says who a player is in one game, which keeps the players that it has here."""

    def here(game_id: str, player_id: str) -> str:
        return seated.get((game_id, player_id)) or players.get(player_id, player_id)

    tables, events = replaced(tables, codes(players)), tables["events"]
    starts = events.with_row_index().filter(seq=1)
    payloads = [
        codec.encode(replace(start, players=tuple(here(game_id, player) for player in start.players)))[1]
        for game_id, start in zip(starts["game_id"], map(_start, starts["payload"]), strict=True)
    ]
    tables["events"] = events.with_columns(events["payload"].clone().scatter(starts["index"], payloads))
    tables["games"] = tables["games"].with_columns(pl.col("id").replace(games))
    tables["players"] = tables["players"].with_columns(pl.col("id", "same_as").replace(players))
    for name, rows in tables.items():
        if "player_id" in rows.columns:
            pairs = rows.select(pl.col("game_id") if "game_id" in rows.columns else None, "player_id").rows()
            rows = rows.with_columns(player_id=pl.Series([here(*pair) for pair in pairs], dtype=pl.String))
        if "game_id" in rows.columns:
            rows = rows.with_columns(pl.col("game_id").replace(games))
        tables[name] = with_response_ids(rows) if name in ("answers", "comments") else rows
    return tables


def _start(payload: str) -> e.GameStarted:
    start = codec.decode("game_started", formats.EVENT_VERSION, payload)
    assert isinstance(start, e.GameStarted)
    return start
