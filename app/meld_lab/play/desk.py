"""The facilitator's desk: starts games, keeps those in play, and knows what the laptop is showing."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from meld_engine.commands import Open, Start, Venue
from meld_engine.decide import decide
from meld_engine.errors import MeldError
from meld_engine.events import GameStarted
from meld_engine.evolve import replay
from meld_engine.registry import checked_settings, mode_named
from meld_engine.rules import Rules
from meld_engine.steps import next_step
from meld_lab.play.clock import PlayClock
from meld_lab.play.live import LiveGame
from meld_lab.play.presence import AWAY_SECONDS, Presence
from meld_lab.play.supply import WordSupply, recorded_lists
from meld_lab.store import experiments, log, presets, roster
from meld_lab.store.connection import sql
from meld_lab.store.database import Store
from meld_lab.store.decisions import decided_defaults
from meld_lab.store.evenings import tonight
from meld_lab.store.masking import as_stored
from meld_lab.store.queries import with_views
from meld_lab.store.state import StateKey
from meld_lab.store.tables import Game
from meld_lab.store.word_filter import word_filter
from meld_lab.store.word_lists import own_words

LAPTOP, EVERYONE = "laptop", "everyone"
_FINISHED_KEPT = 40


class GameSetup(Struct, frozen=True):
    """Everything that is chosen before a game, except who plays."""

    mode: str
    settings: dict[str, object] = {}
    """Any that are left out take their decided default for the room's size."""
    preset_tag: str | None = None
    """Of the preset that the settings came from. Its title may hold a name, so rooms are stored without it."""
    ai: int = 0
    """How many AI seats follow the people's."""
    hide_reveals: bool = True
    experiment: bool = False
    """Whether the mode's running A/B comparison, if it has one, picks the settings."""
    arm: experiments.Assignment | None = None
    """For a planned game of a comparison, whose settings these are."""

    @property
    def rules(self) -> Rules:
        return mode_named(self.mode)

    @property
    def seats(self) -> int:
        """The most people that can play."""
        return self.rules.players[-1] - self.ai

    @property
    def has_teams(self) -> bool:
        return self.rules.teams or self.settings.get("twist") == "fixed_partners"

    def reseated(self, before: Sequence[str], present: Sequence[str]) -> list[str]:
        """Seats for a rematch: the last game's players keep their order and teams, and newcomers follow them."""
        size = 2 if self.has_teams else 1
        sides = [before[seat : seat + size] for seat in range(0, len(before), size)]
        whole = [player for side in sides if len(side) == size and set(side) <= set(present) for player in side]
        players = [player for player in dict.fromkeys([*whole, *before, *present]) if player in present][: self.seats]
        return players[:-1] if (len(players) + self.ai) % size else players


class Showing(Struct, frozen=True, array_like=True):
    kind: Literal["game", "room"]
    name: str
    """The game's id, or the room's code."""


_SHOWING = StateKey[Showing | None]("showing", Showing | None, None, analysed=False)


