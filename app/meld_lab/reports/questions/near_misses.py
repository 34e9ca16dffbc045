"""Beside the rate of near-misses: what they cost, and the other ways in which players almost match."""

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.breakdown import Breakdown
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent, so_far
from meld_lab.reports.kinds import Share
from meld_lab.reports.measures import NO_PAIRS
from meld_lab.reports.report import Chart, Report, from_sql, leading, traced
from meld_lab.reports.style import mode_title
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.store.tally import ROUND, Observations

_GAMES_DRAWN = 8
_NONE = "No two words of the chosen games were a near-miss."
_OUTCOMES = pl.Enum(["No match", "Two of three", "All three"])
_TRIOS = Breakdown(
    Share(
        name="two-of-three",
        title="Two of three in Triangles",
        explanation="Revealed Triangles Rounds, by how many were on one word. Two of three plays on (T-4).",
        rows=Observations("reports/two_of_three", ROUND, {"rounds": "so", "out_of": "1"}, {"outcome": "outcome"}),
        noun="Round",
        empty="None of the chosen games is a Triangles game. Play one with three players, or clear the filters.",
    )
)


def _cost_finding(costs: pl.DataFrame) -> str:
    games = leading(costs)
    found = (
        f"{games.height:,} of {count(games['mode_games'][0], 'game')} of {mode_title(games['mode'][0])} had a near-miss"
    )
    after = sorted(games["rounds_after"].drop_nulls())
    if not after:
        return f"{found}, which cost that Round's match."
    if len(after) == 1:
        return f"{found}, and {count(after[0], 'more Round')} went by after it."
    if len(after) < MIN_UNITS:
        return f"{found}, and {listed([f'{each:,}' for each in after])} more Rounds went by after it."
    return f"{found}, and in half of those at least {count(after[len(after) // 2], 'more Round')} went by after it."


def _cost_chart(costs: pl.DataFrame) -> Chart:
    figures = []
    for game in leading(costs).head(_GAMES_DRAWN).iter_rows(named=True):
        after, end = game["rounds_after"], "then a match" if game["matched"] else "and no match"
        text = "cost that Round's match" if after is None else f"{count(after, 'more Round')}, {end}"
        label = f"{game['word']} / {game['other_word']} ({game['kind']})"
        figures.append(Figure(label, after or 0, text, game["which"], cell={"game_id": game["game_id"]}))
    return bars(sorted(figures, key=lambda each: -each.value))


def _examples_finding(examples: pl.DataFrame) -> str:
    kind, word, other, times = examples["kind", "word", "other_word", "times"].row(0)
    if times == 1:
        return f"No near-miss has come up twice; one was {word} and {other}, in {kind}."
    return f"The commonest near-miss is {word} and {other}, in {kind} ({times:,} times)."


def _closeness_finding(frame: pl.DataFrame) -> str:
    close = frame.filter(pl.col("similarity_from") >= 0.4)["steady_share"].sum()
    unrelated = frame.filter(similarity_from=0)["steady_share"].sum()
    return (
        f"Of {count(int(frame['pairs'].sum()), 'pair')} of words that did not match, {close:.0%} came at least fairly "
        f"close in meaning, and {unrelated:.0%} had nothing to do with each other."
    )


def _closeness_chart(frame: pl.DataFrame) -> Chart:
    rows = frame["closeness", "steady_share", "examples"].rows()
    return bars([Figure(band, share, percent(share), some, cell={"closeness": band}) for band, share, some in rows])


def _echoes_finding(frame: pl.DataFrame) -> str:
    word, echo, games = frame["one_played", "then_another", "games_with_any"].row(0)
    return f"In {count(games, 'game')}, one player echoed another's word a Round later ({word}, then {echo})."


def _echoes_chart(frame: pl.DataFrame) -> Chart:
    examples = pl.format("{} → {}", "one_played", "then_another").head(3).str.join(", ")
    kinds = frame.group_by("kind", maintain_order=True).agg(pl.col("times").sum(), examples).rows()
    return bars([Figure(f"In {kind}", n, count(n, "time"), some, cell={"kind": kind}) for kind, n, some in kinds])


def _trios(frame: pl.DataFrame) -> list[Figure]:
    return _TRIOS.relabelled(frame, lambda cell: cell["outcome"])


def _trios_finding(frame: pl.DataFrame) -> str:
    _, two, three = _trios(frame)
    return (
        f"In {mode_title(frame['mode'][0])}, two of three matched and had to play on in {two.text} of Rounds "
        f"({two.basis}), and all three matched in {three.text}{so_far(two.units)}"
    )


def _trio_examples_finding(frame: pl.DataFrame) -> str:
    two, third = frame["two_said", "third_said"].row(0)
    return f"In the latest, two said {two} and the third {f'said {third}' if third else 'gave no word'}."


def _crossed_examples_finding(frame: pl.DataFrame) -> str:
    one, other = frame["one_player", "the_other"].row(0)
    return f"In the latest, one player went {one} while the other went {other}."


REPORTS = (
    Report(
        "near-miss-cost",
        "What near-misses cost",
        "Each game's first near-miss, and the Rounds from there until the match, or until the players stopped. In Duos "
        "that is the rest of the Leg, and in Medium the rest of the turn. In Points and Elimination Stages a near-miss "
        f"costs only that Round's match. The latest {_GAMES_DRAWN} games are drawn.",
        chart=_cost_chart,
        empty=_NONE,
        finding=_cost_finding,
        one_mode=True,
        **traced("reports/near_miss_cost"),
    ),
    Report(
        "near-miss-examples",
        "The commonest near-misses",
        "The ten commonest of each kind. Word families and meanings come from the word table, so read these before "
        "you trust the rate.",
        from_sql("reports/near_miss_examples"),
        empty=_NONE,
        finding=_examples_finding,
    ),
    Report(
        "pair-closeness",
        "How close unmatched words were",
        "Every two words that were revealed together and did not match, by their similarity in the word table, in "
        "steps of 0.2 from 0 (unrelated) to 1. Close words belong together, but need not mean the same: *hot* and "
        "*cold* are very close, and no near-miss. Very long games count for less.",
        chart=_closeness_chart,
        empty=NO_PAIRS,
        finding=_closeness_finding,
        **traced("reports/pair_closeness"),
    ),
    Report(
        "echoes",
        "Echoes",
        "One player says *holiday*, and another says *vacation* a Round later: a near-miss, had it come in the same "
        "Round. Echoes are counted where two or three players bridge their last words. The download lists them all.",
        chart=_echoes_chart,
        empty="Nobody has echoed another player's last word in the chosen games.",
        finding=_echoes_finding,
        **traced("reports/echoes"),
    ),
    _TRIOS.report(
        data=lambda reader: _TRIOS.data(reader).sort("mode", pl.col("outcome").cast(_OUTCOMES)),
        chart=lambda frame: bars(_trios(frame), "Share of Triangles Rounds"),
        finding=_trios_finding,
    ),
    Report(
        "two-of-three-examples",
        "The latest two of three",
        "What two players said, and what the third did.",
        from_sql("reports/two_of_three_examples"),
        empty="No Triangles Round of the chosen games came out two of three.",
        finding=_trio_examples_finding,
    ),
    Report(
        "crossed-examples",
        "The latest crossed Rounds",
        "Each player's word in the Round before, and then in the crossed Round.",
        from_sql("reports/crossed_examples"),
        empty="No Round of the chosen games was crossed.",
        finding=_crossed_examples_finding,
    ),
)
