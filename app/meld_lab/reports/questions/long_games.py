"""How do games close in on a match, and why do some drag?

Each report has rows for every mode. Its chart and finding are about the one with the most Rounds.
"""

from collections.abc import Sequence
from typing import Any

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports import alt
from meld_lab.reports.charts.shares import INTERVALS, share_bars, shares
from meld_lab.reports.observations import SAMPLED_NOTE, observed
from meld_lab.reports.report import Chart, Report, on_page
from meld_lab.reports.style import lines_by, mode_title
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.store.reader import Reader

TAB = "Why some games drag"
_NOUNS = {"leg": "Leg", "link": "link", "final": "Final"}
_PACES = {"quick": "Quick (a match within 10 Rounds)", "long": "Long (over 10 Rounds)"}
_TRAITS = {
    "dodged": ("A used word in another form", "bring back a used word in another form"),
    "close": ("Words close in meaning", "have words that are close in meaning"),
    "crossed": ("Players crossed", "are crossed"),
    "near_miss": ("A near-miss", "have a near-miss"),
}
"""Each trait's label, and what Rounds that have it do."""
_AFTER = {"close": "After a close Round", "far": "After a far Round", "crossed": "After a crossed Round"}
_RANGES = {1: "Round 1", 2: "Round 2", 3: "Rounds 3 to 5", 6: "Rounds 6 to 10", 11: "Round 11 on"}
_NOTABLE = 0.05
"""A gap between two shares that is both smaller than this and uncertain is not worth a sentence."""
_CLOSING = 0.1
"""The least fall in distance that is called closing in: half of one band of closeness."""
_WHICH = (
    "This counts games in which the same players bridge their words until they all match, and likewise Duos Legs, "
    f"Finals and the links of a chain, one mode at a time. {SAMPLED_NOTE}"
)
NO_RUNS = "None of the chosen games is one in which players bridge their words until they match. Play a Classic Pair."


def _shares(name: str, by: Sequence[str], hits: str, total: str, reader: Reader) -> pl.DataFrame:
    return shares(observed(reader, name), ["mode", "phase", *by], hits, total)


def _one_mode(frame: pl.DataFrame, size: str) -> pl.DataFrame:
    sizes = frame.group_by("mode").agg(pl.col(size).sum()).sort(-pl.col(size), "mode")
    return frame.filter(mode=sizes["mode"][0])


def _noun(frame: pl.DataFrame) -> str:
    return _NOUNS.get(frame["phase"][0], "game")


def _titled(chart: Chart, frame: pl.DataFrame, drawn: pl.DataFrame) -> Chart:
    """The chart, which names its mode if the table has others."""
    return chart if drawn.height == frame.height else chart.properties(title=mode_title(drawn["mode"][0]))


