"""Each audit finds what is planted, and only that."""

import random

import polars as pl

from meld_engine import commands as c
from meld_lab.catalogue import report_named, reports
from meld_lab.play.supply import WordSupply
from meld_lab.store.reader import Filters, Reader
from tests.decisions.evenings import fresh, group, spelled
from tests.support.games import Table, stored


def audit(store, name):
    report = report_named(f"audit-{name}")
    with Reader.of(store, Filters()) as reader:
        frame = report.data(reader)
    assert report.chart is None or report.chart(frame).to_dict()
    return frame


def flagged(frame, *columns):
    return frame.filter(~pl.col("finding").is_in(["no clear sign", "provisional"])).select(*columns, "finding").rows()


def test_without_games_every_report_is_a_header_alone(store):
    with Reader.of(store, Filters()) as reader:
        for report in reports().values():
            frame = report.data(reader)
            if report.name == "recommendations":  # It has a best guess from the first minute.
                assert frame.height and not frame["settled"].any()
            else:
                assert (frame.height, bool(frame.width)) == (0, True), report.name


def test_a_seat_that_always_wins_by_being_fastest_and_going_first(store):
    for number in range(12):
        table = Table("elimination", group(store, number), venue="hot_seat")
        table.round(*spelled("aabc"))
        table.round(*spelled("aa"))
        stored(store, table)
    assert flagged(audit(store, "seats"), "seat") == [(1, "advantage")]
    assert flagged(audit(store, "faster-typist"), "contest") == [("Final", "advantage"), ("Whole game", "advantage")]
    order = audit(store, "turn-order").filter(outcome="Quickest word", turn="First")
    assert order.select("total", "count", "fair", "finding").row(0) == (24, 24, 0.375, "advantage")


class FixedSeeds(WordSupply):
    def seeds(self, theme):
        return [(seed, False) for seed in ("salt", "thing", "river", "stone", "cloud")]


def test_easy_and_dead_seeds(store):
    for number in range(12):
        table = Table("points", group(store, number, 6), FixedSeeds(random.Random(0)))
        table.round(*["pepper"] * 6)
        for pattern in ("abcdef", "aaabcd", "aaabcd", "aaabcd"):
            table.round(*spelled(pattern))
        stored(store, table)
    assert flagged(audit(store, "seeds"), "seed") == [("salt", "too easy"), ("thing", "dead")]


def test_burned_words_and_farming_with_made_up_ones(store):
    table = Table("points", group(store, 1), FixedSeeds(random.Random(0)), odd_one_out="replace")
    table.round("pepper", "pepper", "sea", fresh())
    table.do(c.Open(), c.Submit(0, " Pepper", 1), c.Submit(0, "pepper", 2), c.Submit(1, "pepper", 1))
    table.do(*(c.Submit(seat, word, 9) for seat, word in enumerate(["item", "item", "item", fresh()])), c.Reveal())
    stored(store, table)
    assert audit(store, "burned-words").rows() == [("pepper", 2, 1, 2)]
    assert audit(store, "burned-by-round").select("total", "count").row(0) == (2, 8)
    assert audit(store, "made-up-words").select("total", "count", "points_from_unknown", "points").row(0) == (
        2,
        8,
        2,
        3,
    )
    assert audit(store, "made-up-players").select("player", "points_from_unknown").rows() == [("Player 1.3", 2)]
