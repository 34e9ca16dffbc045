"""Playtests with a known truth, and differences planted between groups and between players.

They are observations as the cards' SQL gives them, and go through the functions that the board and the A/B page call.
`python -m tests.decisions.planted` prints the figures in docs/decisions.md.
"""

import math
from statistics import NormalDist

import numpy as np
import polars as pl

from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.comparison import MEASURES, gaps
from meld_lab.decisions.evidence import weigh
from meld_lab.decisions.verdicts import judge_default

CARD = {card.name: card for card in CARDS}
ROOM = 6
_PHI = NormalDist().cdf
# The standard deviations of the logarithm of an answer time: between groups, between players, and from turn to turn.
_GROUP, _PLAYER, _TURN = 0.15, 0.25, 0.5
_SECONDS_SD = math.hypot(_GROUP, _PLAYER, _TURN)


class Playtest:
    """Groups of six that play one to four games each, unless `games` says how many."""

    def __init__(self, seed, groups, games=None):
        self.chance, self.groups = np.random.default_rng(seed), groups
        played = self.chance.integers(1, 5, groups) if games is None else np.full(groups, games)
        self.group = np.repeat(np.arange(groups), played)
        self.games = len(self.group)
        self.person = (self.group[:, None] * ROOM + np.arange(ROOM)).ravel()
        self.game_of_seat = np.repeat(np.arange(self.games), ROOM)

    def by_game(self, group_sd, game_sd=0):
        return self.chance.normal(0, group_sd, self.groups)[self.group] + self.chance.normal(0, game_sd, self.games)

    def by_seat(self, group_sd, player_sd, game_sd=0, own_sd=0):
        players = self.chance.normal(0, player_sd, self.groups * ROOM)[self.person]
        return (
            self.by_game(group_sd, game_sd)[self.game_of_seat] + players + self.chance.normal(0, own_sd, len(players))
        )

    def game_rows(self, **columns):
        return pl.DataFrame({"game_key": np.arange(self.games), "group_id": self.group, "count": 1} | columns)

    def seat_rows(self, **columns):
        known = {"game_key": self.game_of_seat, "group_id": self.group[self.game_of_seat], "person": self.person}
        return pl.DataFrame(known | {"count": 1} | columns)

    def marks(self, shift=0, of_game=0.3):
        """From 1 to 5, symmetric about 3 unless shifted. Players at one game share its mood."""
        return np.clip(np.round(3 + shift + self.by_seat(0.3, 0.5, of_game, 0.6)), 1, 5)

    def answer_times(self, median):
        """Twenty turns for each seat."""
        usual = self.by_seat(_GROUP, _PLAYER)[:, None]
        return median * np.exp(usual + self.chance.normal(0, _TURN, (len(usual), 20)))

    def second_games(self):
        """With two games a group, half of the groups in each order: which games are arm B."""
        return (np.arange(self.games) + self.group) % 2 == 1


def timing_out(median, seconds=20):
    return 1 - _PHI(math.log(seconds / median) / _SECONDS_SD)


def _timeouts(median):
    def planted(playtest):
        misses = (playtest.answer_times(median) >= 20).sum(axis=1)
        return CARD["round_timer"].measure, playtest.seat_rows(count=20, total=misses), timing_out(median)

    return planted


def _stalemates(playtest):
    hits = playtest.by_game(0.6)[:, None] + playtest.chance.normal(size=(playtest.games, 3)) > 1
    rows = playtest.game_rows(count=3, total=hits.sum(axis=1))
    return CARD["stalemate_cap"].measure, rows, 1 - _PHI(1 / math.hypot(0.6, 1))


def _finals(playtest):
    rows = playtest.game_rows(total=(playtest.by_game(0.6, 1) < 0.5).astype(int))
    return CARD["final"].measure, rows, _PHI(0.5 / math.hypot(0.6, 1))


def _settled_minutes(playtest):
    minutes = 5 * np.vectorize(_PHI)(playtest.by_game(0.5, 1) - 0.5)
    return CARD["game_length"].measure, playtest.game_rows(total=minutes), 5 * _PHI(-0.5 / math.hypot(0.5, 1, 1))


def _target_minutes(playtest):
    """Twenty points at the group's own pace. A third of the games are broken off part of the way."""
    minutes = 5 * np.exp(playtest.by_game(0.3, 0.25))
    done = np.where(playtest.chance.random(playtest.games) < 1 / 3, playtest.chance.uniform(0.2, 1, playtest.games), 1)
    rows = playtest.game_rows(total=minutes * done, done=done)
    return CARD["points_target"].measure, rows, 5 * math.exp((0.3**2 + 0.25**2) / 2)