def _differ(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether two shares' intervals are apart, which is stricter than a test at 5%."""
    enough = min(one["groups"], other["groups"]) >= MIN_UNITS
    return bool(enough and (one["low"] > other["high"] or other["low"] > one["high"]))


def _traits_finding(frame: pl.DataFrame) -> str:
    frame = _one_mode(frame, "out_of")
    noun, runs = _noun(frame), dict(frame.group_by("pace").agg(pl.col("runs").max()).rows())
    if "long" not in runs:
        return f"No {noun} has gone past Round 10 yet."
    if "quick" not in runs:
        return f"{count(runs['long'], noun)} went past Round 10, and there is no quick one to compare."
    rows = {(row["trait"], row["pace"]): row for row in frame.iter_rows(named=True)}
    pairs = [(rows.get((trait, "long")), rows.get((trait, "quick"))) for trait in _TRAITS]
    compared = [(long, quick) for long, quick in pairs if long and quick]
    compared.sort(key=lambda pair: (not _differ(*pair), -abs(pair[0]["share"] - pair[1]["share"])))
    long, quick = compared[0]
    clear = _differ(long, quick)
    if not clear and abs(long["share"] - quick["share"]) < _NOTABLE:
        return f"Nothing here sets the {count(runs['long'], f'long {noun}')} apart from the quick ones."
    return (
        f"In long {noun}s {long['share']:.0%} of Rounds {_TRAITS[long['trait']][1]}, against {quick['share']:.0%} in "
        f"quick ones (seen in {long['runs_with_it']:,} of {long['runs']:,} long {noun}s and {quick['runs_with_it']:,} "
        f"of {quick['runs']:,} quick{'' if clear else '; too few to be sure'})."
    )


def _traits_chart(frame: pl.DataFrame) -> Chart:
    drawn = _one_mode(frame, "out_of")
    drawn = drawn.sort(pl.col("trait").cast(pl.Enum(list(_TRAITS))), "pace")
    names = {trait: label for trait, (label, _) in _TRAITS.items()}
    drawn = drawn.with_columns(label=pl.format("{} · {}", pl.col("trait").replace(names), "pace"))
    return _titled(
        share_bars(drawn, "label", "rounds", "out_of", "Share of unmatched Rounds", group="pace"), frame, drawn
    )


def _closing_finding(frame: pl.DataFrame) -> str:
    frame = _one_mode(frame, "runs")
    noun, matched = _noun(frame), int(frame.filter(rounds_before=0)["runs"].sum())

    def distance(rows: pl.DataFrame) -> float:
        return float((rows["distance"] * rows["runs"]).sum()) / float(rows["runs"].sum())

    last, earlier = frame.filter(rounds_before=1), frame.filter(pl.col("rounds_before") > 1)
    if last["runs"].sum() < MIN_UNITS or earlier.is_empty():
        return f"It is too early to say how {noun}s close in: {count(matched, noun)} matched, with few Rounds before."
    verdict = "Players close in" if distance(last) <= distance(earlier) - _CLOSING else "Matches come suddenly"
    return (
        f"{verdict}: the words are {distance(last):.2f} apart one Round before the match, and "
        f"{distance(earlier):.2f} apart earlier on (1 is unrelated; {count(matched, noun)})."
    )


def _closing_chart(frame: pl.DataFrame) -> Chart:
    drawn = _one_mode(frame, "runs")
    lines = drawn.with_columns(pl.col("pace").replace(_PACES))
    x = alt.X("rounds_before:Q", title="Rounds before the match").scale(domain=[10, 0], nice=False)
    x = x.axis(values=list(range(11)), labelExpr="datum.value ? datum.value : 'Match'", grid=False)
    y = alt.Y("distance:Q", title="Distance in meaning").scale(domain=[0, 1])
    y = y.axis(values=[0, 0.5, 1], labelExpr="['Same word', '0.5', 'Unrelated'][datum.value * 2]")
    colour, dash = lines_by("pace", [_PACES["long"], _PACES["quick"]], orient="top")
    tips = [alt.Tooltip("distance:Q", title="Distance", format=".2f"), alt.Tooltip("runs:Q", title=f"{_noun(drawn)}s")]
    base = alt.Chart(lines).encode(x, y, colour)
    layers = base.mark_line(strokeWidth=2.5).encode(dash), base.mark_circle(size=60, opacity=1).encode(tooltip=tips)
    return _titled(alt.layer(*layers, height=280), frame, drawn)


def _after_finding(frame: pl.DataFrame) -> str:
    rows = {row["after"]: row for row in _one_mode(frame, "rounds").iter_rows(named=True)}
    seen = [rows[after] for after in _AFTER if after in rows]
    if min(row["rounds"] for row in seen) < MIN_UNITS:
        counts = [f"{row['matched']:,} of {count(row['rounds'], row['after'] + ' Round')}" for row in seen]
        return f"A match followed {listed(counts)}, which is too few to compare."
    found = "A match followed " + listed([f"{row['share']:.0%} of {row['after']} Rounds" for row in seen])
    clear = len(seen) == 1 or any(_differ(one, other) for one in seen for other in seen)
    return f"{found}." if clear else f"{found}, but gaps of that size may be chance."


def _after_chart(frame: pl.DataFrame) -> Chart:
    drawn = _one_mode(frame, "rounds").sort(pl.col("after").cast(pl.Enum(list(_AFTER))))
    drawn = drawn.with_columns(label=pl.col("after").replace(_AFTER))
    return _titled(share_bars(drawn, "label", "matched", "rounds", "Chance of a match"), frame, drawn)


def _by_round_finding(frame: pl.DataFrame) -> str:
    frame = _one_mode(frame, "rounds")

    def chance(rows: pl.DataFrame) -> str:
        matched, rounds = int(rows["matched"].sum()), int(rows["rounds"].sum())
        return f"{matched / rounds:.0%} ({matched:,} of {count(rounds, 'Round')})"

    early, late = frame.filter(pl.col("from_round") <= 10), frame.filter(pl.col("from_round") > 10)
    if late.is_empty():
        return f"The chance that a Round matches is {chance(early)}, and no {_noun(frame)} has gone past Round 10."
    found = f"chance that a Round matches is {chance(early)} up to Round 10, and {chance(late)} after it"
    before, after = int(early["matched"].sum()) / int(early["rounds"].sum()), late.row(0, named=True)
    if after["groups"] >= MIN_UNITS and after["high"] < before:
        return f"Long {_noun(frame)}s get stuck: the {found}."
    if after["groups"] >= MIN_UNITS and after["low"] > before:
        return f"The {found}."
    return f"The {found}; with {count(after['groups'], 'group')} getting that far, the gap may be chance."


def _by_round_chart(frame: pl.DataFrame) -> Chart:
    drawn = _one_mode(frame, "rounds").with_columns(label=pl.col("from_round").replace_strict(_RANGES))
    return _titled(share_bars(drawn, "label", "matched", "rounds", "Chance of a match"), frame, drawn)


REPORTS = on_page(
    "word_paths",
    TAB,
    Report(
        "long-games",
        "What long games have in common",
        "The unmatched Rounds of long games (over 10 Rounds) beside those of quick ones (a match within 10). A gap is "
        "put down to chance while the two intervals overlap. A trait may be an effect of length and not its cause: "
        f"a long game has more used words to bring back. {_WHICH}\n\n{INTERVALS}",
        lambda reader: _shares("paths/long_games", ["trait", "pace"], "rounds", "out_of", reader),
        _traits_chart,
        "No game of this kind has had an unmatched Round and then matched or gone past Round 10. Play a Classic Pair.",
        finding=_traits_finding,
    ),
    Report(
        "match-by-round",
        "The chance of a match as a game goes on",
        "Of the Rounds that were played, the share that matched. The players who match easily are gone by the later "
        f"Rounds, so a fall need not mean that anyone tires. {_WHICH}\n\n{INTERVALS}",
        lambda reader: _shares("paths/match_by_round", ["from_round"], "matched", "rounds", reader),
        _by_round_chart,
        NO_RUNS,
        finding=_by_round_finding,
    ),
    Report(
        "closing-in",
        "How games close in",
        "The mean distance in meaning between the players' words, counting back from the match. Distance is 1 minus "
        f"their similarity in the word table; words that it lacks are skipped. {_WHICH}",
        lambda reader: observed(reader, "paths/closing_in"),
        _closing_chart,
        "No game of this kind has ended in a match yet.",
        finding=_closing_finding,
    ),
    Report(
        "match-after",
        "The chance of a match in the next Round",
        "A Round is *crossed* when each of two players lands near the other's last word. Any other is *close* if its "
        f"words are at most 0.6 apart in meaning (leaf, stem), and *far* if not. {_WHICH}\n\n{INTERVALS}",
        lambda reader: _shares("paths/match_after", ["after"], "matched", "rounds", reader),
        _after_chart,
        "No game of this kind has reached a second Round yet.",
        finding=_after_finding,
    ),
)
