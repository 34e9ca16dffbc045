"""Campaigns with a known truth: six evenings of 15 games, with a look after every game.

They are observations as the cards' SQL gives them, from the friends of friends.py, and go through the cards' own
estimates. Each card's truth is drawn around its aim. tests/benchmarks/campaigns.py prints the figures.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import expit, gammaincc, ndtr

from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.comparison import MEASURES, gap_in
from meld_lab.decisions.verdicts import judge, reading_of, verdict_on
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.predictions import Predictions
from meld_lab.store.experiments import balanced_arm
from tests.decisions.friends import SEATINGS, TIME_SHAPE, TIMER, Friends

CARD = {card.name: card for card in CARDS}
SIMULATOR = Predictions(shipped_model(), 1)
_NORMAL = np.random.default_rng(0).standard_normal(4000)


def frame(seatings, **columns):
    evening, position, people = zip(*seatings, strict=True)
    known = {"evening": evening, "position": position, "people": people, "players": list(map(len, people))}
    games = pl.DataFrame(known).with_row_index("game_key")
    constants = {"simulated": False, "unnamed": False, "themed": False, "venue": pl.lit("room"), "kind": pl.lit("")}
    given = {name: pl.Series(values) if isinstance(values, list) else values for name, values in columns.items()}
    return games.with_columns(**constants | given)


def _some(friends, games=5):
    """So many of each evening's 15 games tell about the card."""
    return [each for each in friends.seatings(6, 15) if (each.position + each.evening) % 15 < games]


def round_timer(friends):
    friends.pace *= friends.chance.uniform(8, 10.5) / friends.seconds
    seatings = friends.seatings(6, 15)

    def late(pace):
        return gammaincc(TIME_SHAPE, TIME_SHAPE * TIMER / pace)

    misses = [friends.chance.binomial(15, late(friends.pace[at.people] * friends.form(at)[1])).sum() for at in seatings]
    truth = late(friends.pace[:, None] * np.exp(0.07 * _NORMAL)).mean()
    return frame(seatings, value=TIMER, total=misses, count=15 * pl.col("players")), truth


def _hits(friends, seatings, around, tries):
    """Each game's tries at something that depends on the table, its size and the evening; and its true share."""
    chance = friends.chance
    usual, knack = np.log(around / (1 - around)) + chance.uniform(-1, 1), chance.normal(0, 0.8, friends.pool)
    tables = np.array([knack[at.people].mean() + 0.1 * (len(at.people) - 6) for at in seatings])
    evenings = np.array([0.3 * friends.evenings[at.evening, 0] - 0.04 * (at.evening - 2.5) for at in seatings])
    hits = chance.random((len(seatings), tries)) < expit(usual + tables + evenings)[:, None]
    possible = [knack[at.people].mean() + 0.1 * (len(at.people) - 6) for at in friends.seatings(60, 2)]
    return hits, expit(usual + np.resize(possible, len(_NORMAL)) + 0.3 * _NORMAL).mean()


def stalemate_cap(friends):
    hits, truth = _hits(friends, seatings := _some(friends), 0.15, 3)
    return frame(seatings, cap=8, lasted=np.where(hits, 8, 2).tolist(), ended=(~hits).tolist()), truth


def triangles_length(friends):
    hits, truth = _hits(friends, seatings := _some(friends), 0.25, 1)
    return frame(seatings, cap=100, lasted=np.where(hits, 30, 5).tolist(), ended=[[True]] * len(hits)), truth


def buzzer(friends):
    hits, truth = _hits(friends, seatings := _some(friends), 0.2, 1)
    return frame(seatings, total=hits[:, 0].astype(int).tolist(), count=1, complete=True), truth


def quota(friends):
    """Minutes grow with the number of Stages, by another law than the simulator's."""
    seatings, usual = _some(friends, 3), friends.chance.uniform(0.8, 4.5)
    means = [
        usual
        * _stages(len(at.people))
        * friends.pace[at.people].mean()
        / friends.pace.mean()
        / friends.form(at)[0] ** 2
        for at in seatings
    ]
    minutes = (friends.chance.gamma(3, 1 / 3, len(means)) * means).tolist()
    return frame(seatings, minutes=minutes, quota=2, done=1.0), usual * _stages(size_of(friends))


