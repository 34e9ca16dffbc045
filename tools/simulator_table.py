"""Plays the games behind simulation/predictions.json and simulation/rounds.npz."""

import random
from collections.abc import Sequence
from datetime import date
from statistics import fmean

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from meld_engine.commands import End, Start
from meld_engine.registry import MODES
from meld_engine.state import State
from meld_lab.simulation.driver import Facilitator, play_game
from meld_lab.simulation.model import Model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.predictions import FOCUSES, MATCHING, MINUTES, PredictionTable, focus_for
from tools import simulator_fit

GAMES = 160
"""For each mode, room size and kind of player: a mean is then within about 3%."""


def played(
    model: Model, mode: str, players: int, games: int, stop: Facilitator | None = None, **settings: object
) -> list[State]:
    """Each game has new players, which gives a closer mean than four games a group."""
    start = Start(mode, tuple(map(str, range(players))), settings, "simulated")
    chances = (random.Random(f"table {number}") for number in range(games))
    return [play_game(start, new_group(model, players, each), each, date(2026, 1, 1), stop).state for each in chances]


def make_rounds(model: Model, table: PredictionTable) -> dict[str, NDArray[np.uint8]]:
    """Who played whose word, by level of matching, table, Round and seat. Rooms of four or more are parts of ten."""

    def words(model: Model, players: int, games: int, rounds: int, **settings: object) -> list[list[list[int]]]:
        endless = {"ending": "target", "target": 100, "group_score": "flat", "round_seconds": 120}
        found = played(model, "points", players, games, simulator_fit.ending_after(rounds), **endless, **settings)
        return [[_first_on_each_word(each.reveal.groups, players) for each in game.history] for game in found]

    levels = [_matching(model, table.pair_rates, matching) for matching in MATCHING]
    rounds = {str(size): np.array([words(each, size, 100, 60) for each in levels], np.uint8) for size in (2, 3, 10)}
    return rounds | {"alone": np.array(words(model, 10, 40, 60, odd_one_out="replace"), np.uint8)}


def _first_on_each_word(groups: Sequence[Sequence[int]], players: int) -> list[int]:
    return [next((group[0] for group in groups if seat in group), seat) for seat in range(players)]


def _matching(model: Model, rates: dict[str, list[float]], times: float) -> Model:
    """Players who match so many times as often."""
    usual = {kind: float(np.interp(getattr(model, f"{kind}_focus"), FOCUSES, rates[kind])) for kind in rates}
    return replace(model, **{f"{kind}_focus": focus_for(rates[kind], times * usual[kind]) for kind in rates})


def make_table(model: Model) -> PredictionTable:
    tried = [replace(model, opening_focus=focus, bridging_focus=focus) for focus in FOCUSES]
    rates = {
        "opening": [simulator_fit.pair_rate(played(each, "points", 6, GAMES, game_minutes=3)) for each in tried],
        "bridging": [_bridging_rate(each) for each in tried],
    }
    figures: dict[str, list[list[float]]] = {}
    for matching in MATCHING:
        for key, values in _figures(_matching(model, rates, matching)).items():
            figures.setdefault(key, []).append([float(f"{value:.3g}") for value in values])
    return PredictionTable({kind: [round(rate, 4) for rate in found] for kind, found in rates.items()}, figures)


def _bridging_rate(model: Model) -> float:
    """In Rounds 2 to 8 of Classic Pairs."""
    games = played(model, "classic_pair", 2, 10 * GAMES, simulator_fit.ending_after(8))
    return fmean(each.all_matched for state in games for each in state.history[1:])


def _figures(model: Model) -> dict[str, list[float]]:
    figures = {}
    for mode in ("points", "duos"):
        for size in MODES[mode].players:
            games = played(model, mode, size, GAMES * (2 if size < 5 else 1), game_minutes=MINUTES[-1])
            figures[f"top_score/{mode}/{size}"] = [fmean(_top(game, at) for game in games) for at in MINUTES]
    stages: list[int] = []
    for size in MODES["elimination"].players[1:]:
        by_quota = [played(model, "elimination", size, GAMES, _at_the_final, quota=quota) for quota in (1, 2, 3)]
        figures[f"minutes/elimination/{size}"] = [
            fmean(game.history[-1].end_ms for game in games) / 60_000 for games in by_quota
        ]
        for game in played(model, "elimination", size, GAMES, _at_the_final, stalemate_cap=30):
            stages += {each.round.opened.phase_number: each.round.opened.attempt for each in game.history}.values()
    figures["survival/elimination"] = _survival(stages, 29)
    for mode, size in (("classic_pair", 2), ("triangles", 3)):
        games = played(model, mode, size, 4 * GAMES, simulator_fit.ending_after(31))
        figures[f"survival/{mode}"] = _survival([len(game.history) for game in games], 30)
    return figures


def _top(game: State, minutes: int) -> int:
    early = [each.reveal.points for each in game.history if each.end_ms < minutes * 60_000]
    return max(sum(points.get(side, 0) for points in early) for side in range(len(game.scores)))


def _at_the_final(state: State) -> End | None:
    return End() if state.phase.kind == "final" else None


def _survival(lengths: Sequence[int], most: int) -> list[float]:
    return [fmean(length > rounds for length in lengths) for rounds in range(1, most + 1)]