class Desk:
    def __init__(self, store: Store, clock: PlayClock | None = None) -> None:
        self.store, self.clock = store, clock or PlayClock()
        self.lock = threading.RLock()
        """Held for anything that reads or changes a game or a room."""
        self.announce: Callable[[str], None] = lambda topic: None
        """Tells the screens that watch a topic (LAPTOP, a room's code, or EVERYONE) to look again."""
        self.presence = Presence(self.clock)
        self.practice: LiveGame | None = None
        """Takes the place of the game or room that the laptop is showing."""
        self._games: dict[str, LiveGame] = {}
        self.showing = store.get(_SHOWING)
        if self.showing and self.showing.kind == "game" and not self.reopen(self.showing.name):
            self.showing = None

    def show(self, showing: Showing | None) -> None:
        with self.lock:
            if showing and showing.kind == "game" and not self.reopen(showing.name):
                showing = None
            self.store.put(_SHOWING, showing)
            if showing != self.showing and (hidden := self.shown_game()):
                hidden.stop_clocks("gap", self.clock())
            self.showing, self.practice = showing, None
        self.announce(LAPTOP)

    def shown_game(self) -> LiveGame | None:
        """The one-keyboard game on the laptop."""
        if self.showing is None or self.showing.kind != "game":
            return None
        return self.practice or self.game(self.showing.name)

    def tick_clock(self) -> None:
        """Let the clock run on. After a gap, every game's clocks are stopped where it began. Hold the lock."""
        if (gap := self.clock.tick()) is not None:
            for game in self.games():
                game.stop_clocks("gap", gap)

    def tick(self, read_until: float | None = None) -> None:
        """Store the pauses that are due, and end a practice Round that is over. Hold the lock."""
        shown = self.shown_game()
        before = shown and (shown.logged, shown.write_error)
        if shown and self.presence.silence(LAPTOP) > AWAY_SECONDS:  # The Play page is closed, or another is open.
            shown.stop_clocks("gap", self.presence.last_heard(LAPTOP))
        for game in self.games():
            game.store_stop(read_until)
        if shown and _practice_is_over(shown):
            self.practice = None
        if shown and ((shown.logged, shown.write_error) != before or shown is not self.shown_game()):
            self.announce(LAPTOP)

    def start(
        self, setup: GameSetup, people: Sequence[str], venue: Venue = "hot_seat", follows: LiveGame | None = None
    ) -> LiveGame:
        row = Game(playtest_id=roster.current_playtest(self.store).id)
        row.preset = setup.preset_tag and presets.tagged(self.store, setup.mode, setup.preset_tag, setup.settings)
        experiment = experiments.active_experiment(self.store, setup.mode) if setup.experiment or setup.arm else None
        if experiment and (setup.arm is None or setup.arm.experiment_id == experiment.id):
            row.experiment_id = experiment.id
            row.arm = setup.arm.arm if setup.arm else experiments.next_arm(self.store, experiment, people)
            row.preset = experiment.name_a if row.arm == "a" else experiment.name_b
            setup = replace(setup, settings=experiment.settings_a if row.arm == "a" else experiment.settings_b)
        start = self._start_command(setup, people, venue)
        if follows:
            same = set(follows.state.setup.players) == set(start.players)
            start = replace(start, follows=follows.row.id, follows_as="rematch" if same else "next_players")
        if start.settings.get("seed_order", "random") != "random" and (seen := self._seeds_seen(people)):
            start = replace(start, lists={**start.lists, "played": seen})
        supply = WordSupply(None, word_filter(self.store), start.lists, start.settings)
        events = decide(None, start, supply)
        with self.lock:
            log.begin_game(self.store, row, events)
            return self._keep(LiveGame(self.store, row, events, supply, self.clock))

    def _seeds_seen(self, people: Sequence[str]) -> tuple[str, ...]:
        asked = {"evening": tonight(self.store, self.clock.wall()), "people": roster.person_ids(self.store, people)}
        return tuple(seed for (seed,) in self.store.fetch(with_views(sql("play/seeds_seen")), asked))

    def settings_for(self, setup: GameSetup, people: int) -> dict[str, object]:
        settings = {**decided_defaults(self.store, setup.mode, people + setup.ai), **setup.settings}
        if isinstance(theme := settings.get("theme"), str):
            settings["theme"] = self.store.erased_themes.get(theme) or as_stored(self.store, theme)
        return settings

    def _start_command(self, setup: GameSetup, people: Sequence[str], venue: Venue) -> Start:
        if setup.ai and setup.rules.cards:
            raise MeldError("The AI does not play cards. Seat people only, or choose another mode.")
        if setup.ai and venue == "slips":
            raise MeldError("The AI writes no slips. Seat people only, or play on one keyboard.")
        players = (*people, *(player.id for player in roster.ai_players(self.store, setup.ai)))
        ai = tuple(range(len(people), len(players)))
        settings = checked_settings(setup.mode, len(players), self.settings_for(setup, len(people)))
        lists = own_words(self.store).for_game(settings, len(players))
        return Start(setup.mode, players, dict(settings), venue, ai, setup.hide_reveals, lists=lists)

    def practise(self, game: LiveGame) -> None:
        """Play a practice Round of the one-keyboard game on the laptop."""
        practice = self.start_practice(setup_of(game), people_of(game), game.state.setup.venue)
        if (step := next_step(practice.state)) and step.kind == "open":
            practice.do(Open(step.lane))
        practice.begun = True  # Its players have just read the introduction.

    def start_practice(self, setup: GameSetup, people: Sequence[str], venue: Venue) -> LiveGame:
        start = self._start_command(replace(setup, hide_reveals=False), people, venue)
        supply = _PracticeSupply(None, word_filter(self.store), start.lists)
        events = decide(None, start, supply)
        row = Game(playtest_id=roster.current_playtest(self.store).id)
        self.practice = LiveGame(self.store, row, events, supply, self.clock, practice=True)
        return self.practice

    def games(self) -> list[LiveGame]:
        return [*self._games.values(), *filter(None, [self.practice])]

    def game(self, game_id: str) -> LiveGame:
        """If it has to be read from the store, its clocks are stopped."""
        with self.lock:
            if game_id in self._games:
                return self._games[game_id]
            row = log.find_game(self.store, game_id)
            if row.laptop != self.store.laptop:
                raise MeldError("That game was played on another laptop, and can only go on there.")
            events = log.read_log(self.store, row.key)
            settings = cast(GameStarted, events[0]).settings
            supply = WordSupply(None, word_filter(self.store), recorded_lists(events), settings)
            game = LiveGame(self.store, row, events, supply, self.clock)
            game.stop_clocks("restart", game.since)
            return self._keep(game)

    def reopen(self, game_id: str) -> LiveGame | None:
        """Get a stored game ready to go on: turns that a restart cut off are offered again. None if it is gone."""
        try:
            game = self.game(game_id)
        except MeldError:
            return None
        game.store_stop()
        with suppress(MeldError):
            game.do()  # Any AI seat that it still waits for answers.
        return game

    def refresh(self) -> None:
        """Take up names and filter words that have changed while games were in play."""
        with self.lock:
            games = self.games()
            names = roster.names_by_id(self.store, {player for game in games for player in game.state.setup.players})
            words = word_filter(self.store)
            for game in games:
                game.names, game.supply.filter = [names[player] for player in game.state.setup.players], words
        self.announce(EVERYONE)

    def set_aside(self) -> list[tuple[str, str, list[str]]]:
        """The one-keyboard games that can go on, newest first: id, mode and players."""
        rows = self.store.fetch(sql("play/set_aside"), {"laptop": self.store.laptop})
        return [(game_id, mode, roster.names_of(self.store, players)) for game_id, mode, players in rows]

    def rematch_players(self, game: LiveGame) -> list[str]:
        """The game's people who have not left; nobody, if they are too few to play."""
        setup, people = setup_of(game), people_of(game)
        players = setup.reseated(people, [player for player in people if player not in leavers_of(game)])
        return players if players and len(players) + setup.ai in game.rules.players else []

    def next_players(self, game: LiveGame) -> list[str]:
        """For the game's seats: the people on the roster who have waited longest; nobody, if no one else waits."""
        playtest, seats = roster.current_playtest(self.store).id, len(people_of(game))
        latest = dict(self.store.fetch(with_views(sql("play/latest_games")), {"playtest": playtest}))
        gone = [*roster.person_ids(self.store, leavers_of(game)), *self.gone_home()]
        present = [person.id for person in roster.roster(self.store, playtest) if person.id not in gone]
        players = sorted(present, key=lambda person: latest.get(person, 0))[:seats]
        return (
            players if len(players) == seats and {*players} != {*roster.person_ids(self.store, people_of(game))} else []
        )

    def gone_home(self) -> dict[str, str]:
        """The people who have left a game this evening and not played since, each with that game's id."""
        store, playtest = self.store, roster.current_playtest_id(self.store)
        evening = tonight(store, self.clock.wall())

        def find() -> dict[str, str]:
            games = store.fetch(
                sql("play/games_left"), {"playtest": playtest, "evening": evening, "laptop": store.laptop}
            )
            latest = dict(store.fetch(with_views(sql("play/latest_games")), {"playtest": playtest})) if games else {}
            gone: dict[str, str] = {}
            for key, game_id in games:
                state = replay(log.read_log(store, key))
                leavers = roster.person_ids(store, [state.setup.players[seat] for seat in state.left])
                gone |= {person: game_id for person in leavers if latest.get(person) == key}
            return gone

        found: dict[str, str] = store.once_a_revision(("gone home", playtest, evening), find)
        return found

    def _keep(self, game: LiveGame) -> LiveGame:
        finished = [game_id for game_id, kept in self._games.items() if kept.state.result]
        for game_id in finished[:-_FINISHED_KEPT]:
            del self._games[game_id]
        self._games[game.row.id] = game
        return game


