"""How often did two words almost match, and what did that cost?"""

from functools import partial

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports import alt
from meld_lab.reports.charts.shares import INTERVALS, NO_PAIRS, labelled_bars, pair_shares, share_bars, share_finding
from meld_lab.reports.comparing import labelled, ordered
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE, GREY, KIND_SYMBOLS, mode_title
from meld_lab.stats.estimators import MIN_UNITS

KINDS = tuple(KIND_SYMBOLS)
_GAMES_DRAWN = 8
_NONE = "No two words of the chosen games were a near-miss."


def _leading_mode(costs: pl.DataFrame) -> pl.DataFrame:
    """The rows of the mode with most games, of those in which a near-miss holds up a match if there are any."""
    return costs.filter(mode=costs.sort(pl.col("rounds_after").is_null(), -pl.col("mode_games"), "mode")["mode"][0])


def _cost_finding(costs: pl.DataFrame) -> str:
    games = _leading_mode(costs)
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
    rows: list[tuple[str, int, str, bool | None]] = []
    for game in _leading_mode(costs).head(_GAMES_DRAWN).iter_rows(named=True):
        after, end = game["rounds_after"], "then a match" if game["matched"] else "and no match"
        text = "cost that Round's match" if after is None else f"{count(after, 'more Round')}, {end}"
        label = f"{game['word']} / {game['other_word']} ({game['kind']})"
        # Rows are told apart by their labels, so a pair that comes again gains spaces.
        rows.append((label.rjust(len(label) + len(rows)), after or 0, f"{text} ({game['which']})", game["matched"]))
    drawn = pl.DataFrame(rows, ["label", "after", "text", "matched"], orient="row").sort("after", maintain_order=True)
    x = alt.X("after:Q", axis=None).scale(domain=[0, max(1, *drawn["after"]) * 2], nice=False)
    colour = alt.when("datum.matched").then(alt.value(BLUE)).otherwise(alt.value(GREY))
    return labelled_bars(drawn, x, "label", "text", colour)


def _cost_by_mode(costs: pl.DataFrame) -> pl.DataFrame:
    by_mode = costs.group_by("mode").agg(
        games=pl.col("mode_games").first(),
        with_a_near_miss=pl.len(),
        median_rounds_after_it=pl.col("rounds_after").median(),
    )
    return ordered(by_mode)


def _rate_chart(frame: pl.DataFrame) -> Chart:
    """Each kind's part of a bar carries its symbol."""
    names = {kind: f"{kind} {symbol}" for kind, symbol in KIND_SYMBOLS.items()}
    frame = labelled(frame).rename(names)
    bars = share_bars(frame, "label", "near_misses", "pairs", "Share of pairs of words", list(names.values()))
    parts = frame.unpivot(list(names.values()), index=["label", "pairs"]).filter(pl.col("value") > 0)
    middles = parts.select(
        "label",
        symbol=pl.col("variable").str.tail(1),
        share=(pl.col("value").cum_sum().over("label") - pl.col("value") / 2) / pl.col("pairs"),
    )
    symbols = alt.Chart(middles).mark_text(color="white", stroke="black", strokeWidth=0.7, fontSize=22)
    return alt.layer(
        bars, symbols.encode(alt.Y("label:N", sort=frame["label"].to_list()), x="share:Q", text="symbol:N")
    )


def _examples_finding(examples: pl.DataFrame) -> str:
    kind, word, other, times = examples["kind", "word", "other_word", "times"].row(0)
    if times == 1:
        return f"No near-miss has come up twice; one was {word} and {other}, in {kind}."
    return f"The commonest near-miss is {word} and {other}, in {kind} ({times:,} times)."


REPORTS = on_page(
    "near_misses",
    "Form, spelling and meaning",
    Report(
        "near-miss-cost",
        "What near-misses cost",
        "Each game's first near-miss, and the Rounds from there until the match, or until the players stopped. In Duos "
        "that is the rest of the Leg, and in Medium the rest of the turn. In Points and Elimination Stages a near-miss "
        f"costs only that Round's match. The latest {_GAMES_DRAWN} games of the mode with most games are drawn.",
        from_sql("reports/near_miss_cost"),
        _cost_chart,
        _NONE,
        _cost_by_mode,
        finding=_cost_finding,
    ),
    Report(
        "near-misses",
        "Near-misses",
        "Of every two words revealed together, the share that differed only in *form* (rain, rainy), *spelling* "
        "(colour, color) or *meaning* (sofa, couch). The referee counted none of them as a match (U-4). "
        f"Counting pairs of words lets rooms of any size be compared.\n\n{INTERVALS}",
        partial(pair_shares, hits="near_misses", total="pairs", parts=KINDS),
        _rate_chart,
        NO_PAIRS,
        finding=lambda frame: share_finding(frame, "the near-miss rate is", "near_misses", "pairs", "pair"),
        splits=True,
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
)
