"""Gives typed-up games and scripts their ids, players and playtests, and gathers them into tables."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from hashlib import sha256

import polars as pl

from meld_engine.events import Event
from meld_lab.exchange.incoming import COLUMNS, Incoming
from meld_lab.store import codec, roster
from meld_lab.store.bulk import event_frame
from meld_lab.store.database import Store
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.tables import Playtest, utc_now
from meld_lab.store.word_filter import word_filter

TYPED_UP_PLAYTEST, SCRIPTED_PLAYTEST = "Typed-up games", "Scripted games"
STEM_LENGTH = 12
"""A game's id starts with this many characters that stay the same as more of its Rounds are added."""
_DEFAULT_PLAYTESTS = {TYPED_UP_PLAYTEST: "typed-up", SCRIPTED_PLAYTEST: "scripted"}
_SEAT_LABEL = re.compile(r"(?:(?:player|p|seat)[ _#-]?)?(?:0?(?P<number>[1-9][0-9]?)|(?P<letter>[a-z]))")
_GAMES_AT_A_TIME = 2000


def content_id(content: object, length: int) -> str:
    """The same on every laptop. It starts with a letter, so that no spreadsheet takes it for a number."""
    return "t" + sha256(ascii(content).encode()).hexdigest()[: length - 1]


def game_id(beginning: object, whole: object) -> str:
    return content_id(beginning, STEM_LENGTH) + content_id(whole, 8)


def is_seat_label(key: str, players: int) -> bool:
    """Such as 1, B, P3 or Player 2. One past the game's seats, such as P17 or J, is somebody's code or initial."""
    match = _SEAT_LABEL.fullmatch(key)
    if not match or (match["letter"] and len(key) == 2 and match["letter"] > "c"):  # Pi and Po are names.
        return False
    return int(match["number"] or ord(match["letter"]) - ord("a") + 1) <= max(3, players)


class NewGames:
    def __init__(self, store: Store, playtest: str | None, default_playtest: str) -> None:
        self.word_filter = word_filter(store)
        self.remarks: list[str] = []
        self.earlier_ids: dict[str, str] = {}
        self._names_here = {player.id: name_key(player.name) for player in roster.people(store)}
        self._playtests = {name_key(name): Playtest(id=key, name=name) for name, key in _DEFAULT_PLAYTESTS.items()}
        self._playtests = {name_key(each.name): each for each in reversed(roster.playtests(store))} | self._playtests
        self._default, self._default_used = default_playtest, False
        self._asked_for = playtest is not None and playtest != default_playtest
        self._chosen = self.playtest_id(default_playtest if playtest is None else playtest)
        self._now, self._today = utc_now(), date.today()
        self._person_ids: dict[str, str] = {}
        self._players: dict[str, tuple[str, str, str, None]] = {}
        self._games: dict[str, tuple[str, str | None, str, datetime, date, date | None]] = {}
        self._ratings: dict[tuple[str, str], dict[str, object]] = {}
        self._logs: dict[str, codec.EncodedLog] = {}
        self._event_frames: list[pl.DataFrame] = []

    def playtest_id(self, name: str) -> str:
        name = roster.checked_name(name, "A playtest's name", roster.MAX_TITLE)
        if name_key(name) not in self._playtests:
            self._playtests[name_key(name)] = Playtest(name=name)
        return self._playtests[name_key(name)].id

    def player_ids(self, game: str, names: Sequence[str]) -> tuple[str, ...]:
        """A seat label is nobody in particular, and so another player in each game."""
        ids = []
        for seat, name in enumerate(names):
            key = name_key(name)
            if is_seat_label(key, len(names)):
                player_id, kind = content_id((game[:STEM_LENGTH], seat), 16), "unnamed"
            else:
                player_id, kind = self._person_id(key), "person"
            if player_id not in self._players:
                self._players[player_id] = player_id, clean_name(name), kind, None
            ids.append(player_id)
        return tuple(ids)

    def _person_id(self, key: str) -> str:
        """It follows from the name, but is never that of a player who has since been renamed or erased."""
        if key not in self._person_ids:
            player_id, holder = content_id(key, 16), 1
            while self._names_here.get(player_id, key) != key:
                holder += 1
                player_id = content_id((key, "holder", holder), 16)
            self._person_ids[key] = player_id
        return self._person_ids[key]

    def add(
        self,
        game: str,
        label: str | None,
        events: Sequence[Event],
        playtest_id: str | None = None,
        day: date | None = None,
    ) -> bool:
        """False, with nothing added, if the file has had this game already."""
        if game in self._games:
            return False
        self._default_used |= playtest_id is None
        started_at = datetime.combine(day, time(12)) if day else self._now
        self._games[game] = game, label, playtest_id or self._chosen, started_at, day or self._today, day
        self._logs[game] = codec.encode_log(events)
        if len(self._logs) >= _GAMES_AT_A_TIME:
            self._pack_events()
        return True

    def rate(self, game: str, player_id: str, marks: dict[str, int | None]) -> None:
        self._ratings.setdefault((game, player_id), {"game_id": game, "player_id": player_id, **marks})

    def _pack_events(self) -> None:
        """A frame takes a fraction of the memory that Python's strings do."""
        games = _frame("games", [(game, self._games[game][3]) for game in self._logs], "id", "started_at")
        self._event_frames.append(event_frame(games, list(self._logs.values())))
        self._logs = {}

    def incoming(self) -> Incoming:
        self._pack_events()
        games = _frame(
            "games", list(self._games.values()), "id", "label", "playtest_id", "started_at", "day", "evening"
        )
        playtests = pl.DataFrame([each.model_dump() for each in self._playtests.values()], COLUMNS["playtests"])
        unset = {name: pl.lit(None, kind) for name, kind in COLUMNS["games"].items() if name not in games.columns}
        tables = {
            "games": games.with_columns(**unset).with_columns(source=pl.lit("imported")).select(*COLUMNS["games"]),
            "events": pl.concat(self._event_frames),
            "players": _frame("players", list(self._players.values()), *COLUMNS["players"]),
            "playtests": playtests.filter(pl.col("id").is_in(games["playtest_id"].implode())),
            "ratings": pl.DataFrame(list(self._ratings.values()), COLUMNS["ratings"]),
        }
        if self._asked_for and (games["playtest_id"] != self._chosen).any():
            self.remarks.append("Scripts that name their own playtest stay in it.")
        default = self._default if self._default_used else None
        return Incoming(tables, True, self.earlier_ids, default, remarks=self.remarks)


def _frame(table: str, rows: Sequence[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    return pl.DataFrame(rows, {name: COLUMNS[table][name] for name in columns}, orient="row")
