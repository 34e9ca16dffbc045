"""Gives typed-up games and scripts their ids, players and playtests, and gathers them into tables."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time

import polars as pl
from msgspec.structs import replace

from meld_engine.events import Event
from meld_lab.exchange import identity
from meld_lab.exchange.incoming import COLUMNS, Incoming
from meld_lab.store import codec, roster
from meld_lab.store.bulk import event_frame
from meld_lab.store.database import Store
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.tables import Playtest, new_id, utc_now
from meld_lab.store.word_filter import word_filter

TYPED_UP_PLAYTEST, SCRIPTED_PLAYTEST = "Typed-up games", "Scripted games"
_DEFAULT_PLAYTESTS = {TYPED_UP_PLAYTEST: "typed-up", SCRIPTED_PLAYTEST: "scripted"}
_GAMES_AT_A_TIME = 2000
Marks = Mapping[str, int | None]


class NewGames:
    def __init__(self, store: Store, playtest: str | None, default_playtest: str) -> None:
        self.word_filter = word_filter(store)
        self.remarks: list[str] = []
        self._playtests = {name_key(name): Playtest(id=key, name=name) for name, key in _DEFAULT_PLAYTESTS.items()}
        self._playtests = {name_key(each.name): each for each in reversed(roster.playtests(store))} | self._playtests
        self._default, self._default_used = default_playtest, False
        self._asked_for = playtest is not None and playtest != default_playtest
        self._chosen = self.playtest_id(default_playtest if playtest is None else playtest)
        self._now, self._today = utc_now(), date.today()
        self._person_ids: dict[str, str] = {}
        self._players: dict[str, tuple[str, str, str, None]] = {}
        self._games: dict[str, tuple[str | None, str, datetime, date, date | None]] = {}
        self._aliases: dict[str, identity.Aliases] = {}
        self._index = identity.Index()
        self._ratings: dict[str, dict[str, Marks]] = {}
        self._logs: dict[str, codec.EncodedLog] = {}
        self._event_frames: list[pl.DataFrame] = []

    def playtest_id(self, name: str) -> str:
        name = roster.checked_name(name, "A playtest's name", roster.MAX_TITLE)
        if name_key(name) not in self._playtests:
            self._playtests[name_key(name)] = Playtest(name=name)
        return self._playtests[name_key(name)].id

    def player_ids(self, names: Sequence[str]) -> tuple[str, ...]:
        """For one game. A seat label is nobody in particular, and so another player each time."""
        ids = []
        for name in names:
            named = not identity.is_seat_label(key := name_key(name), len(names))
            ids.append(player_id := self._person_ids.setdefault(key, new_id()) if named else new_id())
            if player_id not in self._players:
                self._players[player_id] = row = player_id, clean_name(name), "person" if named else "unnamed", None
                self._aliases |= identity.aliases_of([(player_id, *row[:3])])
        return tuple(ids)

    def add(
        self,
        label: str | None,
        events: Sequence[Event],
        playtest_id: str | None = None,
        day: date | None = None,
        ratings: Mapping[int, Marks] | None = None,
    ) -> bool:
        """`ratings` are by seat. False if the file has had this game already: the longer copy is kept."""
        game = identity.record(new_id(), label, events, self._aliases)
        copy = self._index.find(game)
        players = copy.players if copy else game.start.players
        rated = self._ratings.setdefault(copy.id if copy else game.id, {})
        rated |= {players[seat]: marks for seat, marks in (ratings or {}).items()} | rated
        if copy and copy.relation == identity.Relation.CONTAINED:
            return False
        if copy:
            self._index.remove(copy.id)
            self._logs.pop(copy.id, None)
            self._games[game.id], self._ratings[game.id] = self._games.pop(copy.id), self._ratings.pop(copy.id)
            game = game._replace(start=replace(game.start, players=players))
        else:
            self._default_used |= playtest_id is None
            started_at = datetime.combine(day, time(12)) if day else self._now
            self._games[game.id] = label, playtest_id or self._chosen, started_at, day or self._today, day
        self._index.add(game)
        self._logs[game.id] = codec.encode_log([game.start, *events[1:]])
        if len(self._logs) >= _GAMES_AT_A_TIME:
            self._pack_events()
        return copy is None

    def _pack_events(self) -> None:
        """A frame takes a fraction of the memory that Python's strings do."""
        games = _frame("games", [(game, self._games[game][2]) for game in self._logs], "id", "started_at")
        self._event_frames.append(event_frame(games, list(self._logs.values())))
        self._logs = {}

    def incoming(self) -> Incoming:
        self._pack_events()
        rows = [(key, *row) for key, row in self._games.items()]
        games = _frame("games", rows, "id", "label", "playtest_id", "started_at", "day", "evening")
        ratings = [
            {"game_id": game, "player_id": player, **marks}
            for game, rated in self._ratings.items()
            for player, marks in rated.items()
        ]
        playtests = pl.DataFrame([each.model_dump() for each in self._playtests.values()], COLUMNS["playtests"])
        unset = {name: pl.lit(None, kind) for name, kind in COLUMNS["games"].items() if name not in games.columns}
        tables = {
            "games": games.with_columns(**unset).with_columns(source=pl.lit("imported")).select(*COLUMNS["games"]),
            "events": pl.concat(self._event_frames).filter(pl.col("game_id").is_in(list(self._games))),
            "players": _frame("players", list(self._players.values()), *COLUMNS["players"]),
            "playtests": playtests.filter(pl.col("id").is_in(games["playtest_id"].implode())),
            "ratings": pl.DataFrame(ratings, COLUMNS["ratings"]),
        }
        if self._asked_for and (games["playtest_id"] != self._chosen).any():
            self.remarks.append("Scripts that name their own playtest stay in it.")
        default = self._default if self._default_used else None
        return Incoming(tables, True, default, remarks=self.remarks)


def _frame(table: str, rows: Sequence[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    return pl.DataFrame(rows, {name: COLUMNS[table][name] for name in columns}, orient="row")
