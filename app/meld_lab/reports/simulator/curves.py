"""Simulated curves beside those of the people in this database."""

import random
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from meld_lab.reports.questions.rounds_to_match import rounds_to_match as recorded_rounds
from meld_lab.simulation.calibration import bare_prompt, ending_after
from meld_lab.simulation.model import Model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.reader import Reader

SIMULATED, RECORDED, IMPORTED = "Simulated", "Recorded", "Imported (no Seed)"
PAIR_GAMES = 500
LAST_ROUND = 20
_GROUPS = 750


def rounds_to_match(reader: Reader, model: Model) -> pl.DataFrame:
    """Classic Pairs: the share matched by each Round (`time`), with its interval and the `count` of games."""
    curves = [_simulated_rounds(model)]
    for name, venues in ((RECORDED, ("hot_seat", "room", "scripted")), (IMPORTED, ("recorded",))):
        with reader.refiltered(modes=("classic_pair",), venues=venues, house_rules="left_out") as pairs:
            if pairs.count():
                frame = recorded_rounds(pairs)
                curves.append(_named(name, frame.rename({"round": "time", "share_matched": "share"})))
    return pl.concat(curves)


def seconds_to_answer(reader: Reader, model: Model) -> pl.DataFrame:
    """Turns under a Round Timer: the share answered by each second (`time`), with the `count` of turns."""
    counts = reader.frame("simulator/answer_times")
    turns, bridged = counts.select((pl.col("events") + pl.col("censored")).sum(), pl.sum("bridging")).row(0)
    simulated = _simulated_seconds(model, bridged / turns if turns else 0.5)  # Bridging is slower, so the mix matters.
    return pl.concat([simulated, _named(RECORDED, kaplan_meier(counts, unit="unit"))])


@lru_cache(maxsize=4)
def _simulated_rounds(model: Model) -> pl.DataFrame:
    games = simulate("classic_pair", 2, PAIR_GAMES, make_group=groups_of(model), facilitator=ending_after(LAST_ROUND))
    return _curve((len(state.history), state.history[-1].all_matched) for state, _ in games)


def _simulated_seconds(model: Model, bridging: float) -> pl.DataFrame:
    chance, one, two = random.Random(0), bare_prompt(("boat",)), bare_prompt(("boat", "river"))
    players = (player for _ in range(_GROUPS) for player in new_group(model, 4, chance))
    times = (player.answer_ms(two if chance.random() < bridging else one, "water", chance) for player in players)
    return _curve((round(ms / 1000, 1), True) for ms in times)


def _curve(waits: Iterable[tuple[float, bool]]) -> pl.DataFrame:
    counts = pl.DataFrame(list(waits), {"time": float, "events": bool}, orient="row")
    return _named(SIMULATED, kaplan_meier(counts.with_columns(censored=~pl.col("events")).cast({pl.Boolean: pl.Int64})))


def _named(name: str, curve: pl.DataFrame) -> pl.DataFrame:
    named = curve.with_columns(pl.col("time").cast(float), curve=pl.lit(name), count=pl.col("at_risk").max())
    return named.select("curve", "time", "share", "low", "high", "at_risk", "count")
