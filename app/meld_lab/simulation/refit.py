"""Fits the model again, to the games that people have played into this database."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import cycle
from statistics import NormalDist, linear_regression

import msgspec
import polars as pl
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.outcome import pair_matches
from meld_engine.registry import MODES, rules_of
from meld_engine.state import State
from meld_lab.simulation import player
from meld_lab.simulation.calibration import FOCUS_LIMITS, bisect
from meld_lab.simulation.model import Model, shipped_model
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.simulation.what_if.recorded import recorded_games
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.database import Store
from meld_lab.store.reader import Reader

LEAST_PAIRS = 100
LEAST_TURNS = 30
_WORDS_A_TRY = 10_000
_STEPS = 7
_ROUNDS = 20
"""Only so many of a phase count, so that one endless game cannot outweigh all the others."""
_PREFERENCE = "simulator_refit"


class Evidence(msgspec.Struct, frozen=True):
    """Pairs of words of one kind: how many people played and matched, and the simulator's rate in the same games."""

    pairs: int
    matched: int
    shipped_rate: float | None
    refitted_rate: float | None


class Refit(msgspec.Struct, frozen=True):
    model: Model
    day: date
    games: int
    arena_groups: int
    """How many groups played the Arena games among them."""
    opening: Evidence
    bridging: Evidence
    timed_turns: int


def refit(reader: Reader, progress: Callable[[float], object] = lambda done: None) -> Refit:
    """Move each number that the reader's games say enough about, until the simulator plays them as people did."""
    modes = [name for name, rules in MODES.items() if rules.family != "medium"]
    games = [game for game in recorded_games(reader, modes) if game.state.history and _aims_to_match(game.state)]
    states = [game.state for game in games]
    recorded = _pair_counts(states)
    model, turns = _with_answer_times(shipped_model(), reader)
    fitted = [pairs >= LEAST_PAIRS for _, pairs in recorded]
    if not any(fitted) and turns < LEAST_TURNS:
        raise MeldError(
            f"There is too little play to refit to: it takes {LEAST_PAIRS} pairs of words, or {LEAST_TURNS} turns "
            "under a Round Timer. One game of Points with five people is enough to begin with."
        )
    tries = iter(range(1, _STEPS + 3))

    def with_focus(focus: Sequence[float]) -> Model:
        names = ("opening_focus", "bridging_focus")
        return replace(model, **{name: value for name, value, moves in zip(names, focus, fitted, strict=True) if moves})

    def rates(tried: Model) -> list[float | None]:
        counts = _pair_counts(_simulated_like(states, tried))
        progress(next(tries) / (_STEPS + 2))
        return [matched / pairs if pairs else None for matched, pairs in counts]

    before = rates(shipped_model())
    if any(fitted):
        targets = [matched / max(pairs, 1) for matched, pairs in recorded]
        found = bisect(lambda focus: [rate or 0 for rate in rates(with_focus(focus))], targets, FOCUS_LIMITS, _STEPS)
        model = with_focus(found)
    opening, bridging = (
        Evidence(pairs, matched, shipped, refitted)
        for (matched, pairs), shipped, refitted in zip(recorded, before, rates(model), strict=True)
    )
    arena_groups = {game.group_id for game in games if rules_of(game.state).family == "arena"}
    return Refit(model, date.today(), len(games), len(arena_groups), opening, bridging, turns)


def saved_refit(store: Store) -> Refit | None:
    return msgspec.convert(store.preference(_PREFERENCE), Refit | None)


def save_refit(store: Store, fit: Refit | None) -> None:
    """Keep a refit for this database's sweeps; None goes back to the shipped model."""
    store.set_preference(_PREFERENCE, msgspec.to_builtins(fit))


def _aims_to_match(state: State) -> bool:
    return state.setup.settings.get("odd_one_out", "off") == "off"


def _pair_counts(games: Iterable[State]) -> list[tuple[int, int]]:
    """Matched and all pairs, after one reference word and after several. A Round without any counts as neither."""
    rounds = [played for state in games for played in state.history if played.round.opened.attempt <= _ROUNDS]
    shown = [max(map(len, played.round.opened.references.values())) for played in rounds]
    return [
        pair_matches(played for played, words in zip(rounds, shown, strict=True) if min(words, 2) == kind)
        for kind in (1, 2)
    ]


def _simulated_like(games: Sequence[State], model: Model) -> list[State]:
    """Simulated games of the same modes, room sizes and settings, in the same proportions."""
    simulated, words = [], 0
    for seed, recorded in enumerate(cycle(games)):
        if words >= _WORDS_A_TRY and seed >= len(games):
            break
        setup = recorded.setup
        [(state, _)] = simulate(setup.mode, len(setup.players), 1, seed, setup.settings, groups_of(model))
        simulated.append(state)
        words += 1 + sum(len(played.round.turns) for played in state.history)
    return simulated


def _with_answer_times(model: Model, reader: Reader) -> tuple[Model, int]:
    """A log-normal curve through people's answer times, with misses censored; and how many turns it rests on."""
    counts = reader.frame("simulator/answer_times")
    turns = int((counts["events"] + counts["censored"]).sum())
    if turns < LEAST_TURNS:
        return model, turns
    curve = kaplan_meier(counts).filter(pl.col("events") > 0, pl.col("share").is_between(0.05, 0.95))
    if curve.height < 2:
        return model, 0
    # Each step of the curve is taken at its middle, and counts once for each of its turns.
    steps = curve.select("time", "events", middle=1 - (1 - pl.col("share")) * _half_step()).iter_rows()
    points = [
        (NormalDist().inv_cdf(share), math.log(time)) for time, events, share in steps for _ in range(min(events, 200))
    ]
    spread, centre = linear_regression([score for score, _ in points], [time for _, time in points])
    bridging = float(counts["bridging"].sum()) / turns
    slower = math.log(player.BRIDGING_TIME)
    explained = player.PLAYER_PACE_SPREAD**2 + player.GROUP_PACE_SPREAD**2 + slower**2 * bridging * (1 - bridging)
    return replace(
        model,
        seconds=round(math.exp(centre - slower * (bridging - 0.5)), 2),
        seconds_spread=round(math.sqrt(max(spread**2 - explained, 0.01)), 3),
    ), turns


def _half_step() -> pl.Expr:
    events, at_risk = pl.col("events"), pl.col("at_risk")
    return (at_risk - events / 2) / (at_risk - events)
