"""How do games close in on a match, and which drag, and why?"""

from dataclasses import replace
from typing import Any

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports import alt
from meld_lab.reports.breakdown import Breakdown
from meld_lab.reports.charts.bars import bars, clicks
from meld_lab.reports.findings import Figure, clearly_apart, percent
from meld_lab.reports.kinds import Share
from meld_lab.reports.report import Chart, Report, from_sql, leading, traced
from meld_lab.reports.style import lines_by, mode_title
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.store.reader import Reader
from meld_lab.store.tally import GAME, ROUND, Observations

_NOUNS = {"leg": "Leg", "link": "link", "final": "Final"}
_PACES = {"quick": "Quick (a match within 10 Rounds)", "long": "Long (over 10 Rounds)"}
_TRAITS = {
    "dodged": ("A used word in another form", "bring back a used word in another form"),
    "close": ("Words close in meaning", "have words that are close in meaning"),
    "crossed": ("Players crossed", "are crossed"),
    "near_miss": ("A near-miss", "have a near-miss"),
}
"""Each trait's label, and what Rounds that have it do."""
_AFTER = ("close", "far", "crossed")
_RANGES = {"1": "Round 1", "2": "Round 2", "3": "Rounds 3 to 5", "6": "Rounds 6 to 10", "11": "Round 11 on"}
_CLOSING = 0.1
"""The least fall in distance that is called closing in: half of one band of closeness."""
_WHICH = (
    "This counts games in which the same players bridge their words until they all match, and likewise Duos Legs, "
    "Finals and the links of a chain, one mode at a time."
)


def _of_runs(rows: Observations, **declared: Any) -> Breakdown:
    rows = replace(rows, within={"phase": "phase", **rows.within}, in_final="phase = 'final'")
    return Breakdown(Share(rows=rows, noun="Round", **declared))


_LONG = _of_runs(
    Observations(
        "paths/long_games",
        GAME,
        {"runs_with_it": "with_it > 0", "runs": "1", "rounds": "with_it", "out_of": "told"},
        {"trait": "trait", "pace": "pace"},
    ),
    name="long-games",
    title="What long games have in common",
    explanation="The unmatched Rounds of long games (over 10 Rounds) beside those of quick ones (a match within 10), "
    "as far as Round 20. A trait may be an effect of length and not its cause: a long game has more used words to "
    f"bring back. {_WHICH}",
    empty="No game has had an unmatched Round and then matched or gone past Round 10. Play a Classic Pair.",
)
_BY_ROUND = _of_runs(
    Observations(
        "picked_runs",
        ROUND,
        {"matched": "matched", "rounds": "1"},
        {"from_round": "CASE WHEN step <= 2 THEN step WHEN step <= 5 THEN 3 WHEN step <= 10 THEN 6 ELSE 11 END"},
        weight="if(step > 10, weight, 1)",
    ),
    name="match-by-round",
    title="The chance of a match as a game goes on",
    explanation="Of the Rounds that were played, the share that matched. The players who match easily are gone by the "
    f"later Rounds, so a fall need not mean that anyone tires. {_WHICH}",
    empty="None of the chosen games is one in which players bridge their words until they match. Play a Classic Pair.",
)
_NEXT = _of_runs(
    Observations(
        "picked_runs",
        ROUND,
        {"matched": "next_matched", "rounds": "1"},
        {"after": "CASE WHEN crossed THEN 'crossed' WHEN close THEN 'close' ELSE 'far' END"},
        "next_matched NOTNULL AND (crossed OR close NOTNULL)",
    ),
    name="match-after",
    title="The chance of a match in the next Round",
    explanation="A Round is *crossed* when each of two players lands near the other's last word. Any other is *close* "
    f"if its words are at most 0.6 apart in meaning (leaf, stem), and *far* if not. {_WHICH}",
    empty="No game of this kind has reached a second Round yet.",
)


def _noun(frame: pl.DataFrame) -> str:
    return _NOUNS.get(frame["phase"][0], "game")


def _in_mode(frame: pl.DataFrame, found: str) -> str:
    return f"In {mode_title(frame['mode'][0])}, {found}."


def _traits(reader: Reader) -> pl.DataFrame:
    first = (*_LONG.keys, "rounds", "out_of")
    return _LONG.data(reader).select(*first, pl.exclude(first))


def _traits_finding(frame: pl.DataFrame) -> str:
    """Only a gap that is clear makes a headline."""
    noun, runs = _noun(frame), dict(leading(frame).group_by("pace").agg(pl.col("runs").max()).rows())
    if "long" not in runs:
        return _in_mode(frame, f"no {noun} has gone past Round 10 yet")
    if "quick" not in runs:
        return _in_mode(frame, f"{count(runs['long'], noun)} went past Round 10, and there is no quick one to compare")
    found = {each.label: each for each in _LONG.relabelled(frame, lambda cell: cell["trait"] + cell["pace"])}
    pairs = [(found.get(f"{trait}long"), found.get(f"{trait}quick"), does) for trait, (_, does) in _TRAITS.items()]
    clear = [
        (
            abs(long.value - quick.value),
            f"{long.text} of long {noun}s' Rounds {does}, against {quick.text} of quick ones'",
        )
        for long, quick, does in pairs
        if long and quick and (clearly_apart(long, quick) or clearly_apart(quick, long))
    ]
    none = f"nothing clearly sets the {count(runs['long'], f'long {noun}')} apart from the quick ones"
    return _in_mode(frame, max(clear)[1] if clear else none)


def _traits_chart(frame: pl.DataFrame) -> Chart:
    figures = _LONG.relabelled(frame, lambda cell: f"{_TRAITS[cell['trait']][0]} · {cell['pace']}")
    return bars([each._replace(colour=each.label.split()[-1]) for each in figures], "Share of unmatched Rounds")