def _rating_gap(playtest):
    """Each group has its own liking for one side."""
    playtest = Playtest(playtest.chance.integers(2**32), playtest.groups, games=2)
    first = playtest.second_games()[playtest.game_of_seat]
    marks = playtest.marks(np.where(first, 1, -1) * playtest.by_seat(0.15, 0.15))
    return CARD["odd_one_out"].measure, playtest.seat_rows(first=first, total=marks), 0


TRUTHS = {
    "turns that time out, 13%": _timeouts(10.5),
    "turns that time out, 3%": _timeouts(6.5),
    "stalemates": _stalemates,
    "Finals won by the faster": _finals,
    "minutes after the lead": _settled_minutes,
    "minutes to the Target": _target_minutes,
    "difference in ratings": _rating_gap,
}


def coverage(truth, groups, runs=500):
    covered = 0
    for seed in range(runs):
        measure, observations, value = TRUTHS[truth](Playtest((groups, seed), groups))
        estimate = weigh(measure, observations).estimate
        covered += estimate.low <= value <= estimate.high
    return covered / runs


def timer_finding(seed, groups, median, games=None):
    playtest, card = Playtest(seed, groups, games), CARD["round_timer"]
    seconds = playtest.answer_times(median)
    rungs = [playtest.seat_rows(count=20, total=(seconds >= value).sum(axis=1), value=value) for value in (12, 15, 20)]
    observations = pl.concat(rungs).with_columns(
        played=20, players=ROOM, unnamed=False, people=pl.concat_list("group_id")
    )
    return judge_default(card, card.aim, observations)


def timer_verdicts(groups, median, verdict, runs, games=None):
    return sum(timer_finding(seed, groups, median, games).verdict == verdict for seed in range(runs)) / runs


def _arms(playtest, name, effect):
    """One measure of a comparison, with B higher by `effect` standard deviations of a single observation."""
    is_b, seat_is_b = playtest.second_games(), playtest.second_games()[playtest.game_of_seat]
    if MEASURES[name].scale == "marks":
        return playtest.seat_rows(first=seat_is_b, total=playtest.marks(effect * 0.92 * (seat_is_b - 0.5)))
    if name == "timeouts":
        return playtest.seat_rows(first=seat_is_b, count=20, total=(playtest.answer_times(9) >= 20).sum(axis=1))
    if name == "matches":
        hits = playtest.chance.binomial(300, 0.12 * np.exp(playtest.by_game(0.2, 0.2)))
        return playtest.game_rows(first=is_b, count=300, total=hits)
    if MEASURES[name].scale == "share":
        return playtest.game_rows(first=is_b, total=playtest.by_game(0.5, 1) > 1)
    # A quarter of the variance is between groups.
    return playtest.game_rows(first=is_b, total=8 + playtest.by_game(0.5, math.sqrt(0.75)) + effect * is_b)


def comparison(seed, groups, deciding, effect=0, names=tuple(MEASURES)):
    playtest = Playtest(seed, groups, games=2)
    parts = [_arms(playtest, name, effect).with_columns(measure=pl.lit(name)) for name in names]
    return gaps(pl.concat(parts, how="diagonal_relaxed"), list(names), deciding)


def false_alarms(groups, deciding, runs=500):
    """How often any of the nine measures is declared different, when none is."""
    return sum(any(gap.higher for gap in comparison(seed, groups, deciding)) for seed in range(runs)) / runs


def power(deciding, runs=500):
    return sum(comparison(seed, 20, deciding, 1, [deciding])[0].higher == "B" for seed in range(runs)) / runs


def power_beside_the_deciding_measure(runs=500):
    found = (gap for seed in range(runs) for gap in comparison(seed, 20, "fun", 1))
    return sum(gap.higher == "B" for gap in found if gap.measure is MEASURES["minutes"]) / runs


if __name__ == "__main__":
    for name in TRUTHS:
        print(f"Coverage of {name}: {coverage(name, 5):.1%} at 5 groups, {coverage(name, 20):.1%} at 20")
    for median in (13, 10.5, 7.4, 5, 4):
        for groups, games in ((1, 3), (5, None)):
            change, keep = (timer_verdicts(groups, median, verdict, 200, games) for verdict in ("change", "keep"))
            print(f"{timing_out(median):.1%} time out, {groups} groups: change {change:.1%}, keep {keep:.1%}")
    for name in ("fun", "minutes"):
        alarms = ", ".join(f"{false_alarms(groups, name):.1%} at {groups} groups" for groups in (1, 5, 20))
        print(f"A/B decided by {name}: false alarms {alarms}; power {power(name):.1%}")
    print(f"Power for minutes when fun decides: {power_beside_the_deciding_measure():.1%}")
