"""Comparisons with a known answer, as the frames that their SQL gives, so that hundreds of campaigns are quick."""

import polars as pl

from meld_lab.decisions.cards import odd_one_out
from meld_lab.decisions.comparison import MEASURES, Gap
from meld_lab.decisions.evidence import Context
from meld_lab.decisions.verdicts import judge
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.predictions import Predictions
from meld_lab.store.experiments import balanced_arm
from tests.decisions.friends import Friends


def frame(rows):
    """Each row has at least `evening` and `people`."""
    usual = {"position": 2, "simulated": False, "invented": False, "venue": "room", "features": ["points"]}
    return pl.DataFrame([usual | {"named": row["people"], "players": len(row["people"])} | row for row in rows])


def _games(friends, evenings, games, side_of, gain):
    """At a table that changes from game to game. The second side is better by `gain`, before marks are rounded."""
    rows, chance = [], friends.chance
    for evening in range(evenings):
        here = chance.permutation(friends.pool)[:8]
        for position in range(1, games + 1):
            people = chance.permutation(here)[: chance.integers(4, 9)].tolist()
            side, better = side_of(rows, people)
            marks = friends.marks(people, evening, position, chance.normal(0, 0.1, 3) + (better - 0.5) * gain)["fun"]
            row = {"evening": evening + 1, "position": position, "people": people, "side": side, "marks": marks}
            rows.append(row | {"total": sum(marks), "count": len(marks)})
    return rows


def replace_or_bonus(seed, gain):
    """The card's finding after each game from the fourth."""

    def side_of(rows, people):
        return ("replace", "bonus", "bonus", "replace")[len(rows) % 4], len(rows) % 4 in (1, 2)

    card, context = odd_one_out.CARD, Context(Predictions(shipped_model(), 1), {})
    games = frame(_games(Friends(seed), 3, 4, side_of, gain))
    return [judge(card, card.aim, games.head(played), context) for played in range(4, games.height + 1)]


def comparison(seed, measure, gain):
    """With the arms that the app would assign: the winner, if any, after each game from the fourth."""

    def side_of(rows, people):
        arm = balanced_arm([(frozenset(row["people"]), row["side"]) for row in rows], frozenset(people))
        return arm, arm == "b"

    friends = Friends(seed)
    rows = _games(friends, 6, 6, side_of, gain)
    for row in rows if measure != "fun" else ():
        keen, slow = friends.form(friends.moods[row["evening"] - 1], row["position"])
        minutes = friends.pace[row["people"]].max() * slow / keen**4 * friends.chance.gamma(4) / 4
        tied = friends.chance.random() < 0.25 * keen**-4 * 6 / len(row["people"])
        row |= {"total": float(minutes if measure == "minutes" else tied), "count": 1}
    games = frame(rows)
    return [Gap(MEASURES[measure], True, games.head(played)).higher for played in range(4, games.height + 1)]