def _stages(players):
    return ((players - 1) // 2 / 2) ** 1.3


def size_of(friends):
    """The room size at which a card is checked."""
    return 8 if friends.fixed else 6


def scoring(friends, teams, games):
    """Timer games, and in every third the written Target."""
    seatings, rows = _some(friends, games), []
    seatings = [at._replace(people=at.people[: len(at.people) // 2 * 2]) if teams else at for at in seatings]
    for number, at in enumerate(seatings):
        [points], [clock] = friends.rounds(np.array([at.people]), friends.form(at), teams, 150)
        reached = clock[points.cumsum(axis=0) >= (7 if teams else 20)].min(initial=clock[-1].min())
        counted = clock <= (reached if number % 3 == 2 else 5)
        kept = points * counted
        rows.append((float(clock[counted].max()), int(kept.sum(axis=0).max()), int((kept > 0).sum())))
    minutes, top_score, matches = map(list, zip(*rows, strict=True))
    return frame(seatings, minutes=minutes, top_score=top_score, matches=matches)


def points_target(friends):
    return scoring(friends, False, 4), friends.true_scoring(size_of(friends), False)[0](20)


def duos_target(friends):
    return scoring(friends, True, 3), friends.true_scoring(size_of(friends), True)[0](7)


def game_length(friends):
    return scoring(friends, False, 4), friends.true_scoring(size_of(friends), False)[1]


def _rated(friends, seatings, shifts):
    """One in ten does not rate, and each has a taste of their own for what is being tried."""
    taste = friends.chance.normal(0, 0.2, friends.pool)
    rows = []
    for at, shift in zip(seatings, shifts, strict=True):
        raters = [who for who in at.people if friends.chance.random() < 0.9] or at.people
        tastes = 0 if shift is None else shift + (taste - taste.mean())[raters]
        rows.append((raters, friends.marks(at._replace(people=raters), tastes).tolist()))
    people, marks = map(list, zip(*rows, strict=True))
    return frame(seatings, people=people, marks=marks)


def _true_gap(friends, shift, position):
    def mean_mark(shift):
        above = 3.45 - 0.02 * position + friends.kindness[:, None] + shift - np.arange(1.5, 5)
        return ndtr(above / 0.75).sum(axis=1).mean()

    return mean_mark(shift) - mean_mark(0)


def odd_one_out(friends):
    """Bonus is tried late in the evening, when people are tired."""
    seatings, gain = friends.seatings(6, 15), friends.chance.uniform(0, 1)
    sides = [
        {3: "replace", 5: "replace", 11: "bonus", 13: "bonus"}.get(at.position + at.evening % 3) for at in seatings
    ]
    games = _rated(friends, seatings, [gain if side == "bonus" else None for side in sides])
    return games.with_columns(side=pl.Series(sides)), -_true_gap(friends, gain, 8)


PLANTS = {
    plant.__name__: plant
    for plant in (
        round_timer,
        points_target,
        duos_target,
        game_length,
        quota,
        stalemate_cap,
        triangles_length,
        buzzer,
        odd_one_out,
    )
}


def pools(runs, first_seed=0):
    """Friends for each run, through the four seatings in turn."""
    kinds = list(SEATINGS.values())
    return (Friends(first_seed + run, *kinds[run % 4]) for run in range(runs))


class Outcome(NamedTuple):
    wrong: bool
    """Whether any look settled on the wrong side of the aim."""
    too_high: bool
    too_low: bool
    """Whether any look's range lay wholly below the truth, which would be a wrong verdict for an aim right there."""
    covered: bool
    settled: bool
    """After three evenings."""
    forecast_held: bool | None
    """Whether it settled within the range of games that was forecast after two evenings, if that had an end."""


def campaign(name, friends):
    card, (games, truth) = CARD[name], PLANTS[name](friends)
    right, looks = "change" if card.aim.side(truth) else "keep", []
    telling = games["side"].is_not_null() if card.rated else [True] * games.height
    for played in (number for number, tells in enumerate(telling, 1) if tells):
        evidence = card.estimate(card, games.head(played), SIMULATOR)
        if isinstance(card, NumberCard):
            evidence = evidence(card.written, size_of(friends))
        if evidence:
            reading = reading_of(card, evidence, card.aim, card.written)
            looks.append((games["evening"][played - 1], evidence, reading, verdict_on(evidence, reading, card.aim)))
    ranges = [reading for _, evidence, reading, _ in looks if evidence.can_settle]
    settled = [verdict != "not enough data" for *_, verdict in looks]
    second, third = (sum(evening < ended for evening, *_ in looks) for ended in (2, 3))
    held = None
    if not settled[second - 1]:
        more = looks[second - 1][1].posterior.more_games(card.aim.low, card.aim.high, card.spending)
        took = next((more for more, done in enumerate(settled[second:], 1) if done), None)
        if took or (more.latest or 1000) <= len(looks) - second:
            held = bool(took) and (more.soonest or 1000) <= took <= (more.latest or 1000)
    return Outcome(
        any(verdict not in (right, "not enough data") for *_, verdict in looks),
        any(reading.low > truth for reading in ranges),
        any(reading.high < truth for reading in ranges),
        ranges[-1].low <= truth <= ranges[-1].high,
        settled[third - 1],
        held,
    )


def targets_met(friends, name):
    """After three evenings: whether the best guess for each of 4, 6, 8 and 10 players truly meets the aim."""
    card, teams = CARD[name], name == "duos_target"
    games = scoring(friends, teams, 3 if teams else 4).filter(pl.col("evening") < 3)
    finding = judge(card, card.aim, games, SIMULATOR, checked=False)
    return [3 <= friends.true_scoring(size, teams, 150)[0](finding.value_for(size)) <= 7 for size in (4, 6, 8, 10)]


def comparison(friends, effect, measure="fun"):
    """Six evenings of six games, with the arms that the app would assign: the winner at each look, and whether the
    last range covers the truth. B is better by `effect` marks."""
    seatings, played = friends.seatings(6, 6), []
    for at in seatings:
        played.append((frozenset(at.people), balanced_arm(played, frozenset(at.people))))
    in_b = [arm == "b" for _, arm in played]
    games = _rated(friends, seatings, [effect if b else None for b in in_b]).with_columns(treated=pl.Series(in_b))
    if measure == "minutes":
        minutes = [
            friends.pace[at.people].max() * friends.chance.gamma(4) / friends.form(at)[0] ** 4 for at in seatings
        ]
        games = games.with_columns(total=pl.Series(minutes))
    elif measure == "ties":
        games = games.with_columns(total=pl.Series(_hits(friends, seatings, 0.25, 1)[0][:, 0]).cast(int), count=1)
    gaps = [gap_in(MEASURES[measure], games.head(number), True) for number in range(4, len(seatings) + 1)]
    low, high = gaps[-1].range
    return [gap.higher for gap in gaps], low <= _true_gap(friends, effect, 3.5) <= high
