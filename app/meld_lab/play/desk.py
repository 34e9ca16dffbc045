"""The facilitator's desk: starts games, keeps those in play, and knows what the laptop is showing."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from meld_engine.commands import Start, Venue
from meld_engine.decide import decide
from meld_engine.errors import MeldError
from meld_engine.registry import mode_named
from meld_lab.play.live import Clock, LiveGame
from meld_lab.play.supply import WordSupply
from meld_lab.store import experiments, log, roster
from meld_lab.store.connection import sql
from meld_lab.store.database import Store
from meld_lab.store.tables import Game
from meld_lab.store.word_filter import word_filter

LAPTOP = "laptop"
_FINISHED_KEPT = 40


class Plan(Struct, frozen=True):
    """A game to be played, but for its people."""

    mode: str
    settings: dict[str, object] = {}
    preset: str | None = None
    ai: int = 0
    """How many AI seats follow the people's."""
    hide_reveals: bool = True
    experiment: bool = False
    """Whether the mode's running A/B comparison, if it has one, picks the settings."""


class Showing(Struct, frozen=True):
    kind: Literal["game", "room"]
    name: str
    """The game's id, or the room's code."""


class Desk:
    def __init__(self, store: Store, clock: Clock = time.perf_counter) -> None:
        self.store, self.clock = store, clock
        self.lock = threading.RLock()
        """Held for anything that reads or changes a game or a room."""
        self.announce: Callable[[str], None] = lambda topic: None
        """Tells the screens that watch a topic (LAPTOP, or a room's code) to look again."""
        shown = store.preference("showing")
        self.showing = Showing(*shown) if shown else None
        self._games: dict[str, LiveGame] = {}

    def show(self, showing: Showing | None) -> None:
        with self.lock:
            self.store.set_preference("showing", showing and [showing.kind, showing.name])
            self.showing = showing
        self.announce(LAPTOP)

    def start(
        self,
        plan: Plan,
        people: Sequence[str],
        venue: Venue = "hot_seat",
        follows: LiveGame | None = None,
    ) -> LiveGame:
        if plan.ai and mode_named(plan.mode).family == "medium":
            raise MeldError("The AI does not play cards. Seat people only, or choose another mode.")
        row = Game(playtest_id=roster.current_playtest(self.store).id, preset=plan.preset)
        settings = plan.settings
        if plan.experiment and (experiment := experiments.active_experiment(self.store, plan.mode)):
            row.experiment_id, row.arm = experiment.id, experiments.next_arm(self.store, experiment, people)
            row.preset = experiment.name_a if row.arm == "a" else experiment.name_b
            settings = experiment.settings_a if row.arm == "a" else experiment.settings_b
        players = (*people, *(player.id for player in roster.ai_players(self.store, plan.ai)))
        ai = tuple(range(len(people), len(players)))
        start = Start(plan.mode, players, settings, venue, ai, plan.hide_reveals)
        if follows:
            same = set(follows.state.setup.players) == set(players)
            start = replace(start, follows=follows.row.id, follows_as="rematch" if same else "next_players")
        supply = WordSupply(word_filter=word_filter(self.store))
        events = decide(None, start, supply)
        with self.lock:
            log.begin_game(self.store, row, events)
            return self._keep(LiveGame(self.store, row, events, supply, self.clock))

    def game(self, game_id: str) -> LiveGame:
        with self.lock:
            if game_id in self._games:
                return self._games[game_id]
            row = log.find_game(self.store, game_id)
            if row.laptop != self.store.laptop:
                raise MeldError("That game was played on another laptop, and can only go on there.")
            events = [logged.event for logged in log.read_log(self.store, row.key)]
            game = LiveGame(self.store, row, events, WordSupply(word_filter=word_filter(self.store)), self.clock)
            game.recover()
            return self._keep(game)

    def refresh(self) -> None:
        """Take up names and filter words that have changed while games were in play."""
        with self.lock:
            for game in self._games.values():
                game.names = roster.names_of(self.store, game.state.setup.players)
                game.supply.filter = word_filter(self.store)

    def set_aside(self) -> list[tuple[str, str, list[str]]]:
        """The one-keyboard games that can go on, newest first: id, mode and players."""
        with self.store.cursor() as cursor:
            rows = cursor.execute(sql("play/set_aside"), {"laptop": self.store.laptop}).fetchall()
        return [(game_id, mode, roster.names_of(self.store, players)) for game_id, mode, players in rows]

    def next_players(self, game: LiveGame) -> list[str]:
        """For the game's seats: those on the roster who have waited longest for a game."""
        playtest = roster.current_playtest(self.store).id
        with self.store.cursor() as cursor:
            latest = dict(cursor.execute(sql("play/latest_games"), {"playtest": playtest}).fetchall())
        waiting = sorted(roster.roster(self.store, playtest), key=lambda player: latest.get(player.id, 0))
        return [player.id for player in waiting[: len(people_of(game))]]

    def _keep(self, game: LiveGame) -> LiveGame:
        finished = [game_id for game_id, kept in self._games.items() if kept.state.result]
        for game_id in finished[:-_FINISHED_KEPT]:
            del self._games[game_id]
        self._games[game.row.id] = game
        return game


def people_of(game: LiveGame) -> list[str]:
    setup = game.state.setup
    return [player for seat, player in enumerate(setup.players) if seat not in setup.ai]


def plan_of(game: LiveGame) -> Plan:
    """The plan for another game like this one."""
    setup, row = game.state.setup, game.row
    return Plan(
        setup.mode, dict(setup.settings), row.preset, len(setup.ai), setup.hide_reveals, bool(row.experiment_id)
    )
