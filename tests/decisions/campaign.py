"""Scores the board against what is true of the friends, with a look after every game."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from meld_engine.registry import MODES
from meld_lab.decisions.board import board_from, records_of
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.verdicts import NOTICEABLE
from meld_lab.store.reader import Filters, Reader
from tests.decisions.truth import Truth

_REPLACE, _BONUS = ({"odd_one_out": kind} for kind in ("replace", "bonus"))
PROGRAMME = [
    [("classic_pair", {}), ("triangles", {}), ("points", {}), ("elimination", {}), ("duos", {}), *games]
    for games in (
        [("points", _REPLACE), ("points", _BONUS), ("points", {"ending": "target", "target": 20})],
        [("points", _BONUS), ("points", _REPLACE), ("elimination", {"final": "shared"})],
        [("points", _REPLACE), ("points", _BONUS), ("duos", {"ending": "target"})],
    )
]
"""Three evenings of eight games, as a designer might play them without a plan."""
SCORED = [card.name for card in CARDS if card.section == "questions" and not card.listed]
"""The written rules' own questions."""


class Score(NamedTuple):
    safe: set[str]
    """After the last game."""
    ever_safe: set[str]
    off: set[str]
    """At some look, safe to ship with a value that truly loses over half a unit."""
    off_at_the_end: set[str]
    covered: dict[str, bool]
    """For each card with games: whether its last range holds the truth."""
    loss: dict[str, float]
    """What the last best guess truly loses."""
    right_to_change: dict[str, bool]
    """Whether the last best guess is a change just where the written rule is truly not the best."""


def true_values(finding, found, truth, games):
    """The card's measure under each value, or None where the friends have no truth for it. `games` are those so far."""
    card, size = finding.card, finding.main.players
    name, mode = card.name, card.modes[0] if card.modes else None

    def shipping(other, players):
        other = found.finding(other)
        return other.value_for(players) if other.settled else other.card.written

    if name == "round_timer":
        return {value: truth.timeouts(value) for value in card.values}
    if name.endswith("_target"):
        return {value: truth.minutes_to(mode, size, value) for value in card.values}
    if card.setting == "game_minutes":
        return {value: truth.matches(mode, size, value) for value in card.values}
    if name == "quota":
        return {value: truth.stages(size, min(value, size - 2))[0] for value in card.values}
    if card.setting == "round_cap":
        return {(0, rescue): truth.unmatched(MODES[mode].players[0], rescue) for rescue in (0, 10)}
    if name == "stalemate_cap":
        lengths = []
        for kind, players, quota, contests in (
            games.filter(pl.col("contests") > 0).select("mode", "players", "quota", "contests").rows()
        ):
            own = truth.stages(players, quota)[1] if quota else truth.sudden_deaths(kind)
            lengths += [[(own > cap).mean() for cap in card.values]] * contests
        return dict(zip(card.values, np.mean(lengths, axis=0), strict=True))
    if name == "lone_points":
        kind = shipping("odd_one_out", 0)
        played = games.filter(odd_one_out=kind)["players"]
        ties = {
            (n, each): truth.ties(n, shipping("game_length", n), kind, each == "group")
            for n in set(played)
            for each in card.options
        }
        return {each: np.mean([ties[n, each] for n in played]) for each in card.options}
    if name == "buzzer":
        lengths = {"points": "game_length", "duos": "duos_length"}
        plain = games.filter(pl.col("mode").is_in(list(lengths)), pl.col("players") > 2, odd_one_out="off")
        sizes = Counter(plain.select("mode", "players").rows())
        shares = [truth.buzzer(kind, n, shipping(lengths[kind], n)) for kind, n in sizes]
        return {card.written: np.average(shares, weights=list(sizes.values()))}
    question = card.measure.label.split()[0].lower()
    options = [card.written, *(each.value for each in finding.main.readings)]
    if name == "duos_structure":
        return {each: truth.mark(question, card.option(each).mode or "duos", {}) for each in options}
    if name == "ai_seats":
        return {each: truth.mark(question, "points", {"ai": each == "ai"}) for each in options}
    return (
        {each: truth.mark(question, "points" if name != "final" else mode, card.settings(each)) for each in options}
        if card.rated
        else None
    )


def true_loss(finding, values, value):
    """Beside the best value. A limit's cost is left out, so one that misses its aim loses in full."""
    losses = finding.card.losses(finding.aim, {value: np.array([each]) for value, each in values.items()})
    return float(losses[value][0] - min(each[0] for each in losses.values()))


def covers(finding, values):
    reading = finding.reading
    true = values[finding.card.written] - values[reading.value] if finding.card.rated else values[reading.value]
    return bool(reading.low - 1e-4 <= true <= reading.high + 1e-4)


def score(store, friends, every=1):
    """Of the stored games, in the order in which they were stored. It looks after `every` games, and after the last."""
    truth, ever, off = Truth(friends), set(), set()
    with Reader.of(store, Filters()) as reader, records_of(reader) as records:
        contests = records.sample.frame("decisions/stalemate_cap").select(
            "game_key", contests=pl.col("lasted").list.len()
        )
        games = records.sample.games.filter(
            ~pl.col("has_ai"), ~pl.col("proposal"), pl.col("house_rules").list.len() == 0
        )
        games = games.join(contests, "game_key", "left").with_columns(
            quota=pl.col("settings").str.json_path_match("$.quota").cast(int),
            odd_one_out=pl.col("settings").str.json_path_match("$.odd_one_out").fill_null("off"),
        )
        keys = records.sample.games["game_key"].sort().to_list()
        for last in dict.fromkeys([*keys[every - 1 :: every], keys[-1]]):
            so_far = pl.col("game_key") <= last
            found = board_from(replace(records, sample=records.sample.where(so_far)))
            assert not [each.fault for each in found.findings if each.fault]
            wanted = [each for each in found.findings if each.card.name in SCORED and each.basis.games]
            wanted = [each for each in wanted if each.settled or last == keys[-1]]
            known = [
                (each, values) for each in wanted if (values := true_values(each, found, truth, games.filter(so_far)))
            ]
            loss = {each.card.name: true_loss(each, values, each.main.value) for each, values in known}
            safe = {each.card.name for each in wanted if each.settled}
            now_off = {name for name in safe if loss.get(name, 0) > NOTICEABLE}
            ever, off = ever | safe, off | now_off
    covered = {each.card.name: covers(each, values) for each, values in known}
    right = {
        each.card.name: (each.main.value != each.card.written) == (true_loss(each, values, each.card.written) > 0)
        for each, values in known
    }
    return Score(safe, ever, off, now_off, covered, loss, right)