def _closing_finding(frame: pl.DataFrame) -> str:
    frame = leading(frame)
    noun, matched = _noun(frame), int(frame.filter(rounds_before=0)["runs"].sum())

    def distance(rows: pl.DataFrame) -> float:
        return float((rows["distance"] * rows["runs"]).sum()) / float(rows["runs"].sum())

    last, earlier = frame.filter(rounds_before=1), frame.filter(pl.col("rounds_before") > 1)
    if last["runs"].sum() < MIN_UNITS or earlier.is_empty():
        return _in_mode(frame, f"it is too early to say how {noun}s close in: {count(matched, noun)} matched")
    verdict = "players close in" if distance(last) <= distance(earlier) - _CLOSING else "matches come suddenly"
    return _in_mode(
        frame,
        f"{verdict}: the words are {distance(last):.2f} apart one Round before the match, and "
        f"{distance(earlier):.2f} apart earlier on (1 is unrelated; {count(matched, noun)})",
    )


def _closing_chart(frame: pl.DataFrame) -> Chart:
    cell = pl.struct(pl.col("mode", "pace", "rounds_before").cast(pl.String)).struct.json_encode()
    lines = leading(frame).with_columns(
        pl.col("pace").replace(_PACES), cell=cell, about=pl.format("{} Rounds before the match", "rounds_before")
    )
    x = alt.X("rounds_before:Q", title="Rounds before the match").scale(domain=[10, 0], nice=False)
    x = x.axis(values=list(range(11)), labelExpr="datum.value ? datum.value : 'Match'", grid=False)
    y = alt.Y("distance:Q", title="Distance in meaning").scale(domain=[0, 1])
    y = y.axis(values=[0, 0.5, 1], labelExpr="['Same word', '0.5', 'Unrelated'][datum.value * 2]")
    colour, dash = lines_by("pace", [_PACES["long"], _PACES["quick"]], orient="top")
    tips = [alt.Tooltip("distance:Q", title="Distance", format=".2f"), alt.Tooltip("runs:Q", title=f"{_noun(frame)}s")]
    base = alt.Chart(lines).encode(x, y, colour)
    points = base.mark_circle(size=90, opacity=1, cursor="pointer").encode(tooltip=tips).add_params(clicks())
    return alt.layer(base.mark_line(strokeWidth=2.5).encode(dash), points, height=280)


def _after(frame: pl.DataFrame) -> list[Figure]:
    in_order = leading(frame).sort(pl.col("after").cast(pl.Enum(_AFTER)))
    return _NEXT.relabelled(in_order, lambda cell: f"After a {cell['after']} Round")


def _after_finding(frame: pl.DataFrame) -> str:
    seen = _after(frame)
    found = "a match followed " + listed([f"{each.text} of {each.label.split()[2]} Rounds" for each in seen])
    if any(each.size < MIN_UNITS for each in seen):
        return _in_mode(frame, f"{found}, but those are too few to compare")
    clear = len(seen) == 1 or any(clearly_apart(one, other, len(seen)) for one in seen for other in seen)
    return _in_mode(frame, found if clear else f"{found}, but gaps of that size may be chance")


def _by_round(frame: pl.DataFrame) -> list[Figure]:
    return _BY_ROUND.relabelled(frame, lambda cell: _RANGES[cell["from_round"]])


def _by_round_finding(frame: pl.DataFrame) -> str:
    matched, rounds = leading(frame).filter(pl.col("from_round") <= 10).select(pl.sum("matched", "rounds")).row(0)
    found = f"the chance that a Round matches is {percent(matched / rounds)} ({matched:,} of {count(rounds, 'Round')})"
    late = _by_round(frame)[-1]
    if late.label != _RANGES["11"]:
        return _in_mode(frame, f"{found}, and no {_noun(frame)} has gone past Round 10")
    found += f" up to Round 10, and {late.text} after it ({late.basis})"
    if late.thin or (late.low or 0) <= matched / rounds <= (late.high or 0):
        return _in_mode(frame, f"{found}; with {count(late.units, 'group')} getting that far, the gap may be chance")
    return _in_mode(frame, f"long {_noun(frame)}s get stuck: {found}" if late.value < matched / rounds else found)


def _longest_finding(frame: pl.DataFrame) -> str:
    mode, rounds, usual = frame["mode", "rounds", "usual_rounds"].row(0)
    return f"A game of {mode_title(mode)} dragged most: it had {rounds:,} Rounds, where {usual:g} is usual."


REPORTS = (
    _LONG.report(data=_traits, chart=_traits_chart, finding=_traits_finding),
    _BY_ROUND.report(chart=lambda frame: bars(_by_round(frame), "Chance of a match"), finding=_by_round_finding),
    _NEXT.report(chart=lambda frame: bars(_after(frame), "Chance of a match"), finding=_after_finding),
    Report(
        "closing-in",
        "How games close in",
        "The mean distance in meaning between the players' words, counting back from the match. Distance is 1 minus "
        f"their similarity in the word table; words that it lacks are skipped. {_WHICH}",
        chart=_closing_chart,
        empty="No game of this kind has ended in a match yet.",
        finding=_closing_finding,
        one_mode=True,
        **traced("paths/closing_in"),
    ),
    Report(
        "longest-games",
        "The games that dragged",
        "The 30 games that ran furthest past the median Rounds of their mode. Pace is their players' mean mark, from "
        "1 (poor) to 5 (great).",
        from_sql("reports/longest_games"),
        empty="No game has run longer than is usual for its mode.",
        finding=_longest_finding,
    ),
)
