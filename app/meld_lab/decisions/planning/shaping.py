"""Gives a trial its size, its length and its tables."""

import math
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import USUAL_ROOM_SIZE, checked_settings, defaults_of, mode_named
from meld_engine.settings import Settings
from meld_engine.wording import listed
from meld_lab.decisions.planning.games import FULL_TABLE, MAX_TABLES, PlannedGame, off_default, timed
from meld_lab.decisions.planning.questions import Briefing, Trial
from meld_lab.decisions.planning.seating import even_shares, sizes_for
from meld_lab.play.venues import LiveVenue
from meld_lab.simulation.table_time import clock_minutes, top_score, usual_seconds

SHORTEST = 3
"""Minutes on the game clock."""
_LONGEST = 17
"""Minutes at the table. A game that takes longer gets fewer players, unless a size is named or there is a crowd."""
_LENGTHS = (SHORTEST, 5, 8, 10)
_WARM_UP_ROUNDS = 10
_TARGET_MARGIN = 1.15
"""A Target just at the leader's usual score is reached a little early."""
_NAMED = 3
"""A reason names so many of the questions that a game measures."""
_CLASSIC = {2: "classic_pair", 3: "triangles"}


class Shape(NamedTuple):
    size: int
    length: int | None
    """Minutes on the game clock, for a mode with an Ending. None is as it would ship."""


class Shaper:
    def __init__(self, briefing: Briefing, venue: LiveVenue, room_size: int | None) -> None:
        self.briefing, self.venue, self.room_size = briefing, venue, room_size
        self.shapes, self.tables, self._built = cache(self._shapes), cache(self._tables), cache(self._build)

    def _shapes(self, trials: tuple[Trial, ...], people: int) -> list[Shape]:
        """Those that suit all the trials, with the best first: the named size, or else as many as can sit together."""
        sizes = [n for n in range(people, 1, -1) if all(n in sizes_for(each.mode, each.ai) for each in trials)]
        tables = max(round(people / USUAL_ROOM_SIZE), 1) if self.venue == "room" else 1
        wanted = self.room_size or people // tables
        sizes.sort(key=lambda size: (size > wanted, abs(size - wanted)))
        usual = SHORTEST if self.venue == "hot_seat" else None
        has_length = mode_named(trials[0].mode).sudden_death and not trials[0].arm
        lengths = dict.fromkeys([usual, *_LENGTHS] if has_length else [None])
        shapes = [Shape(size, length) for size in sizes for length in lengths]
        found = {shape: [self._game(each, shape, people) for each in trials] for shape in shapes}
        minutes = {shape: max(game.minutes for game in games if game) for shape, games in found.items() if all(games)}
        if self.room_size or people > FULL_TABLE:
            return list(minutes)
        return sorted(minutes, key=lambda shape: minutes[shape] > _LONGEST)

    def _tables(self, trial: Trial, shape: Shape, people: int, taken: int = 0) -> tuple[PlannedGame, ...]:
        """On phones there are as many as the people fill, besides those `taken`, and any others play Classic."""
        sizes = [shape.size]
        if self.venue == "room":
            sizes *= min(people // shape.size, MAX_TABLES - taken)
            if not self.room_size:
                allowed = sizes_for(trial.mode, trial.ai)
                sizes = [max(n for n in allowed if n <= share) for share in even_shares(people, len(sizes))]
        games = [game for size in sizes if (game := self._game(trial, shape._replace(size=size), people))]
        if self.venue == "room":
            rest, why = people - sum(game.people for game in games), "For those whom the other tables have no seat for."
            games += [replace(each, why=why, warm_up=False) for each in self.warm_ups(rest)]
        return tuple(games[: MAX_TABLES - taken])

    def warm_ups(self, people: int, most: int = MAX_TABLES) -> list[PlannedGame]:
        """Short games of Classic: pairs, and Triangles for an odd number or where there would be too many games."""
        if people < 2:
            return []
        games = []
        for size in even_shares(min(people, 3 * most), min(people // 2, most)):
            why = "A warm-up: newcomers learn the game on Classic."
            game = PlannedGame(_CLASSIC[size], {"round_cap": _WARM_UP_ROUNDS}, size, why=why, warm_up=True)
            games.append(timed(game, self.venue, self.briefing.pace))
        return games[::-1]

    def _game(self, trial: Trial, shape: Shape, people: int) -> PlannedGame | None:
        """None if it would be a poor game. An Arena game takes four, unless they are fewer or fewer are asked for."""
        too_few = mode_named(trial.mode).timed and shape.size < min(people, self.room_size or people, 4)
        return None if too_few else self._built(trial, shape)

    def _build(self, trial: Trial, shape: Shape) -> PlannedGame | None:
        mode, players, briefing = trial.mode, shape.size + trial.ai, self.briefing
        if trial.arm:
            values = defaults_of(mode) | trial.settings
        else:
            chosen = briefing.defaults.get(mode, {}).get(players, {}) | trial.settings
            values = defaults_of(mode) | chosen
            values |= self._length(mode, players, values, shape.length, "target" in chosen)
        try:
            checked_settings(mode, players, values)
        except MeldError:
            return None
        if trial.label and mode_named(mode).warning(players, values):
            return None
        game = PlannedGame(mode, off_default(mode, values), shape.size, trial.ai, rated=True, arm=trial.arm)
        asked = [each for each in briefing.questions if each.stake and each.can_be_asked(self.venue)]
        measured = [each for each in asked if each.is_measured_by(game)]
        measured.sort(key=lambda each: -each.stake)
        why = [f"Tries {trial.label}."] if trial.label else []
        why += [f"Measures {listed([each.name for each in measured[:_NAMED]])}."] if measured else []
        game = replace(
            game,
            why=" ".join([*(why or ["For variety."]), game.advice]).strip(),
            cards=tuple(each.card for each in measured),
        )
        return timed(game, self.venue, briefing.pace)

    def _length(self, mode: str, players: int, values: Settings, minutes: int | None, has_target: bool) -> Settings:
        """The settings that make a game last so long, and never less than SHORTEST."""
        rules, pace = mode_named(mode), self.briefing.pace
        if rules.eliminates:
            quota = int(values["quota"] or 1)
            while quota > 1 and usual_seconds(mode, players, values | {"quota": quota}, "room", pace) < 60 * SHORTEST:
                quota -= 1
            return {"quota": quota}
        if not rules.sudden_death:
            return {}
        if minutes is None:
            if (has_target or values["ending"] == "timer") and clock_minutes(mode, players, values, pace) >= SHORTEST:
                return {}
            minutes = max(int(values["game_minutes"] or 0), SHORTEST)
        # A Timer and a Target take equally long, so that comparing Endings is not comparing lengths.
        low, high = next(each.limits for each in rules.settings if each.name == "target" and each.limits)
        target = math.ceil(top_score(mode, players, _TARGET_MARGIN * minutes, pace))
        return {"game_minutes": minutes, "target": min(max(target, low), high)}
