"""Matches that almost were, and words that were refused."""

from functools import partial

import polars as pl

from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.comparing import Split, each_split, labelled, ordered, titled
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import REFUSALS
from meld_lab.store.reader import Reader

KINDS = ("form", "spelling", "meaning")
_NO_ROUNDS = "None of the chosen games has a Round with two revealed words yet. Play one on the Play page."
_OUTCOMES = pl.Enum(["No match", "Two of three", "All three"])


def _pairs(hits: str, total: str, parts: tuple[str, ...], split: Split, reader: Reader) -> pl.DataFrame:
    counts = reader.frame("reports/word_pairs", by=split.column or "").with_columns(
        near_misses=pl.sum_horizontal(KINDS)
    )
    return ordered(shares(counts.select(*split.columns, "unit", *parts, hits, total), split.columns, hits, total))


def _pair_report(
    name: str,
    title: str,
    explanation: str,
    hits: str,
    total: str,
    axis: str,
    parts: tuple[str, ...],
    empty: str,
    split: Split,
) -> Report:
    return Report(
        name,
        title,
        f"{explanation}\n\n{INTERVALS}",
        partial(_pairs, hits, total, parts, split),
        lambda frame: share_bars(labelled(frame), "label", hits, total, axis, parts),
        empty,
    )


def _near_misses(split: Split) -> Report:
    explanation = (
        "Of every two words revealed together, the share that differed only in *form* (light, lights), *spelling* "
        "(colour, color) or *meaning* (sofa, couch). The referee counted none of them as a match (U-4). "
        "Counting pairs of words lets rooms of any size be compared."
    )
    axis = "Share of pairs of words"
    return _pair_report(
        "near-misses", "Near-misses", explanation, "near_misses", "pairs", axis, KINDS, _NO_ROUNDS, split
    )


def _pair_matches(split: Split) -> Report:
    explanation = (
        "Of every two words revealed together, the share that were the same. A big room has more matches just because "
        "it has more pairs; this measure takes that out. In Duos and Medium only partners reveal together."
    )
    title, axis = "The chance that a given pair matches", "Share of pairs of words"
    return _pair_report("pair-matches", title, explanation, "matched", "pairs", axis, (), _NO_ROUNDS, split)


def _crossed(split: Split) -> Report:
    explanation = (
        "A Round is crossed when each of two players lands near the other's last word, so they pass each other. "
        "It is counted out of the Rounds in which two players bridged their own last words."
    )
    axis, empty = "Share of two-player Rounds", "No two players have reached a second Round yet. Play a Classic Pair."
    return _pair_report("crossed-rounds", "Crossed Rounds", explanation, "crossed", "rounds", axis, (), empty, split)


def _two_of_three(reader: Reader) -> pl.DataFrame:
    frame = shares(reader.frame("reports/two_of_three"), ["mode", "outcome"], "hits", "rounds")
    return frame.sort("mode", pl.col("outcome").cast(_OUTCOMES)).rename({"hits": "rounds", "rounds": "out_of"})


def _two_of_three_chart(frame: pl.DataFrame) -> Chart:
    label = pl.col("outcome") if frame["mode"].eq("triangles").all() else pl.format("{} · {}", "mode", "outcome")
    return share_bars(titled(frame).with_columns(label=label), "label", "rounds", "out_of", "Share of Triangles Rounds")


def _refusals_chart(frame: pl.DataFrame) -> Chart:
    named = frame.with_columns(pl.col("reason").replace(REFUSALS))
    return share_bars(named, "reason", "refused", "tries", "Share of all tries")


REPORTS = (
    *each_split(_near_misses),
    Report(
        "near-miss-examples",
        "The commonest near-misses",
        "The ten commonest of each kind. Form and spelling follow fixed rules; meaning comes from the word table, so "
        "read these before you trust its rate.",
        lambda reader: reader.frame("reports/near_miss_examples"),
        empty="No two words of the chosen games were a near-miss.",
    ),
    *each_split(_pair_matches),
    Report(
        "two-of-three",
        "Two of three in Triangles",
        f"Revealed Triangles Rounds, by how many were on one word. Two of three plays on (T-4).\n\n{INTERVALS}",
        _two_of_three,
        _two_of_three_chart,
        "None of the chosen games is a Triangles game. Play one with three players, or clear the filters.",
    ),
    Report(
        "two-of-three-examples",
        "The latest two of three",
        "What two players said, and what the third did.",
        lambda reader: reader.frame("reports/two_of_three_examples"),
        empty="No Triangles Round of the chosen games came out two of three.",
    ),
    *each_split(_crossed),
    Report(
        "crossed-examples",
        "The latest crossed Rounds",
        "Each player's word in the Round before, and then in the crossed Round.",
        lambda reader: reader.frame("reports/crossed_examples"),
        empty="No Round of the chosen games was crossed.",
    ),
    Report(
        "refusals",
        "Refused tries",
        "Tries that the referee refused, by reason, out of all tries. The player tried again with their clock running. "
        "Imported games were not refereed, and are left out.",
        lambda reader: reader.frame("reports/refusals"),
        _refusals_chart,
        "No try was refused in the chosen games.",
    ),
    Report(
        "theme-rulings",
        "How often the Theme judge was overruled",
        "Words refused as off-Theme, and how many of those the facilitator allowed after all. The judge was wrong at "
        "least that often: a wrong refusal that nobody challenged is not counted.",
        lambda reader: reader.frame("reports/theme_rulings"),
        empty="None of the chosen games has a Theme. Choose one when you set up a game.",
    ),
)
