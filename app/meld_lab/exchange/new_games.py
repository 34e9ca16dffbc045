"""Gives typed-up games and scripts their ids, players and playtests, and gathers them into tables."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from meld_engine.events import Event
from meld_lab.exchange import identity
from meld_lab.exchange.choices import Choices
from meld_lab.exchange.identity import Relation
from meld_lab.exchange.incoming import COLUMNS, Incoming
from meld_lab.store import codec, roster
from meld_lab.store.bulk import event_frame
from meld_lab.store.database import Store
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.tables import Playtest, new_id, utc_now
from meld_lab.store.word_filter import word_filter

TYPED_UP_PLAYTEST, SCRIPTED_PLAYTEST = "Typed-up games", "Scripted games"
_DEFAULT_PLAYTESTS = {TYPED_UP_PLAYTEST: "typed-up", SCRIPTED_PLAYTEST: "scripted"}


class _NewGame(NamedTuple):
    label: str | None
    playtest_id: str
    day: date | None
    log: codec.EncodedLog
    ratings: dict[str, dict[str, int]]
    """By player."""


class NewGames:
    def __init__(self, store: Store, choices: Choices, default_playtest: str) -> None:
        self.choices, self.word_filter = choices, word_filter(store)
        self.remarks: list[str] = []
        self.known: set[str] = set()
        """Stored games that the file names by their ids."""
        self._playtests = {name_key(name): Playtest(id=key, name=name) for name, key in _DEFAULT_PLAYTESTS.items()}
        self._playtests = {name_key(each.name): each for each in reversed(roster.playtests(store))} | self._playtests
        self._default, self._default_used, self._undated = default_playtest, False, False
        self._chosen = self._playtest(default_playtest if choices.playtest is None else choices.playtest)
        self._named: dict[tuple[str, str], str] = {}
        self._players: dict[str, tuple[str, str, str, None]] = {}
        self._aliases: dict[str, identity.Aliases] = {}
        self._games: dict[str, _NewGame] = {}
        self._index = identity.Index()

    def _playtest(self, name: str) -> Playtest:
        name = roster.checked_name(name, "A playtest's name", roster.MAX_TITLE)
        if name_key(name) not in self._playtests:
            self._playtests[name_key(name)] = Playtest(name=name)
        return self._playtests[name_key(name)]

    def player_ids(self, names: Sequence[str], ai: Collection[int] = ()) -> tuple[str, ...]:
        """For one game. A seat label is nobody in particular, and so another player each time."""
        ids = []
        for seat, name in enumerate(names):
            key = name_key(name)
            kind = "ai" if seat in ai else "unnamed" if identity.is_seat_label(key, len(names)) else "person"
            ids.append(player_id := new_id() if kind == "unnamed" else self._named.setdefault((kind, key), new_id()))
            if player_id not in self._players:
                self._players[player_id] = row = player_id, clean_name(name), kind, None
                self._aliases |= identity.aliases_of([(player_id, *row[:3])])
        return tuple(ids)

    def add(
        self,
        label: str | None,
        events: Sequence[Event],
        playtest: str | None,
        day: date | None,
        ratings: Mapping[int, Mapping[str, int]],
        game_id: str | None = None,
    ) -> str | None:
        """`ratings` are by seat. A second copy of a game counts as it would in a later file, and this says how."""
        self._default_used |= playtest is None
        self._undated |= day is None
        joins, day = self._chosen if playtest is None else self._playtest(playtest), day or self.choices.day
        game = identity.record(game_id or new_id(), label, joins.name, [day], events, self._aliases)
        copy = None if game_id else identity.settled(self._index.find(game), game, self.choices)
        if copy is None:
            kept = _NewGame(label, joins.id, day, codec.encode_log(events), {})
            self._index.add(game)
        else:
            game, kept = (
                game._replace(id=copy.id, start=replace(game.start, players=copy.players)),
                self._games[copy.id],
            )
            kept = kept._replace(day=kept.day or day)
            if copy.relation != Relation.CONTAINED:
                kept = kept._replace(log=codec.encode_log([game.start, *events[1:]]))
                self._index.add(game._replace(playtest=self._index.remove(copy.id).playtest))
        self._games[game.id], differing = kept, False
        for seat, marks in ratings.items():
            for name, mark in marks.items():
                differing |= kept.ratings.setdefault(game.start.players[seat], {}).setdefault(name, mark) != mark
        if copy is None:
            return None
        how = "which it corrects" if copy.relation == Relation.CORRECTED else "and counted once"
        return (
            f"the same game as an earlier one in the file, {how}."
            + " Where ratings differ, the first is kept." * differing
        )

    def incoming(self) -> Incoming:
        now, today = utc_now(), date.today()
        rows = [
            (key, label, playtest, datetime.combine(day, time(12)) if day else now, day or today, day)
            for key, (label, playtest, day, *_) in self._games.items()
        ]
        games = _frame("games", rows, "id", "label", "playtest_id", "started_at", "day", "evening")
        ratings = [
            {"game_id": key, "player_id": player, **marks}
            for key, game in self._games.items()
            for player, marks in game.ratings.items()
        ]
        playtests = pl.DataFrame([each.model_dump() for each in self._playtests.values()], COLUMNS["playtests"])
        unset = {name: pl.lit(None, kind) for name, kind in COLUMNS["games"].items() if name not in games.columns}
        tables = {
            "games": games.with_columns(**unset).with_columns(source=pl.lit("imported")).select(*COLUMNS["games"]),
            "events": event_frame(games, [game.log for game in self._games.values()]),
            "players": _frame("players", list(self._players.values()), *COLUMNS["players"]),
            "playtests": playtests.filter(pl.col("id").is_in(games["playtest_id"].implode())),
            "ratings": pl.DataFrame(ratings, COLUMNS["ratings"]),
        }
        if self._chosen.name != self._default and (games["playtest_id"] != self._chosen.id).any():
            self.remarks.append("Games that name their own playtest stay in it.")
        default = self._default if self._default_used else None
        return Incoming(tables, True, default, self._undated, remarks=self.remarks, known=self.known)


def _frame(table: str, rows: Sequence[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    return pl.DataFrame(rows, {name: COLUMNS[table][name] for name in columns}, orient="row")