class _PracticeSupply(WordSupply):
    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        """None of the designer's own, which are few, and which practice must not give away."""
        own = {*self.lists.get("seeds", ()), *self.lists.get("theme", ())}
        return (seed for seed in super().seeds(theme) if seed[0] not in own)

    def today(self) -> str:
        """Another day, so that practice never gives today's Daily Seed away."""
        return "2000-01-01"


def _practice_is_over(game: LiveGame) -> bool:
    """On one keyboard: once every lane has had its Round, and the laptop has moved on from the last Reveal."""
    moved_on = game.broken_off or game.bookmark == "moved on" or not game.closed
    return moved_on and all(map(game.practised, range(len(game.state.lanes))))


def people_of(game: LiveGame) -> list[str]:
    setup = game.state.setup
    return [player for seat, player in enumerate(setup.players) if seat not in setup.ai]


def leavers_of(game: LiveGame) -> list[str]:
    return [game.state.setup.players[seat] for seat in game.state.left]


def setup_of(game: LiveGame) -> GameSetup:
    """For another game like this one."""
    setup, row = game.state.setup, game.row
    return GameSetup(
        setup.mode,
        dict(setup.settings),
        presets.tag_of(row.preset),
        len(setup.ai),
        setup.hide_reveals,
        bool(row.experiment_id),
    )
